#pragma once

#include <functional>
#include <map>
#include <set>

#include "core/base/disjoint_sets.hpp"
#include "core/scene/scene.hpp"
#include "core/sim/forces/formula_force.hpp"
#include "core/sim/forces/pair_potential.hpp"

namespace carom {

/// Whether an object is free, or is being carried.
bool can_move(const Scene& scene, std::size_t object);

/// The sum of the scene's own gravity generators, in the box's frame.
Vec3 uniform_gravity(const Scene& scene);

/// A scene's enabled generators and bodies' own accelerations, with the objects that each acts on.
class ForceField {
 public:
  /// Steady forces are the same wherever an object is, so a solver needs them only once. Mutual
  /// ones act between all pairs.
  enum class Kind : std::uint8_t { Steady, Varying, Mutual };
  using StateOf = LiveMotion::StateOf;
  using Receiver = std::function<void(std::size_t object, const SpecificForce& specific)>;

  struct Query {
    StateOf state_of;
    double time = 0;  ///< since the scene's own
    bool wants_step = false;
    LiveMotion::CoordinateOf coordinate_of;
  };

  /// What the forces on one object are like.
  struct Influence {
    bool varies = false;           ///< some are not steady
    bool depends_on_time = false;  ///< they may change while nothing moves
    bool follows_turning = false;
  };

  /// The part of a soft body that one vertex stands for.
  struct Matter {
    KinematicState state;
    double body_mass = 0;  ///< of the whole, over which a formula's force is spread
    double density = 0;    ///< in kg/m³
    double height = 0;     ///< over which a liquid's surface passes it
  };
  /// The number that a receiver is given for that.
  static constexpr std::size_t kMatter = ~std::size_t{0};

  ForceField() = default;
  /// Throws InputError if a formula is wrong, or there are too many pairs to sum.
  explicit ForceField(const Scene& scene);

  /// Passes on every force of one kind, and the reaction on the object that carries it.
  void apply(Kind kind, const Query& query, const Receiver& receive) const;
  /// The same for all but the steady ones.
  void apply_changing(const Query& query, const Receiver& receive) const;
  /// The same for some objects alone. With each come all that it exchanges forces with.
  void apply_changing(std::span<const std::uint32_t> objects, const Query& query,
                      const Receiver& receive) const;
  /// Those of them that are not mutual.
  void apply_varying(std::span<const std::uint32_t> objects, const Query& query,
                     const Receiver& receive) const;
  /// Passes on every force, with the objects as the scene has them.
  void apply(const Scene& scene, const Receiver& receive) const;

  // matter_forces.cpp
  /// With no state.
  static Matter matter_of(const Scene& scene, std::size_t soft);
  /// Passes on what every generator but a wind does to a kilogram of a soft body, apart from the
  /// pull of other soft matter. An object that pulls it is given the force that it gets back.
  void apply(Kind kind, const Matter& matter, const Query& query, const Receiver& receive) const;
  /// What those forces are like.
  Influence influence_on_matter() const;
  /// Whether an object may be pulled back.
  bool is_pulled_by_matter(std::size_t object) const;

  Influence influence_on(std::size_t object) const;
  /// Whether any force depends on how an object is turned.
  bool follows_turning() const { return follows_turning_; }
  /// Whether a formula may read a joint.
  bool reads_joints() const { return !read_turning_.empty(); }

  /// Whether an object has a rocket.
  bool burns(std::size_t object) const { return !rockets_.empty() && rockets_.contains(object); }
  /// Its mass, and how fast that falls, some seconds after the scene's time.
  double mass_at(std::size_t object, double seconds) const;
  double burn_rate_at(std::size_t object, double seconds) const;
  /// How much the potential energy of the forces that are not steady grows with an object's mass.
  double potential_per_mass(std::uint32_t object, const Query& query) const;
  /// Takes from the rockets' objects what they burn in some seconds.
  void burn(Scene& scene, double seconds) const;

  /// Joins the objects that can move and exchange forces.
  void join_coupled(DisjointSets& objects) const;
  /// What its mutual forces cost, in the units of a Budget.
  std::size_t work() const {
    return actions_[2].size() * particles_.size() * (1 + particles_.size() / 1000);
  }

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
  void add_action(const Generator& generator, Action action, const Scene& scene,
                  const std::function<std::string()>& pointer);
  SpecificForce on_matter(const Action& action, const Matter& matter, const Query& query) const;
  void list_shapes(const Scene& scene);
  void add_liquid(const Liquid& liquid, Action& action, const Scene& scene);
  void add_rocket(const Rocket& rocket, std::size_t object, const std::string& pointer);
  void list_particles();
  void sort_varying_actions();
  Particles particles_for(const StateOf& state_of, double seconds = 0) const;
  static void note_influence(const Action& action, Influence& influence);
  bool gives_way(const Action& action, std::size_t object) const;
  void act(const Action& action, std::size_t object, const Query& query,
           const Receiver& receive) const;
  void act_among_all(const Action& action, const Query& query, const Receiver& receive) const;

  Surroundings surroundings_;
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
  std::vector<bool> can_move_;                                         ///< if only by being carried
  std::vector<std::size_t> shared_;              ///< the varying actions that are on everyone
  std::multimap<std::size_t, std::size_t> own_;  ///< and the others, by an object that they move
  std::multimap<std::size_t, Rocket> rockets_;   ///< by their objects
  std::vector<ImmersedShape> shapes_;            ///< of each object, if there is a liquid or a wind
  SharedList<Body> solid_owners_;                ///< keeps those alive
  std::set<std::size_t> read_turning_;           ///< the objects whose turning a formula may read
  Influence on_everyone_;
  bool follows_turning_ = false;
};

}  // namespace carom
