#pragma once

#include <variant>

#include "core/base/scratch.hpp"
#include "core/sim/dynamics/impacts.hpp"
#include "core/sim/methods/choice.hpp"
#include "core/sim/methods/particles/particles.hpp"
#include "core/sim/methods/smooth/smooth.hpp"
#include "core/sim/methods/stepped/stepped.hpp"

namespace carom {

using IslandIndex = std::uint32_t;

/// An island with the method that moves it. `start` gives its members paths and says how long those
/// hold. `stop` takes them along those paths to now, at any time up to then, and books their work.
struct RunningIsland : Island {
  std::variant<Smooth, ParticleSteps, Stepped> method;
  Plan plan{kNever};
  bool is_moving = false;  ///< it has been started, and not stopped since
  bool is_asleep = false;
  bool is_near_platform = false;
  std::uint32_t age = 0;     ///< the plans that it has had
  std::uint32_t serial = 0;  ///< grows with each plan, making the end of the last one stale

  bool is_heap() const { return std::holds_alternative<Stepped>(method); }
};

/// Keeps every object that can move in an island, and every island moving. An object in flight is
/// an island by itself, and needs no record.
class Islands {
 public:
  static constexpr IslandIndex kNone = ~0U;

  explicit Islands(std::size_t objects) : island_of_(objects, kNone) {}

  // islands.cpp

  /// For an island whose plan has run out. It goes on, sleeps, or is formed again.
  void renew(StepState& state, IslandIndex index);
  /// Forms again those that come near the platform, or leave it.
  void watch_platform(StepState& state);
  /// Counts times from a step later.
  void rebase(double step);
  /// Takes everything to now, for good. Only the copy that makes a frame is stopped so.
  void stop_all(StepState& state);
  /// After that, gives the world the contacts and forces that the methods have kept to themselves.
  void publish_all(StepState& state);

  /// Starts again whatever moves some bodies, whose loads from soft bodies have changed and will
  /// hold for some seconds.
  void reload(StepState& state, std::span<const BodyIndex> bodies, double seconds);
  /// Makes the island of a body plan again, because a script has changed a force on it. One that
  /// sleeps wakes, and one in flight gets a method. The next change is expected in some seconds.
  void replan(StepState& state, BodyIndex body, double seconds);
  /// Whether all that moves with a body is slower than some speed, and has nothing to start it
  /// again.
  bool may_rest(const StepState& state, BodyIndex body, double speed) const;
  /// Puts all that to sleep.
  void rest(StepState& state, BodyIndex body);

  // regroup.cpp

  /// Stops all that a body is tied to or touches, solves the impacts among them, and starts the
  /// islands that they then form. `cause` is a pair of that body's that has been found to meet.
  void regroup(StepState& state, BodyIndex seed, std::optional<PairIndex> cause);

  std::span<const RunningIsland> all() const { return islands_; }
  IslandIndex index_of(BodyIndex body) const { return island_of_[body]; }
  /// Null for an object in flight.
  const RunningIsland* of(BodyIndex body) const {
    return island_of_[body] == kNone ? nullptr : &islands_[island_of_[body]];
  }

  /// What has got a new path or a new plan, and what has been left with none. Whoever predicts
  /// events empties them.
  struct Changes {
    std::vector<BodyIndex> bodies;
    std::vector<IslandIndex> islands;
    std::vector<BodyIndex> released;
  };
  Changes& changes() { return work_.changes; }
  /// The normal forces of the lasting contacts on each wall of the box. A heap that moves counts
  /// its own.
  WallSums force_on_walls(const StepState& state) const;
  ManifoldBuilder& manifolds() { return work_.system.finder().manifolds(); }

 private:
  struct Workspace {
    /// Each is made when it is first needed, since a sample's copy may need none.
    template <class Kind>
    typename Kind::Workspace& of() {
      auto& own = std::get<std::unique_ptr<typename Kind::Workspace>>(methods);
      if (!own) own = std::make_unique<typename Kind::Workspace>();
      return *own;
    }

    std::tuple<std::unique_ptr<Smooth::Workspace>, std::unique_ptr<ParticleSteps::Workspace>,
               std::unique_ptr<Stepped::Workspace>>
        methods;
    IslandSystem system;
    Impacts impacts;
    Changes changes;

    Island gathered;
    std::vector<std::uint32_t> places;  ///< of each body among those; stale for others
    std::optional<Method> last;         ///< the most approximate that any of them had
    double fixed_step = 0;              ///< and the longest step of the particles method
    std::vector<BodyIndex> colliding;
    std::vector<Island> parts;
  };

  // islands.cpp
  void start(StepState& state, IslandIndex index);
  void stop(StepState& state, IslandIndex index);
  void publish(StepState& state, IslandIndex index);
  bool falls_asleep(StepState& state, IslandIndex index);
  void sleep(StepState& state, IslandIndex index, double share);
  IslandIndex create(const Island& island, Method method);
  void dissolve(StepState& state, IslandIndex index, std::vector<BodyIndex>& members);
  void release(StepState& state, BodyIndex body, std::vector<BodyIndex>& members);

  // heaps.cpp
  IslandIndex create_heap(StepState& state, const Island& island);
  void find_border(const StepState& state, IslandIndex index, std::vector<BodyIndex>& border) const;
  void grow_heap(StepState& state, IslandIndex index);
  std::vector<Island> parts_of_heap(const StepState& state, IslandIndex index);
  bool split_heap(StepState& state, IslandIndex index);

  // regroup.cpp
  bool is_gathered(BodyIndex body) const;
  void gather_body(StepState& state, BodyIndex body, bool may_borrow);
  void gather(StepState& state, BodyIndex seed, std::optional<PairIndex> cause);
  bool solve_impacts(StepState& state, std::optional<PairIndex> cause);
  bool turns_into_heap(StepState& state, bool is_struck);
  std::span<Island> partition(const StepState& state);
  void launch(StepState& state, Island& island);

  std::vector<RunningIsland> islands_;
  std::vector<IslandIndex> unused_;
  std::vector<IslandIndex> island_of_;  ///< each object
  std::uint32_t visit_ = 0;             ///< counts searches through the pairs
  Scratch<Workspace> work_;
};

}  // namespace carom
