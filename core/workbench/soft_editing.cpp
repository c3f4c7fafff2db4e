#include "core/workbench/soft_editing.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/solids.hpp"
#include "core/workbench/site.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

/// The fields that a preset sets, where a soft body has them.
constexpr std::array kPresetFields{"density", "stiffness", "bending", "thickness",
                                   "young",   "poisson",   "damping"};

template <class Kind>
Kind made_of(double density, double poisson, double damping, double friction, const Color& color) {
  Kind made;
  std::tie(made.density, made.poisson, made.damping, made.color) =
      std::tie(density, poisson, damping, color);
  made.material = SurfaceMaterial{.friction = friction};
  return made;
}

Cloth woven(Cloth cloth, double stiffness, double bending, double thickness) {
  std::tie(cloth.stiffness, cloth.bending, cloth.thickness) =
      std::tie(stiffness, bending, thickness);
  return cloth;
}

SoftSolid moulded(SoftSolid solid, double young) {
  solid.young = young;
  return solid;
}

/// A scene that holds those which a soft body could be, and what they are called.
std::pair<Scene, std::vector<Choice>> presets_like(const Scene& scene, std::size_t soft) {
  std::pair<Scene, std::vector<Choice>> found;
  const auto add = [&](const auto& presets, auto& list) {
    for (const auto& preset : presets) {
      list.edit().push_back(preset.made);
      found.second.push_back(preset.about);
    }
  };
  cloth_at(scene, soft) != nullptr ? add(cloth_presets(), found.first.cloths)
                                   : add(solid_presets(), found.first.solids);
  return found;
}

std::vector<Edit> preset_edits(const Scene& scene, std::size_t soft, const Scene& presets,
                               std::size_t preset) {
  std::vector<Edit> edits;
  for (const char* name : kPresetFields) {
    const std::string pointer = child_pointer(soft_pointer(scene, soft), name);
    const std::optional<View> wanted =
        find_value(view_of(presets), child_pointer(soft_pointer(presets, preset), name));
    if (wanted && !same_value(*wanted, *find_value(view_of(scene), pointer)))
      edits.push_back(Edit::set(pointer, wanted->copy()));
  }
  return edits;
}

void place_cloth(Workbench& bench, Cloth cloth) {
  const Site site = site_of(bench);
  const double side = std::min(2 * site.size, 2.0);
  std::tie(cloth.size, cloth.position) =
      std::pair(Vec2(side), site.centre + Vec3(0, site.size / 2, 0));
  if (bench.scene().planar) std::tie(cloth.size.y, cloth.cells[1]) = std::pair(side / 10, 2);
  add_fragment(bench, {.cloths = {cloth}}, "Add cloth");
  if (!bench.scene().planar) look_from_above(bench);
}

void place_solid(Workbench& bench, SoftSolid solid) {
  const Site site = site_of(bench);
  const double side = std::min(0.8 * site.size, 0.4);
  std::tie(solid.shape, solid.position) = std::pair(BoxShape{side, side, side}, site.centre);
  add_fragment(bench, {.solids = {solid}}, "Add soft solid");
}

std::optional<NamedRef> object_beside(const Scene& scene, const Vec3& point, double reach) {
  std::pair<double, ObjectRef> nearest{0, kNoObject};
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (is_present(scene, i))
      nearest = std::min(
          nearest, {nearest_contact({Collider::ball(reach), {point}}, placed(scene, i), 0).gap,
                    object_at(scene, i).id});
  return nearest.second != kNoObject ? std::optional(NamedRef{"", nearest.second}) : std::nullopt;
}

}  // namespace

std::vector<SoftPreset<Cloth>> cloth_presets() {
  return {{{"silk", "Silk", "Light and limp, so that it floats and falls in fine folds."},
           woven(made_of<Cloth>(0.05, 0.3, 0.001, 0.3, {0.72, 0.5, 0.86}), 200, 5e-7, 0.001)},
          {{"cotton", "Cotton", "A shirt or a tablecloth."},
           woven(made_of<Cloth>(0.15, 0.3, 0.001, 0.5, {0.88, 0.38, 0.38}), 800, 1e-5, 0.002)},
          {{"denim", "Denim", "Heavy and stiff, with few, broad folds."},
           woven(made_of<Cloth>(0.45, 0.3, 0.002, 0.6, {0.28, 0.42, 0.7}), 3000, 2e-4, 0.003)},
          {{"rubber-sheet", "Rubber sheet", "It stretches far, and springs back."},
           woven(made_of<Cloth>(0.55, 0.49, 0.0005, 0.9, {0.95, 0.72, 0.25}), 500, 1.4e-5, 0.002)}};
}

std::vector<SoftPreset<SoftSolid>> solid_presets() {
  return {{{"jelly", "Jelly", "It sags and wobbles under its own weight."},
           moulded(made_of<SoftSolid>(1000, 0.45, 0.003, 0.6, {0.35, 0.8, 0.42}), 3e4)},
          {{"foam", "Foam", "Light, and it squashes without bulging."},
           moulded(made_of<SoftSolid>(40, 0.1, 0.002, 0.8, {0.96, 0.86, 0.45}), 2e4)},
          {{"rubber", "Rubber", "Firm and bouncy, and it keeps its volume."},
           moulded(made_of<SoftSolid>(1100, 0.49, 0.0002, 0.9, {0.9, 0.42, 0.3}), 1e6)}};
}

std::pair<std::vector<Choice>, std::optional<std::size_t>> preset_choices(const Scene& scene,
                                                                          std::size_t soft) {
  const auto [presets, choices] = presets_like(scene, soft);
  for (std::size_t i = 0; i < choices.size(); ++i)
    if (preset_edits(scene, soft, presets, i).empty()) return {choices, i};
  return {choices, std::nullopt};
}

Change preset_change(const Scene& scene, std::size_t soft, std::size_t preset) {
  const auto [presets, choices] = presets_like(scene, soft);
  return {fmt::format("Make it {}", lower_case(choices[preset].label)),
          preset_edits(scene, soft, presets, preset)};
}

std::vector<std::size_t> soft_bodies_in(const Pointers& parts, const Scene& scene) {
  std::vector<std::size_t> found = items_in(parts, "/cloths", scene.cloths.size());
  for (const std::size_t i : items_in(parts, "/solids", scene.solids.size()))
    found.push_back(scene.cloths.size() + i);
  return found;
}

// Tries above it first, from where it will fall onto what is there.
Vec3 shift_to_free_place_for_soft(const Workbench& bench, const Scene& fragment) {
  constexpr int kSteps = 30;
  const Scene& scene = bench.scene();
  Bounds bounds;
  for (std::size_t i = 0; i < soft_count(fragment); ++i)
    for (const Vec3& corner :
         {bounds_of(soft_at(fragment, i)).low, bounds_of(soft_at(fragment, i)).high})
      bounds.include(corner, soft_at(fragment, i).mesh->spacing);
  const Solid box(box_surface(bounds.size()), 0);
  const std::vector<StaticCollider> statics = static_colliders_of(scene);
  const auto is_free = [&](const Vec3& shift) {
    const Placed own{Collider::of(box), {bounds.enclosing_sphere().centre + shift}};
    const auto overlaps = [&](const Placed& other) {
      return nearest_contact(own, other, 0).gap < 0;
    };
    for (std::size_t i = 0; i < object_count(scene); ++i)
      if (is_present(scene, i) && overlaps(placed(scene, i))) return false;
    for (std::size_t i = 0; i < soft_count(scene); ++i)
      if (const Bounds other = bounds_of(soft_at(scene, i));
          largest(max(bounds.low + shift - other.high, other.low - bounds.high - shift)) < 0)
        return false;
    return std::ranges::none_of(statics, overlaps, &StaticCollider::place);
  };
  for (const Vec3& way : {Vec3(0, 1, 0), Vec3(1, 1, 0), Vec3(-1, 1, 0), Vec3(1, 0, 0),
                          Vec3(-1, 0, 0), Vec3(0, -1, 0)})
    for (int step = 0; step < kSteps; ++step)
      if (const Vec3 shift = step * site_of(bench).size / 5 * way; is_free(shift)) return shift;
  return {};
}

void toggle_pin(Workbench& bench, std::size_t soft, std::uint32_t vertex) {
  const SoftBody& own = soft_at(bench.scene(), soft);
  const std::string pins = soft_pointer(bench.scene(), soft) + "/pins";
  std::vector<Edit> removals;
  for (std::size_t i = own.pins.size(); i-- > 0;)
    if (std::ranges::count(vertices_held_by(own.pins[i], own), vertex) > 0)
      removals.push_back(Edit::remove(child_pointer(pins, i)));
  const Pin pin{.at = own.mesh->vertices[vertex],
                .to = object_beside(bench.scene(), positions_of(own)[vertex], own.mesh->spacing)};
  bench.edit(removals.empty() ? building("Pin", {Edit::append(pins, pin)})
                              : building("Unpin", std::move(removals)));
}

std::vector<Edit> release_edits(const Scene& scene) {
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    if (soft_at(scene, i).pull)
      edits.push_back(Edit::set(soft_pointer(scene, i) + "/pull", std::optional<Pull>()));
  return edits;
}

std::vector<Command> soft_commands() {
  std::vector<Command> commands{
      {"tool-pin",
       "Pin tool",
       "Click a cloth or a soft solid to pin it there, or a pin to take it out.",
       {},
       [](Workbench& bench) {
         std::tie(bench.tab().tool, bench.tab().running) = std::pair(Tool::Pin, false);
       },
       false,
       [](const Workbench& bench) { return soft_count(bench.scene()) > 0; },
       [](const Workbench& bench) { return bench.tab().tool == Tool::Pin; }}};
  const auto add = [&](const auto& presets, auto place) {
    for (const auto& preset : presets)
      commands.push_back({fmt::format("place-{}", preset.about.name),
                          std::string(preset.about.label),
                          std::string(preset.about.help),
                          {},
                          [place, made = preset.made](Workbench& bench) { place(bench, made); }});
  };
  add(cloth_presets(), place_cloth);
  add(solid_presets(), place_solid);
  return commands;
}

}  // namespace carom
