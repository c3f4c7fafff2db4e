#pragma once

#include "core/base/scratch.hpp"
#include "core/sim/steps/constraints/batch_solver.hpp"
#include "core/sim/steps/crowd/crowd_contacts.hpp"
#include "core/sim/steps/crowd/crowd_rows.hpp"

namespace carom {

/// The bodies whose impacts are merged. One rough solve at the start of a substep gives each a
/// straight path that closes no gap, and the velocity that it will end with.
class Crowd {
 public:
  /// Takes in the bodies that are to join, and those that they would meet, and solves them all.
  /// Returns how long their paths hold.
  double begin(StepState& state);
  /// Once the bodies are where `seconds` of the substep leave them.
  void finish(StepState& state, double seconds);

  /// Tells of an outsider's blow, which has changed a member's path from `before`.
  void note_blow(const StepState& state, BodyIndex index, const Motion& before);
  /// Whether a substep may end early for such a blow. It uses up one of a few chances.
  bool take_exact_impact();

 private:
  struct Member {
    BodyIndex body = 0;
    bool is_free = false;  ///< nothing pushes it, so it flies its true parabola

    double energy = 0;             ///< kinetic, at the start
    std::array<Vec3, 2> velocity;  ///< at each end of the substep
    std::array<Vec3, 2> angular_momentum;
    double end_energy = 0;
    bool is_stray = false;
  };

  struct Slowing {
    Vec3 mean;
    double scale = 1;
  };

  struct Workspace {
    CrowdBodies bodies;
    CrowdContacts contacts;
    CrowdRows rows;
    BatchSolver solver;
    std::vector<BodyIndex> members;
  };

  void load_solver(StepState& state);
  void take_impulses(StepState& state);

  void take_velocities(const StepState& state);
  Slowing keep_energy(const World& world);
  void set_paths(World& world, const Slowing& slowing);
  void find_strays(const StepState& state);

  Scratch<Workspace> work_;
  std::vector<Member> members_;
  std::vector<Displacement> moves_;  ///< of each body
  std::vector<PairIndex> pairs_;     ///< that have points
  double unit_mass_ = 1;             ///< so that any scene's masses fit in a float
  double loss_ = 0;                  ///< over the whole substep, as are the next two
  double input_ = 0;
  WallSums wall_impulses_;  ///< in the unit of mass
  double exact_impacts_ = 4;

  double unbooked_ = 0;  ///< lost beyond the forecasts so far
};

}  // namespace carom
