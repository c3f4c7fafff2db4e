// Wrong inertias, quaternions and torques.

#include "core/check/mistakes/equation_models.hpp"
#include "core/check/mistakes/model.hpp"

namespace carom {
namespace {

void add_inertia_models(ModelList& list) {
  for (const auto& [frame, name] :
       {std::pair(Slips::Frame::Unturned,
                  "the inertia is left in the body's frame, where it should be R·I·Rᵀ"),
        std::pair(Slips::Frame::TurnedBack, "the inertia is turned the wrong way, as Rᵀ·I·R")})
    for (const bool keeps_momentum : {false, true})
      list.add("inertia", name, [tensor = frame, keeps_momentum](ProgramEquations& wrong) {
        std::tie(wrong.slips.tensor, wrong.slips.keeps_momentum) =
            std::pair(tensor, keeps_momentum);
      });
  std::vector<Quat> first;
  for (const KinematicState& state : states_of(list.scene)) first.push_back(state.orientation);
  for (const bool keeps_momentum : {false, true})
    list.add("inertia at the start",
             "the inertia is found only at the start, and is not turned with the body",
             [first, keeps_momentum](ProgramEquations& wrong) {
               std::tie(wrong.slips.tensor_orientations, wrong.slips.keeps_momentum) =
                   std::pair(first, keeps_momentum);
             });
  list.add_scaled("the gyroscopic term ω × Iω",
                  [](ProgramEquations& wrong, double factor) { wrong.slips.gyroscopic = factor; });
  list.add_scaled("the torque",
                  [](ProgramEquations& wrong, double factor) { wrong.slips.torque = factor; });
  list.add("the torque",
           "the torque is left in the body's frame, where the equations need it in the world's",
           &Slips::torque_frame, Slips::Frame::Unturned);
  list.add("the torque", "the torque is in the world's frame, and is used in the body's",
           &Slips::torque_frame, Slips::Frame::TurnedTwice);
}

/// With no torque, several mistakes all come to this.
void add_steady_spin_model(ModelList& list) {
  const auto is_pushed = [](const Body& body) { return !body.forces.empty(); };
  if (!list.scene.joints.empty() || std::ranges::any_of(list.scene.bodies, is_pushed) ||
      first_of<FormulaForce>(list.scene.forces) || first_of<Liquid>(list.scene.forces))
    return;
  list.add("inertia",
           "the spin never changes: the gyroscopic term ω × Iω is missing, or the inertia is left "
           "in the body's frame or as it was at the start",
           &Slips::gyroscopic, 0.0);
  list.models.back().covers_others = true;
}

void add_quaternion_models(ModelList& list) {
  constexpr int kHasteOfDegrees = 60;
  const std::string term = "the quaternion";
  list.add(term, "the quaternion is multiplied on the wrong side, as q·ω where it should be ω·q",
           &Slips::multiplies_on_right, true);
  list.add(term,
           "the spin is in the body's frame, where the start and the output have it in the world's",
           &Slips::writes_own_spin, true);
  list.add(term, "the body never turns", [](ProgramEquations& wrong) {
    wrong.slips.turning = wrong.slips.gyroscopic = wrong.slips.torque = 0;
  });
  list.add_fitted(
      term,
      [](double factor) -> std::string {
        const std::string how = how_far_off(factor, "fast", "slow");
        if (is_about(factor, 2))
          return "the ½ is missing from the quaternion's rate, ½·ω·q, so the body turns twice as "
                 "fast";
        if (is_about(factor, -1)) return "the body turns against its spin";
        return how == "missing" ? "the orientation never changes"
               : how.empty()    ? how
                                : "the body turns " + how + " for its spin";
      },
      [](ProgramEquations& wrong, double factor) { wrong.slips.turning = factor; });
  list.add(term,
           "the ½ is missing from the quaternion's rate, ½·ω·q, so the body turns twice as fast",
           [](ProgramEquations& wrong) {
             std::tie(wrong.slips.turning, wrong.slips.keeps_momentum) = std::pair(2, true);
           });
  // A start's spin that is taken for radians is written back as radians too, so the two look alike.
  const bool starts_spinning =
      std::ranges::any_of(list.scene.bodies, [](const Body& body) { return body.spin != Vec3(0); });
  list.add(term,
           starts_spinning ? "the spin is in degrees a second, and is used as radians"
                           : "the spin is written in radians a second, where degrees are asked for",
           &Slips::written_spin, kDegree);
  list.add(term, "the spin is in degrees a second, and the quaternion takes it as radians",
           &Slips::turning, 1 / kDegree);
  list.models.back().haste = kHasteOfDegrees;
  list.models.end()[-2].haste = starts_spinning ? kHasteOfDegrees : 1;
}

}  // namespace

void add_turning_models(ModelList& list) {
  add_quaternion_models(list);
  add_steady_spin_model(list);
  add_inertia_models(list);
}

}  // namespace carom
