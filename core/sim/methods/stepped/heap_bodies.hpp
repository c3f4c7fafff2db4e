#pragma once

#include "core/base/parallel.hpp"
#include "core/sim/dynamics/held_loads.hpp"
#include "core/sim/methods/stepped/batch_solver.hpp"

namespace carom {

/// Where a member is, and how it moves, between two substeps.
struct MemberState {
  Vec3 position;
  Quat orientation{1, 0, 0, 0};
  Vec3 velocity;
  Vec3 angular_momentum;
  Vec3 turn;  ///< since the step began
};

/// What a heap's many pairs need of a body, packed so that all of them stay in the cache.
struct HeapBody {
  Vec3 position;
  glm::vec3 velocity;
  glm::vec3 spin;
  glm::vec3 travel;  ///< since its pairs were last brought up to date
  glm::vec3 turn;    ///< likewise, less what leaves its shape where it was
  float swept = 0;   ///< how far that turn has taken its shape
  float radius = 0;
  float size = 0;
  float rim_speed = 0;
  float pull = 0;    ///< the size of its load's acceleration
  float pushed = 0;  ///< how far others can take it off its path in this substep
  bool is_ball = false;
  bool is_faceted = false;  ///< all of its surface is flat
  bool has_hollows = false;
  bool is_dynamic = false;

  float width() const { return is_ball ? 2 * size : size; }
};

/// A heap's bodies through the substeps of one step, apart from the world. Its members are scratch
/// buffers.
class HeapBodies {
 public:
  /// Packs the members, and gives their states. `last` are the heap's members of its last step, and
  /// `last_states` where they were when their pairs were last brought up to date.
  void gather(const StepState& state, const Island& island, std::span<const BodyIndex> last,
              std::span<const MemberState> last_states, std::vector<MemberState>& states);
  /// Its place in `bodies`. One that is no member must be fixed, and is added if it is new.
  std::uint32_t place_of(const World& world, BodyIndex body);
  /// The reverse.
  BodyIndex index_of(std::uint32_t place) const { return indices_[place]; }
  std::span<const BodyIndex> indices() const { return indices_; }
  bool is_member(BodyIndex body) const { return slot_of(places_[body]) > 0; }
  /// In the solver, where whatever is fixed is 0.
  std::uint32_t slot_of(std::uint32_t place) const {
    return place < members.size() ? place + 1 : 0;
  }
  Placed placed(std::uint32_t place, const Vec3& shift = {}) const {
    return {details_[place].collider, {bodies[place].position + shift, details_[place].axes}};
  }

  /// Gives the solver the members for a substep.
  void load(std::span<const MemberState> states, double seconds, BatchSolver& solver) const;
  /// Moves them through the solved substep.
  void integrate(std::span<const MemberState> before, double seconds, const BatchSolver& solver,
                 std::span<MemberState> after);
  /// Whether any substep has taken it off its free path.
  bool was_pushed(std::uint32_t place) const { return details_[place].was_pushed; }

  std::vector<BodyIndex> members;
  std::vector<HeapBody> bodies;   ///< those, and then the fixed things near them
  std::uint32_t second_half = 0;  ///< the slot that it begins with, in a large heap
  double unit_mass = 1;           ///< so that any scene's masses fit in a float

 private:
  static constexpr std::uint32_t kAbsent = ~0U;

  struct Detail {
    Collider collider;
    Mat3 axes{1};
    Mat3 inverse_inertia{0};  ///< in the world's frame
    Inertia inertia;
    double inverse_mass = 0;
    Vec3 acceleration;
    Vec3 torque;
    bool is_round = false;  ///< its inertia
    bool was_pushed = false;

    Symmetry symmetry() const {
      const bool is_revolved = collider.is(SolidForm::Revolved) || collider.is(SolidForm::Hollow);
      return {is_revolved ? axes[1] : Vec3(0), collider.is_round()};
    }
  };

  void halve(const World& world);
  void pack(const BodyState& body, std::uint32_t place);
  void set_move(std::uint32_t place, const Vec3& travel, const Vec3& turn);
  void set_state(std::uint32_t place, const MemberState& state);

  std::vector<Detail> details_;
  std::vector<std::uint32_t> symmetric_;  ///< the places of the curved bodies
  std::vector<BodyIndex> indices_;        ///< in the world, of each of `bodies`
  std::vector<std::uint32_t> places_;     ///< and the reverse
};

}  // namespace carom
