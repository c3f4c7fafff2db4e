#pragma once

#include "core/scene/solids.hpp"
#include "core/sim/dynamics/structure.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/frame.hpp"
#include "core/sim/hot_walls.hpp"
#include "core/sim/joints/mechanism.hpp"
#include "core/sim/world/body_state.hpp"

namespace carom {

/// Objects that can move, and that joints, links or forces tie together for good.
struct Group {
  std::vector<BodyIndex> members;  ///< in order
  std::vector<std::uint32_t> mechanisms;
  std::vector<std::uint32_t> structures;
  bool exchanges_forces = false;
  bool depends_on_time = false;  ///< a formula of one of its joints does
};

/// A scene as the steps solver works on it.
struct World {
  explicit World(const Frame& from);

  /// Writes the bodies' state over the frame that they came from, which must still have its time.
  void write_to(Frame& frame, double elapsed) const;

  /// An object that still has this keeps the angles that it was given.
  const Quat& first_orientation(BodyIndex object) const { return (*first_orientations_)[object]; }

  /// Whether a point is outside a wrap-around box.
  bool has_left_box(const Vec3& point) const {
    return box.walls == Walls::Wrap && largest(abs(point) - box.size / 2.0) > 0;
  }
  /// Brings a body that has left a wrap-around box back in. Returns how far that took it.
  Vec3 wrap(BodyState& body);
  /// Adds to what has been dissipated. Rounding and a method's own error can make an amount
  /// negative; the sum then waits to be made up, and shows as error until it is.
  void dissipate(double energy) {
    if ((unbooked_loss_ += energy) > 0) tally.dissipated += std::exchange(unbooked_loss_, 0);
  }

  /// Visits the group of each of some bodies once. They must come with all of their groups.
  template <class Visit>
  void for_each_group(std::span<const BodyIndex> members, const Visit& visit) const {
    for (std::size_t i = 0; !groups->empty() && i < members.size(); ++i)
      if (const std::optional<std::uint32_t> group = bodies[members[i]].group;
          group && (*groups)[*group].members[0] == members[i])
        visit((*groups)[*group]);
  }
  bool is_jointed(BodyIndex body) const { return !is_jointed_.empty() && is_jointed_[body]; }

  KinematicState probe(std::size_t body) const {
    const Motion& motion = bodies[body].motion;
    return {motion.path.position, motion.path.velocity, motion.orientation,
            field && field->follows_turning() ? bodies[body].spin() : Vec3(0)};
  }
  /// A joint's coordinate and its rate, with the objects in some state. Nothing if it cannot move.
  std::optional<Vec2> coordinate_of(std::size_t joint, const ForceField::StateOf& state_of) const;
  /// The energy that a kilogram of an object has, by its motion and its place.
  double energy_per_mass(BodyIndex body, const ForceField::Query& query) const;
  /// Gives an object the mass that its rockets have left at some time on the solver's clock.
  void burn(BodyIndex body, double time);

  const StaticCollider* static_collider_at(BodyIndex body) const {
    return body < object_count ? nullptr : &(*statics)[body - object_count];
  }
  bool is_wall(BodyIndex body) const {
    return body >= object_count && static_collider_at(body)->is_wall();
  }

  /// `b` may be a static collider.
  PairMaterial material_of(BodyIndex a, BodyIndex b) const {
    return b < object_count ? materials.between(a, b)
                            : materials.against(a, static_collider_at(b)->surface);
  }
  std::span<BodyState> objects() { return {bodies.data(), object_count}; }
  std::span<const BodyState> objects() const { return {bodies.data(), object_count}; }

  Box box;
  MaterialTable materials;
  HotWalls hot_walls;
  std::optional<Platform> platform;
  bool is_planar = false;
  double first_time = 0;  ///< the scene's, when the solver began
  double time_step = 0;
  double time_scale = 1;  ///< 1, unless the scene's times are far below a second
  bool objects_collide = true;
  bool may_be_heap = true;
  bool has_soft_bodies = false;
  std::shared_ptr<const std::vector<StaticCollider>> statics;
  SharedList<Body> solid_owners;  ///< keeps their solids alive
  std::vector<BodyState> bodies;  ///< the scene's objects, then its static colliders
  BodyIndex ball_count = 0;
  BodyIndex object_count = 0;
  Tally tally;
  std::shared_ptr<const ForceField> field;
  std::vector<Mechanism> mechanisms;
  std::vector<Structure> structures;
  std::shared_ptr<const std::vector<Group>> groups;
  std::optional<Diagnostic> fault;    ///< why the run cannot go on
  std::optional<Diagnostic> warning;  ///< why its results may be poor or slow to come

 private:
  void find_groups();
  double potential_of(const BodyState& body, const Vec3& shift) const;

  std::shared_ptr<const std::vector<Quat>> first_orientations_;
  std::vector<bool> is_jointed_;  ///< empty if there are no joints
  double unbooked_loss_ = 0;
};

}  // namespace carom
