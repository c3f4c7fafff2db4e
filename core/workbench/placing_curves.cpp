// The tracks and curved surfaces that the Add menu offers.

#include <fmt/format.h>

#include "core/base/color.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/site.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

/// In units of the site's size.
struct CurvePreset {
  std::string_view id;
  std::string_view label;
  std::string_view help;
  std::optional<SurfaceSweep> sweep;         ///< none for a track
  std::array<std::string_view, 2> formulas;  ///< of x and y, in which {0} is the size
  Interval range;
  std::vector<Vec2> through;  ///< if it has no formulas
};

template <glm::length_t Dimensions>
void shape_curve(CurveFields<Dimensions>& curve, const CurvePreset& preset, double size) {
  for (const Vec2& point : preset.through) curve.through.edit().emplace_back(Vec3(size * point, 0));
  if (!preset.through.empty()) return;
  curve.range = preset.range;
  curve.formulas.emplace();
  for (const std::size_t axis : {0, 1})
    (*curve.formulas)[axis].text = fmt::format(fmt::runtime(preset.formulas[axis]), size);
}

void place_surface(Workbench& bench, const CurvePreset& preset) {
  const Site site = site_of(bench);
  Surface surface;
  shape_curve(surface, preset, site.size);
  std::tie(surface.sweep, surface.width, surface.position) =
      std::tie(*preset.sweep, site.size, site.centre);
  if (surface.sweep == SurfaceSweep::Revolve) surface.opacity = 0.6;
  if (bench.edit(building(fmt::format("Add {}", preset.id), {Edit::append("/surfaces", surface)})))
    bench.document().selection =
        Selection::of_parts({child_pointer("/surfaces", bench.scene().surfaces.size() - 1)});
}

/// It comes with a bead at its start.
void place_track(Workbench& bench, const CurvePreset& preset) {
  const Site site = site_of(bench);
  TrackJoint track;
  shape_curve(track, preset, site.size);
  track.origin = site.centre;
  track.ends[1] = NamedRef{"", with_id(0)};
  const Ball bead{{.id = with_id(0),
                   .position = path_of(track, Scene())[0],
                   .color = distinct_color(bench.scene().next_id)},
                  site.size / 10};
  add_fragment(bench, {.balls = {bead}, .joints = {track}}, fmt::format("Add {}", preset.id));
}

}  // namespace

std::vector<Command> curve_commands() {
  const std::vector<CurvePreset> presets{
      {"loop",
       "Loop",
       "A bead on a track that runs down into a loop. Drag its points to change it.",
       {},
       {},
       {},
       {{-2, 1.2},
        {-1.2, -0.2},
        {0, -0.8},
        {0.65, -0.2},
        {0.1, 0.4},
        {-0.45, -0.2},
        {0.2, -0.8},
        {1.1, -0.7},
        {2, 0}}},
      {"cycloid",
       "Cycloid",
       "A bead on the curve of quickest descent.",
       {},
       {"{0}*(s+sin(s))/2", "-{0}*cos(s)/2"},
       {-3, 3}},
      {"valley",
       "Valley",
       "A surface through points, which can be dragged.",
       SurfaceSweep::Extrude,
       {},
       {},
       {{-2, 0.6}, {-1, -0.5}, {0, -0.8}, {1, -0.5}, {2, 0.6}}},
      {"bowl",
       "Bowl",
       "Half of a hollow sphere.",
       SurfaceSweep::Revolve,
       {"1.5*{0}*sin(s)", "-1.5*{0}*cos(s)"},
       {0, 1.5}},
      {"funnel",
       "Funnel",
       "Its depth goes as 1/r, as a planet's potential does.",
       SurfaceSweep::Revolve,
       {"{0}*s", "-0.4*{0}/s"},
       {0.25, 2}}};
  std::vector<Command> commands;
  commands.reserve(presets.size());
  for (const CurvePreset& preset : presets)
    commands.push_back({fmt::format("place-{}", preset.id),
                        std::string(preset.label),
                        std::string(preset.help),
                        {},
                        [preset](Workbench& bench) {
                          (preset.sweep ? place_surface : place_track)(bench, preset);
                        }});
  return commands;
}

}  // namespace carom
