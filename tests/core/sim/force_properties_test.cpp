#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

template <class Kind>
Kind any_centre(bool has_range) {
  Kind centre;
  centre.strength = any::magnitude(0.1, 3);
  centre.softening = any::flag() ? 0.1 : any::number(0.1, 0.5);
  centre.position = any::vector(0.5);
  if (has_range) centre.range = any::number(0.2, 0.9);
  return centre;
}

SceneFile any_box_of_balls(bool has_range) {
  SceneFile file;
  file.seed = any::integer(0, 1'000'000);
  file.solver = SolverChoice::Steps;
  file.box.rotation = any::vector(180);
  if (any::flag()) file.forces.edit().emplace_back(Gravity{{}, any::number(0, 12)});
  if (has_range || any::flag()) file.forces.edit().emplace_back(any_centre<Well>(has_range));
  if (any::flag()) file.forces.edit().emplace_back(any_centre<Source>(false));
  file.make = {GasRecipe{.count = any::flag() ? any::integer(1, 4) : any::integer(5, 30),
                         .radius = {0.04, 0.12},
                         .density = 300}};
  return file;
}

Draft opened(const SceneFile& file) {
  Warnings none;
  return open_draft(file, none);
}

void check_conserved(const Frame& first, double share) {
  Simulation simulation(first);
  double peak = first.totals.kinetic;
  double worst = 0;
  for (int i = 1; i <= 600; ++i) {
    simulation.advance(0.1 * i);
    const Frame frame = simulation.sample(0.1 * i);
    peak = std::max(peak, frame.totals.kinetic);
    worst = std::max(worst, std::abs(frame.totals.energy() - first.totals.energy()));
  }
  require_at_most(worst / peak, share, "the change of energy");
}

TEST(ForceProperties, ElasticBallsKeepTheirEnergyForAMinute) {
  for_all(16, [] { check_conserved(*opened(any_box_of_balls(false)).now, 1e-3); });
}

TEST(ForceProperties, AndNearlySoAcrossTheEdgeOfARange) {
  for_all(8, [] { check_conserved(*opened(any_box_of_balls(true)).now, 1e-2); });
}

TEST(ForceProperties, TheLedgerAccountsForLossesAndNothingLeavesTheTurningBox) {
  for_all(24, [] {
    SceneFile file = any_box_of_balls(any::flag());
    file.contact = {.restitution = any::number(0, 1),
                    .friction = any::flag() ? any::number(0, 1) : 0};
    if (any::flag()) file.forces.edit().emplace_back(Drag{{}, any::magnitude(0.05, 5)});
    Document document(opened(file), std::nullopt, {Runner::Mode::Inline});
    Warnings none;
    for (int i = 1; i <= 60; ++i) {
      document.seek(0.1 * i);
      require_at_most(worst_outside(document.scene()), 1e-9, "outside");
      require_at_most(worst_overlap(document.scene()), 0.05, "overlap");
      if (i % 10 == 5)
        document.apply({"Turn", {Edit::set("/box/rotation", any::vector(180))}}, none);
    }
    const Frame& end = document.frame();
    require_at_most(
        std::abs(end.energy_error()),
        (end.is_approximate() ? 0.25 : 0.01) * (end.tally.dissipated + end.totals.kinetic),
        "the ledger's error in " + scene_text(view_of(document.start_as_file())));
  });
}

}  // namespace

}  // namespace carom
