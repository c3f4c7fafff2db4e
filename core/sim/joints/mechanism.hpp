#pragma once

#include "core/base/band_matrix.hpp"
#include "core/geometry/inertia.hpp"
#include "core/sim/frame.hpp"
#include "core/sim/joints/hinge.hpp"
#include "core/sim/joints/pivot.hpp"
#include "core/sim/joints/rod.hpp"
#include "core/sim/joints/rope.hpp"
#include "core/sim/joints/slider.hpp"
#include "core/sim/joints/spring.hpp"
#include "core/sim/joints/weld.hpp"

namespace carom {

/// An end of a mechanism's joints.
struct JointedBody {
  std::optional<std::uint32_t> object;  ///< nothing for the world
  double inverse_mass = 0;
  Inertia inertia;
  Vec3 position;
  Quat orientation{1, 0, 0, 0};
  Vec3 velocity;
  Vec3 spin;
  Vec3 acceleration;
  Vec3 spin_rate;

  bool is_dynamic() const { return inverse_mass > 0; }
};

/// What a row is doing.
struct RowState {
  std::array<std::uint32_t, 2> bodies{};
  std::uint32_t joint = 0;    ///< among the mechanism's
  bool is_held = false;       ///< its force is whatever keeps it; otherwise that is given
  bool is_redundant = false;  ///< the other held rows imply it, in this pose
  double force = 0;
};

/// Objects that joints connect, and the linear algebra that keeps them so. Whoever uses it sets its
/// bodies' state and calls `update_rows`.
///   J  the held rows' Jacobian      M  the mass matrix      λ = (J·M⁻¹·Jᵀ)⁻¹·b
class Mechanism {
 public:
  /// With the indices of its joints. Throws InputError if they are too entangled to solve.
  Mechanism(const Scene& scene, std::span<const std::uint32_t> joints);

  void read_from(const Scene& scene);
  /// Renews its joints' points and axes.
  void write_joints_to(Scene& scene) const;
  void write_loads_to(std::vector<JointLoad>& loads) const;

  void update_rows();
  /// Counts whole turns, and so must be called at least twice in each.
  void note_pose();

  std::span<const JointRow> rows() const { return rows_; }
  /// ġ, and g̈ as the bodies now accelerate.
  double rate_of(std::size_t row) const {
    return along(row, &JointedBody::velocity, &JointedBody::spin);
  }
  double acceleration_of(std::size_t row) const {
    return along(row, &JointedBody::acceleration, &JointedBody::spin_rate) + rows_[row].bias;
  }
  double spring_force(std::size_t row) const {
    return -rows_[row].stiffness * rows_[row].value - rows_[row].damping * rate_of(row);
  }
  double inverse_effective_mass(std::size_t row) const;
  double size_of(std::size_t row) const { return joints_[states[row].joint].size; }
  std::uint32_t joint_of(std::size_t row) const { return joints_[states[row].joint].index; }
  bool has(JointRow::Kind kind) const {
    return std::ranges::count(rows_, kind, &JointRow::kind) > 0;
  }
  /// One of its objects that can move. They all wake, sleep and join a crowd together.
  std::uint32_t moving_object() const {
    return *std::ranges::find_if(bodies, &JointedBody::is_dynamic)->object;
  }
  /// The speed of its fastest part.
  double top_speed() const;
  double work_per_solve() const { return work_per_solve_; }

  // mechanism_solver.cpp

  enum class Rank : bool { Keep, Find };
  /// For the rows that are held. Off the joints' manifold redundant rows seem not to be, so there
  /// the rank that was last found is kept. With `softness`, each row gives by that share.
  void factor(Rank rank, double softness = 0);
  /// After that, adds the joints' forces to the bodies' accelerations.
  void accelerate();
  /// The same, once it has chosen which stops and motors hold. Speeds within `slow` are the same.
  void choose_holds(double slow);
  /// If it moves and accelerates exactly in the xy plane, takes the rows that keep it there as
  /// redundant until the rank is next found. That halves the work.
  void set_aside_idle_rows();
  /// Whether a stop is near enough its end to act. Closing, it gets there within `seconds`.
  bool is_at_stop(std::size_t row, double seconds = 0) const;
  /// Moves the bodies as little as their masses allow, until the held rows and all stops are met,
  /// and then does the same for their velocities. Returns the motors' work.
  double project();
  /// The first of those from afar, without the motors. Returns the worst row.
  std::size_t assemble();
  double project_velocities();
  /// A plastic impact at all the stops that are reached within `seconds`. Returns the energy lost.
  double stop_jerks(double seconds);
  /// How far a row is from being met, as a share of its joint's size.
  double error_of(std::size_t row) const;
  std::size_t worst_row() const;

  std::vector<JointedBody> bodies;
  std::vector<RowState> states;  ///< of each row

 private:
  template <class Variant>
  struct LawsOf;
  template <class... Kinds>
  struct LawsOf<std::variant<Kinds...>> {
    using Type = std::variant<JointLaw<Kinds>...>;
  };

  struct PlacedJoint {
    std::uint32_t index = 0;  ///< in the scene
    std::array<std::uint32_t, 2> bodies{};
    double size = 0;
    LawsOf<Joint>::Type law;
  };

  /// A row as one of its bodies has it.
  struct Side {
    std::uint32_t row = 0;
    std::uint32_t end = 0;
  };

  /// The same, with its Jacobian for that body at hand.
  struct UsedSide {
    Vec3 linear;
    Vec3 angular;
    std::uint32_t row = 0;
  };

  JointState state_of(const std::array<std::uint32_t, 2>& ends, double size) const {
    return {{&ends_[ends[0]], &ends_[ends[1]]}, period_, size};
  }
  std::uint32_t slot_of(std::optional<std::size_t> object, const Scene& scene);
  void update_ends();
  void lay_out();
  double along(std::size_t row, Vec3 JointedBody::*linear, Vec3 JointedBody::*angular) const;
  /// Adds M⁻¹·Jᵀ·`amounts_` to one of the bodies' derivatives.
  void add_response(Vec3 JointedBody::*linear, Vec3 JointedBody::*angular);
  bool revise_holds(double slow, bool one_at_a_time);
  bool step_toward_manifold(double softness);

  std::vector<PlacedJoint> joints_;
  std::optional<Vec3> period_;
  bool is_planar_;
  std::vector<EndState> ends_;            ///< of each body
  std::vector<Mat3> inverse_inertias_;    ///< likewise
  std::vector<std::vector<Side>> sides_;  ///< likewise, without the springs
  JointRows rows_;
  std::vector<UsedSide> used_;
  BandMatrix matrix_;
  std::vector<double> amounts_;  ///< for each row
  double work_per_solve_ = 0;
};

/// One for each set of objects that a scene's joints connect.
std::vector<Mechanism> mechanisms_of(const Scene& scene);

}  // namespace carom
