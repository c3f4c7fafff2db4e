#pragma once

#include "core/sim/forces/live_formula.hpp"
#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// What acts on a hinge's angle or a slider's travel q: a drive, a spring with its damper and
/// load, a motor and two limits. A drive is the row q − f(t) = 0.
class CoordinateLaws {
 public:
  /// `unit` is the file's for q, in radians or metres. `motor` is a speed in that unit, and an
  /// effort. Throws InputError if a formula is wrong.
  CoordinateLaws(const AxisJoint& joint, double unit, const std::optional<Vec2>& motor,
                 const JointSource& source, std::string_view load_field);

  bool has_rows() const { return limits_ || motor_ || has_spring() || formulas_; }
  bool depends_on_time() const {
    return formulas_ && (formulas_->drive || formulas_->load->reads_time());
  }
  /// Whether its load is a plain number, which `set_load` may then change.
  bool has_constant_load() const { return constant_load_.has_value(); }
  void set_load(double load) { constant_load_ = load; }
  /// `scale` turns q into metres. `held_inverse_mass` is q's while the joint's other rows hold, or
  /// 0 if they make no difference.
  void add_rows(const JointRow& coordinate, double scale, double held_inverse_mass,
                const JointState& joint, const JointRows& rows) const;

 private:
  struct Formulas {
    std::optional<LiveFormula> load;
    std::optional<Formula> drive;
    Diagnostic drive_fault;
  };

  bool has_spring() const {
    return stiffness_ > 0 || damping_ > 0 || constant_load_ || (formulas_ && formulas_->load);
  }
  double load(const JointState& joint, Rows& rows) const;

  double unit_;
  std::optional<Interval> limits_;
  std::optional<Vec2> motor_;
  double stiffness_;
  double damping_;
  double relaxed_;
  std::optional<double> constant_load_;
  std::shared_ptr<const Formulas> formulas_;  ///< if it has either
};

}  // namespace carom
