#pragma once

#include <functional>
#include <map>

#include "core/scene/scene.hpp"
#include "core/sim/forces/formula_force.hpp"
#include "core/sim/forces/pair_potential.hpp"

namespace carom {

/// The sum of the scene's own gravity generators, in the box's frame.
Vec3 uniform_gravity(const Scene& scene);

/// A scene's enabled generators and bodies' own accelerations, with the objects that each acts on.
class ForceField {
 public:
  /// Steady forces are the same wherever an object is, so a solver needs them only once. Mutual
  /// ones act between all pairs.
  enum class Kind : std::uint8_t { Steady, Varying, Mutual };
  using StateOf = std::function<KinematicState(std::size_t object)>;
  using Receiver = std::function<void(std::size_t object, const SpecificForce& specific)>;

  struct Query {
    StateOf state_of;
    double time = 0;  ///< since the scene's own
    bool wants_step = false;
  };

  ForceField() = default;
  /// Throws InputError if a formula is wrong, or there are too many pairs to sum.
  explicit ForceField(const Scene& scene);

  /// Passes on every force of one kind, and the reaction on the object that carries it.
  void apply(Kind kind, const Query& query, const Receiver& receive) const;
  /// The same for all but the steady ones.
  void apply_changing(const Query& query, const Receiver& receive) const;
  /// The same for all, with the objects as the scene has them.
  void apply(const Scene& scene, const Receiver& receive) const;

  bool varies() const { return !actions_[1].empty() || !actions_[2].empty(); }
  /// Whether a force can change on an object that stands still.
  bool is_restless() const { return is_restless_; }
  /// What its mutual forces cost, in the units of a Budget.
  std::size_t work() const {
    return actions_[2].size() * particles_.size() * (1 + particles_.size() / 1000);
  }
  /// Whether one depends on how an object is turned.
  bool follows_turning() const { return follows_turning_; }

 private:
  static constexpr std::size_t kEveryone = ~std::size_t{0};

  struct Action {
    Force force;
    std::size_t target = kEveryone;
    std::optional<std::size_t> carrier;  ///< only if it acts on others
    std::shared_ptr<const FormulaLaw> formula;
    std::shared_ptr<const PairLaw> pair;
  };

  void add(const ForceList& forces, std::size_t owner, const Scene& scene);
  template <class Generator>
  void add_action(const Generator& generator, Action action,
                  const std::function<std::string()>& pointer);
  void list_particles();
  Particles particles_for(const StateOf& state_of) const;
  bool gives_way(const Action& action, std::size_t object) const;
  void act(const Action& action, std::size_t object, const Query& query,
           const Receiver& receive) const;
  void act_among_all(const Action& action, const Query& query, const Receiver& receive) const;

  Surroundings surroundings_;
  Constants parameters_;
  double time_step_ = 0;
  std::optional<Vec3> period_;                  ///< of a box that wraps
  std::array<std::vector<Action>, 3> actions_;  ///< by kind
  std::vector<std::pair<std::size_t, Vec3>> own_accelerations_;
  std::vector<double> masses_;   ///< 0 for an object that is not there
  std::vector<double> charges_;  ///< if any force asks for them
  std::vector<bool> is_dynamic_;
  std::map<std::size_t, Planet> planets_;  ///< by their carriers
  std::vector<std::size_t> particles_;     ///< their objects, if any force is mutual
  std::map<std::string, std::shared_ptr<const FormulaLaw>> formulas_;  ///< by their text
  bool is_restless_ = false;
  bool follows_turning_ = false;
};

}  // namespace carom
