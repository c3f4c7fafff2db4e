#pragma once

#include <map>

#include "core/sim/frame.hpp"
#include "core/sim/joints/gear.hpp"
#include "core/sim/joints/hinge.hpp"
#include "core/sim/joints/pivot.hpp"
#include "core/sim/joints/rod.hpp"
#include "core/sim/joints/rope.hpp"
#include "core/sim/joints/slider.hpp"
#include "core/sim/joints/spring.hpp"
#include "core/sim/joints/track.hpp"
#include "core/sim/joints/weld.hpp"

namespace carom {

/// The joints that connect a set of objects.
class Mechanism {
 public:
  /// The state of its ends: the world first, and then each of its objects.
  struct Ends {
    std::span<const RigidBody> bodies;
    std::span<const std::uint32_t> slots;  ///< of each end among those; empty if they are in order
    double time = 0;                       ///< the scene's

    std::uint32_t slot_of(std::uint32_t end) const { return slots.empty() ? end : slots[end]; }
  };

  /// With the indices of its joints, in an order that keeps neighbours together. Throws
  /// InputError if a formula is wrong.
  Mechanism(const Scene& scene, std::span<const std::uint32_t> joints, Mover mover);

  /// Those that cannot move too.
  std::span<const std::uint32_t> objects() const { return layout_->objects; }
  /// Its ends as a scene has them, in order.
  std::vector<RigidBody> ends_in(const Scene& scene) const;
  /// The index in the scene of the joint that one of its rows belongs to.
  std::uint32_t joint_of(std::size_t row) const { return layout_->joint_of_row[row]; }
  bool depends_on_time() const { return layout_->depends_on_time; }
  /// A joint's coordinate and its rate, with the objects in some state. Nothing if it is not here.
  std::optional<Vec2> coordinate_of(std::size_t joint, const LiveMotion::StateOf& state_of) const;

  /// Whether a joint is here, and its load is a plain number.
  bool has_constant_load(std::size_t joint) const;
  /// For such a joint.
  void set_load(std::size_t joint, double load);

  /// Adds the same rows in the same order every time.
  void add_rows(const Ends& ends, Rows& rows) const;
  /// Counts whole turns, and so must be called at least twice in each.
  void note_pose(const Ends& ends);

  /// Renews its joints' points and axes.
  void write_joints_to(const Ends& ends, Scene& scene) const;
  void write_loads_to(const Ends& ends, Frame& frame) const;

  std::vector<double> forces;  ///< of each row, as last found

 private:
  template <class Variant>
  struct LawsOf;
  template <class... Kinds>
  struct LawsOf<std::variant<Kinds...>> {
    using Type = std::variant<JointLaw<Kinds>...>;
  };

  struct PlacedJoint {
    std::uint32_t index = 0;  ///< in the scene
    std::array<std::uint32_t, 2> ends{};
    double size = 0;
    LawsOf<Joint>::Type law;
  };

  /// What never changes, and so is shared by copies.
  struct Layout {
    std::vector<std::uint32_t> objects;
    std::map<std::size_t, std::uint32_t> end_of_object;
    std::map<std::size_t, std::size_t> place_of_joint;  ///< by its index in the scene
    std::vector<std::uint32_t> joint_of_row;
    bool depends_on_time = false;

    std::uint32_t end_of(std::optional<std::size_t> object) const {
      return object ? end_of_object.at(*object) : 0;
    }
  };

  class State;

  std::shared_ptr<const Layout> layout_;
  std::vector<PlacedJoint> joints_;
  std::optional<Vec3> period_;
};

/// One for each set of objects that a scene's joints connect.
std::vector<Mechanism> mechanisms_of(const Scene& scene, Mover mover);

}  // namespace carom
