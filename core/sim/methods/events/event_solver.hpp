#pragma once

#include <unordered_map>

#include "core/base/scratch.hpp"
#include "core/base/simd.hpp"
#include "core/geometry/convex.hpp"
#include "core/geometry/path.hpp"
#include "core/scene/material.hpp"
#include "core/sim/dynamics/impact_solver.hpp"
#include "core/sim/hot_walls.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/impact_log.hpp"
#include "core/sim/methods/events/ball_state.hpp"
#include "core/sim/methods/events/cell_grid.hpp"
#include "core/sim/methods/events/event_queue.hpp"
#include "core/sim/methods/events/neighbour_lists.hpp"
#include "core/sim/object_motions.hpp"
#include "core/sim/watchdog.hpp"

namespace carom {

/// Moves frictionless balls from one collision to the next, with no time step.
///
/// Each ball keeps its path as of its last collision, and one predicted event in a priority queue.
/// A prediction records how many collisions its partner had had; if that count has changed when
/// the prediction comes up, it is stale and the ball is predicted again.
/// Times are in seconds since the frame that the solver began from.
class EventSolver {
 public:
  explicit EventSolver(const Frame& from);

  /// Commits the events up to and including `time`, while the budget lasts. Throws RunError.
  Progress advance(double time, Budget& budget);
  /// The time of the last committed event.
  double time() const { return epoch_ + now_; }
  /// Writes the state at `time`, which no uncommitted event may precede, over the first frame's.
  void sample(double time, Frame& frame) const;
  /// The same for the balls alone.
  void sample(double time, ObjectMotions& motions) const;
  const ImpactLog& impacts() const { return impacts_; }
  std::size_t bytes() const;

 private:
  using Index = std::uint32_t;

  enum class Border : std::uint8_t { Cell, Shell, Wall, Plane };
  struct FixedPlane {
    Pose pose;
    std::optional<Vec2> size;
    SurfaceId surface;
  };
  /// A ball's next pair collision and its next border, and the rest that only its own events need.
  struct alignas(16) BallEvents {
    double pair_time = kNever;
    double border_time = kNever;
    double inverse_mass = 0;  ///< 0 when static
    Index partner = 0;
    std::uint32_t partner_collisions = 0;
    Index object = 0;  ///< its place in the scene's list
    Border border = Border::Cell;
    CellGrid::Side side;
    std::uint32_t plane = 0;
  };

  /// Balls that touch at one instant. Slot 0 stands for all that is fixed.
  struct Cluster {
    std::vector<Index> balls;
    std::unordered_map<Index, std::uint32_t> slots;
    std::vector<SolverBody> bodies;
    std::vector<TouchingPoint> points;
    std::vector<std::optional<Index>> locked;  ///< for each point, the locked ball that it is on
    std::vector<bool> is_on_wall;
    ImpactSolver solver;
  };

  bool is_static(Index ball) const { return ball_events_[ball].inverse_mass == 0; }
  bool meets_ball(Index ball) const {
    return ball_events_[ball].pair_time <= ball_events_[ball].border_time;
  }
  /// As a frame has it.
  Path shown_path(Index ball, double time) const;
  Path path_at(Index ball, double time) const {
    const BallState& state = balls_[ball];
    if (!falls_) return {state.position + (time - state.since) * state.velocity, state.velocity};
    return Path{state.position, state.velocity, is_static(ball) ? Vec3(0) : gravity_}.from(
        time - state.since);
  }

  // predict.hpp: the usual case, compiled into the loop
  void predict(Index ball, CellGrid::Side crossed = {});
  void predict_straight_border(Index ball, const Path& path);
  bool predict_pair_simd(Index ball, const Path& path, CellGrid::Side crossed);
  void predict_shell(Index ball, const Path& path);
  template <class Visit>
  void for_each_neighbour(Index ball, CellGrid::Side crossed, const Visit& visit) const;
  int walls_touched(const Vec3& centre, double radius) const;
  void prefetch() const;
  // predict.cpp: every case
  void predict_border(Index ball, const Path& path);
  void predict_planes(Index ball, const Path& path);
  void predict_pair(Index ball, const Path& path, CellGrid::Side crossed);

  // simultaneous.cpp
  [[gnu::noinline]] bool hit_together(Index seed);
  bool find_cluster(Index seed);
  void add_touching(std::uint32_t slot);
  void record(const PairBounce& bounce);

  // event_solver.cpp

  [[gnu::noinline]] void review_grid();
  Progress run(double time, Budget& budget);
  CAROM_AVX2 Progress run_avx2(double time, Budget& budget);
  bool commit(Index ball);
  bool take_alone(Index a, std::optional<Index> b, std::array<Vec3, 2> velocities,
                  bool may_be_joined);
  bool hit_ball(Index a, Index b);
  bool hit_surface(Index ball, const Vec3& normal, SurfaceId surface);
  [[gnu::noinline]] Vec3 heated(Index ball, const Vec3& normal, double temperature);
  void cross_cell(Index ball, CellGrid::Side side);
  [[gnu::noinline]] void leave_shell(Index ball);
  void bring_inside(Index ball);
  std::vector<Sphere> spheres_now() const;
  double restitution_for(Index ball, double closing, const PairMaterial& material);
  bool is_resting(double closing, const Vec3& normal) const;
  void catch_up(Index ball);
  void rebase_clock();

  Box box_;
  MaterialTable materials_;
  HotWalls hot_walls_;
  bool pairs_collide_;
  Vec3 gravity_;
  bool falls_ = false;
  bool uses_simd_ = false;
  bool uses_avx2_ = has_avx2();
  std::vector<FixedPlane> planes_;
  std::vector<BallState> balls_;  ///< in an order that keeps neighbours near in memory
  std::vector<BallEvents> ball_events_;
  std::vector<std::uint32_t> collisions_;
  std::vector<CollapseGuard> collapse_guards_;  ///< only if collisions are inelastic
  CellGrid grid_;
  std::optional<NeighbourLists> lists_;  ///< in place of the grid, in a dense gas
  EventQueue queue_;
  Watchdog watchdog_;
  Tally tally_;
  ImpactLog impacts_;

  double epoch_ = 0;  ///< the time that `now_` and all other stored times count from
  double now_ = 0;
  std::size_t events_this_epoch_ = 0;

  Scratch<Cluster> cluster_;
  int touching_ = 0;            ///< counts what the balls being predicted touch
  double pairwise_at_ = -1;     ///< an instant whose impacts are too many to solve together
  std::size_t pair_tests_ = 0;  ///< made the slow way since the grid was reviewed
  std::size_t events_since_review_ = 0;
};

}  // namespace carom
