#pragma once

#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/frame.hpp"
#include "core/sim/hot_walls.hpp"
#include "core/sim/joints/mechanism.hpp"
#include "core/sim/steps/body_state.hpp"

namespace carom {

using BodyIndex = std::uint32_t;

/// The length of the substep being taken, and the usual one, which may be longer.
struct Substep {
  double length = 0;
  double nominal = 0;
};

/// What every phase of the steps solver works on.
struct World {
  explicit World(const Frame& from);

  /// Writes the bodies' state over the scene that they came from.
  void write_to(Scene& scene) const;

  /// Moves a body along its path to a time within the substep, booking the work of its support.
  void advance(BodyState& body, double time);

  /// Brings a body that has left a wrap-around box back in. Returns whether it had.
  bool wrap(BodyState& body);
  /// Books what has been lost. A sum that has dipped below zero waits to be made up, and shows as
  /// error until then.
  void book_losses();
  /// Gives a mechanism its bodies' state at a time within the substep, and finds its rows.
  void load(Mechanism& mechanism, double time) const;
  /// Takes its bodies' poses and velocities back.
  void store(const Mechanism& mechanism);

  KinematicState probe(std::size_t body) const {
    const Motion& motion = bodies[body].motion;
    return {motion.path.position, motion.path.velocity, motion.orientation};
  }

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
  bool is_planar = false;
  double time_scale = 1;
  bool objects_collide = true;
  bool may_merge = true;
  bool has_crowd = false;
  bool has_platform = false;
  double top_drag = 0;            ///< 1/s
  bool has_steady_paths = false;  ///< only contact changes a parabola
  std::shared_ptr<const std::vector<StaticCollider>> statics;
  SharedList<Body> solid_owners;  ///< keeps their solids alive
  std::vector<BodyState> bodies;  ///< the scene's objects, then its static colliders
  BodyIndex ball_count = 0;
  BodyIndex object_count = 0;
  Tally tally;
  double smooth_losses = 0;   ///< to links, the platform and drag, not yet booked
  double contact_losses = 0;  ///< likewise, to resting contacts
  ForceField field;
  std::vector<Mechanism> mechanisms;
  std::optional<Diagnostic> fault;  ///< why the run cannot go on

 private:
  double potential_of(const BodyState& body, const Vec3& shift) const;
};

}  // namespace carom
