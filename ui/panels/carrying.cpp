#include "ui/panels/carrying.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/soft_editing.hpp"

namespace carom {
namespace {

/// A grabbed object trails the mouse by this many seconds of the user's, which smooths its steps.
constexpr double kGrabLag = 0.08;

}  // namespace

// A ball glides as if locked. A body or a jointed ball is steered instead, and so stays subject to
// what it meets.
bool carry(Ui& ui, ObjectRef id, const Vec3& to) {
  const Scene& scene = ui.scene();
  const double lag = kGrabLag * ui.bench.tab().speed;
  const std::optional<std::size_t> index = object_with(scene, id);
  if (!index) return false;
  if (index_in<Ball>(scene, id) && !is_held_by_joint(scene, id))
    return ui.submit({"Drag", {}, {glide_edit({id, to, lag, true})}});
  const Object& object = object_at(scene, *index);
  const std::string pointer = object_pointer(scene, *index);
  return submit_quietly(
      ui, {"Drag",
           {},
           {Edit::set(pointer + "/velocity",
                      (to - object.position) /
                          std::max(lag, 2.0 * ImGui::GetIO().DeltaTime * ui.bench.tab().speed)),
            Edit::set(pointer + "/spin", 0.8 * object.spin)}});
}

bool pull(Ui& ui, const std::string& pointer, std::uint32_t vertex, const Vec3& to) {
  return soft_with_pointer(ui.scene(), pointer) &&
         submit_quietly(ui, {"Drag",
                             {},
                             {Edit::set(pointer + "/pull",
                                        std::optional(Pull{static_cast<int>(vertex), to,
                                                           kGrabLag * ui.bench.tab().speed}))}});
}

bool submit_quietly(Ui& ui, const Change& change) {
  const bool is_made = ui.submit(change);
  for (Notice& notice : ui.bench.take_notices())
    if (notice.diagnostic.kind != Problem::Moved)
      ui.bench.notify(notice.level, std::move(notice.diagnostic));
  return is_made;
}

void let_go(Ui& ui) {
  if (std::vector<Edit> releases = release_edits(ui.scene()); !releases.empty())
    ui.bench.edit({"Drag", {}, std::move(releases), true});
  const std::optional<Glide> glide = ui.scene().glide;
  if (!glide) return;
  const std::size_t index = index_of(ui.scene(), glide->ball);
  const Ball& ball = ui.scene().balls[index];
  const Vec3 velocity =
      glide->seconds > 0 && !ball.locked ? (glide->to - ball.position) / glide->seconds : Vec3(0);
  ui.bench.edit({"Drag",
                 {},
                 {Edit::set("/glide", std::optional<Glide>()),
                  Edit::set(object_pointer(ui.scene(), index) + "/velocity", velocity)},
                 true});
}

}  // namespace carom
