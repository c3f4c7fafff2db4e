#include "core/sim/soft_start.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/sim/elements/soft_elements.hpp"
#include "core/sim/forces/soft_gravitation.hpp"

namespace carom {
namespace {

/// In steps of a vertex for each simulated second. A core takes about 2e7 in a second.
constexpr double kSlowSoftWork = 1e9;
constexpr double kMostSoftWork = 2e10;

void check_soft_forces(const Scene& scene, std::size_t vertices) {
  for (std::size_t i = 0; i < scene.forces.size(); ++i) {
    if (!is_enabled(scene.forces[i])) continue;
    if (std::holds_alternative<PairPotential>(scene.forces[i]))
      throw InputError(at_pointer(child_pointer("/forces", i)), Problem::Conflict,
                       "a potential between particles has no meaning for a cloth or a soft solid",
                       "remove one or the other");
    if (std::holds_alternative<Gravitation>(scene.forces[i]) && vertices > kMaxGravitatingVertices)
      throw InputError(
          at_pointer(child_pointer("/forces", i)), Problem::Limit,
          fmt::format("this acts between every pair of {} vertices, past the limit of {}",
                      with_commas(vertices), with_commas(kMaxGravitatingVertices)),
          "use larger cells, or a well or a planet in its place");
  }
}

/// All take the steps that the stiffest needs.
void check_soft_work(const Scene& scene, std::size_t vertices, Warnings& warnings) {
  std::pair<double, std::size_t> stiffest{0, 0};
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    stiffest = std::max(stiffest, {report_on(scene, i).frequency, i});
  const double step = 2 / stiffest.first;
  const double work = static_cast<double>(std::max<std::size_t>(vertices, 1000)) / step;
  const auto too_stiff = [&](Problem kind, std::string_view outcome) {
    return Diagnostic{
        at_pointer(soft_pointer(scene, stiffest.second)), kind,
        fmt::format(
            "this is so stiff for its density and its cells that it needs steps of {:.2g} s, {}",
            step, outcome),
        "use larger cells, make it softer or denser, or make it a rigid body"};
  };
  if (!(work <= kMostSoftWork))
    throw InputError(too_stiff(Problem::Limit, "which is past the limit"));
  if (work > kSlowSoftWork) warnings.push_back(too_stiff(Problem::Solver, "so it will run slowly"));
}

}  // namespace

void check_soft_bodies(const Scene& scene, Warnings& warnings) {
  if (soft_count(scene) == 0) return;
  std::size_t vertices = 0;
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    vertices += soft_at(scene, i).mesh->vertices.size();
  check_soft_forces(scene, vertices);
  check_soft_work(scene, vertices, warnings);
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    if (soft_at(scene, i).deformation) continue;
    const SoftBody& soft = soft_at(scene, i);
    for (std::size_t j = 0; j < soft.pins.size(); ++j)
      if (vertices_held_by(soft.pins[j], soft).empty())
        warnings.push_back({at_pointer(child_pointer(soft_pointer(scene, i) + "/pins", j)),
                            Problem::Conflict,
                            "no vertex starts in this pin's box, so it holds nothing",
                            "give it a \"within\" that takes in some, or an \"at\""});
  }
}

}  // namespace carom
