#include "core/sim/joints/coordinate_laws.hpp"

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/parameters.hpp"

namespace carom {

CoordinateLaws::CoordinateLaws(const AxisJoint& joint, double unit,
                               const std::optional<Vec2>& motor, const JointSource& source,
                               std::string_view load_field)
    : unit_(unit),
      limits_(joint.limits),
      motor_(motor),
      stiffness_(joint.stiffness),
      damping_(joint.damping),
      relaxed_(unit * joint.relaxed),
      constant_load_(is_zero(joint.load) ? std::nullopt : parse_number(joint.load.text)) {
  const bool has_load_formula = !is_zero(joint.load) && !constant_load_;
  if (!has_load_formula && !joint.drive) return;
  Formulas formulas;
  if (has_load_formula)
    formulas.load.emplace(joint.load.text, source.scene, child_pointer(source.pointer, load_field));
  if (joint.drive) {
    constexpr std::array<std::string_view, 1> kVariable{"t"};
    const std::string place = source.pointer + "/drive";
    if (joint.limits)
      throw InputError(at_pointer(place), Problem::Conflict,
                       "a drive is followed whatever it takes, so limits could not stop it",
                       "remove the limits, or use a motor");
    formulas.drive.emplace(joint.drive->text, kVariable, place, constants_of(source.scene));
    formulas.drive_fault = formula_fault(place, joint.drive->text);
    formulas.drive_fault.remedy += "; its speed and acceleration must be finite too";
  }
  formulas_ = std::make_shared<const Formulas>(std::move(formulas));
}

double CoordinateLaws::load(const JointState& joint, Rows& rows) const {
  if (!formulas_ || !formulas_->load) return constant_load_.value_or(0);
  const MechanismState& whole = *joint.whole;
  const LiveMotion::StateOf state_of = [&whole](std::size_t object) {
    const RigidBody& body = whole.body(whole.slot_of(object));
    return KinematicState{body.pose.position, body.velocity, body.orientation, body.spin};
  };
  const LiveMotion::CoordinateOf coordinate_of =
      [&whole](std::size_t index) -> std::optional<Vec2> {
    const std::optional<MechanismState::Coordinate> found = whole.coordinate_of(index);
    if (!found) return std::nullopt;
    return Vec2(found->row.value,
                rate_of(found->row, whole.body(found->bodies[0]), whole.body(found->bodies[1])));
  };
  const double value = (*formulas_->load)({state_of, coordinate_of, joint.time});
  if (std::isfinite(value)) return value;
  rows.fault = &formulas_->load->fault();
  return 0;
}

void CoordinateLaws::add_rows(const JointRow& coordinate, double scale, double held_inverse_mass,
                              const JointState& joint, const JointRows& rows) const {
  const JointRow q = coordinate.times(scale);
  const double metres = scale * unit_;  // to the file's unit
  if (formulas_ && formulas_->drive) {
    Derivatives target = formulas_->drive->with_derivatives(joint.time);
    if (!std::isfinite(target.value + target.first + target.second)) {
      rows.rows.fault = &formulas_->drive_fault;
      target = {coordinate.value / unit_};
    }
    rows.add(
        {q.linear, q.angular, q.value - metres * target.value, q.bias - metres * target.second},
        {.time_rate = -metres * target.first, .is_driven = true});
  }
  if (has_spring())
    rows.add({q.linear, q.angular, q.value - scale * relaxed_, q.bias},
             {.kind = Row::Kind::Spring,
              .load = load(joint, rows.rows) / scale,
              .stiffness = stiffness_ / squared(scale),
              .damping = damping_ / squared(scale),
              .held_inverse_mass = squared(scale) * held_inverse_mass});
  if (motor_)
    rows.add({q.linear, q.angular, 0, q.bias}, {.kind = Row::Kind::Motor,
                                                .time_rate = -scale * (unit_ * motor_->x),
                                                .effort = motor_->y / scale});
  if (!limits_) return;
  rows.add_stop(q, scale * (unit_ * limits_->low));
  rows.add_stop(q.times(-1), -scale * (unit_ * limits_->high));
}

}  // namespace carom
