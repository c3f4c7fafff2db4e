#pragma once

#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/frame.hpp"
#include "core/sim/steps/body_state.hpp"

namespace carom {

using MoverIndex = std::uint32_t;

/// The length of the substep being taken, and of the whole one that it may be cut from.
struct Substep {
  double length = 0;
  double nominal = 0;
};

/// What every phase of the steps solver works on.
struct World {
  explicit World(const Frame& from);

  /// Writes the movers' state over the scene that they came from.
  void write_to(Scene& scene) const;

  /// Moves a mover along its path to a time within the substep, booking the work of its support.
  void advance(Mover& mover, double time);
  /// Moves it without changing its velocity, booking the work done against its load.
  void push_to(Mover& mover, const Vec3& position);
  /// Brings a mover that has left a wrap-around box back in. Returns whether it had.
  bool wrap(Mover& mover);
  void wake(const Mover& sleeper);
  Probe probe(std::size_t mover) const {
    const Motion& motion = movers[mover].motion;
    return {motion.path.position, motion.path.velocity, motion.orientation};
  }

  const Fixture* fixture_at(MoverIndex mover) const {
    return mover < object_count ? nullptr : &(*fixtures)[mover - object_count];
  }
  bool is_wall(MoverIndex mover) const {
    return box.walls == Walls::Solid && mover + 6 >= movers.size();
  }
  std::span<Mover> objects() { return {movers.data(), object_count}; }
  std::span<const Mover> objects() const { return {movers.data(), object_count}; }

  Box box;
  Contact contact;
  std::shared_ptr<const std::vector<Fixture>> fixtures;
  SharedList<Body> bodies;    ///< keeps their solids alive
  std::vector<Mover> movers;  ///< the scene's objects, then its fixtures
  MoverIndex ball_count = 0;
  MoverIndex object_count = 0;
  Tally tally;
  ForceField field;

 private:
  double potential_of(const Mover& mover, const Vec3& shift) const;
};

}  // namespace carom
