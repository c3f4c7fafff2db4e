#pragma once

#include <functional>

#include "core/scene/queries.hpp"
#include "core/sim/forces/force_law.hpp"

namespace carom {

/// The sum of the scene's own gravity generators, in the box's frame.
Vec3 uniform_gravity(const Scene& scene);

/// A scene's enabled generators and bodies' own accelerations, with the objects that each acts on.
class ForceField {
 public:
  /// Steady forces are the same wherever an object is, so a solver needs them only once.
  enum class Kind : bool { Steady, Varying };
  using StateOf = std::function<KinematicState(std::size_t object)>;
  using Receiver = std::function<void(std::size_t object, const SpecificForce& specific)>;

  ForceField() = default;
  explicit ForceField(const Scene& scene);

  /// Passes on every force of one kind, and the reaction on the object that carries it.
  void apply(Kind kind, const StateOf& state_of, const Receiver& receive) const;

  /// The same for both kinds, with the objects as the scene has them.
  void apply(const Scene& scene, const Receiver& receive) const;

  bool varies() const { return !actions_[1].empty(); }
  /// Whether a force can change on an object that stands still.
  bool is_restless() const { return is_restless_; }

 private:
  static constexpr std::size_t kEveryone = ~std::size_t{0};

  struct Action {
    Force force;
    std::size_t target = kEveryone;
    std::optional<std::size_t> carrier;  ///< only if it acts on others
  };

  void add(const Force& force, std::size_t owner, const Scene& scene);
  void act(const Action& action, std::size_t object, const StateOf& state_of,
           const Receiver& receive) const;

  Vec3 world_down_;
  std::optional<Vec3> period_;                  ///< of a box that wraps
  std::array<std::vector<Action>, 2> actions_;  ///< by kind
  std::vector<std::pair<std::size_t, Vec3>> own_accelerations_;
  std::vector<double> masses_;  ///< 0 for an object that is not there
  std::vector<bool> is_dynamic_;
  bool is_restless_ = false;
};

}  // namespace carom
