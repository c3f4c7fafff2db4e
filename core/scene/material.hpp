#pragma once

#include <optional>

#include "core/scene/queries.hpp"

namespace carom {

/// A side of a contact that is no object. The scene's planes follow these in their order, then its
/// `surfaces`, and then its soft bodies.
enum class SurfaceId : std::uint32_t { Walls, Platform, Underside, FirstPlane };

inline SurfaceId surface_of_plane(std::size_t plane) {
  return static_cast<SurfaceId>(static_cast<std::size_t>(SurfaceId::FirstPlane) + plane);
}

/// What happens when two things meet.
struct PairMaterial {
  double restitution = 1;
  double friction = 0;
  ContactRule rule = ContactRule::Impulse;
  double static_friction = 0;  ///< at least `friction`
  double rolling_friction = 0;
  double twisting_friction = 0;
  std::optional<double> temperature;  ///< kT, in J
  bool collides = true;
};

/// The one place where a pair's material is looked up. Objects are given by their numbers.
class MaterialTable {
 public:
  explicit MaterialTable(const Scene& scene);

  /// The mirror rule is for two balls, and has no friction.
  PairMaterial between(std::size_t a, std::size_t b) const {
    const PairMaterial found = is_uniform_ ? usual_ : look_up(a, b);
    if (rule_of_balls_ == ContactRule::Impulse || std::max(a, b) >= ball_count_) return found;
    return {
        .restitution = found.restitution, .rule = ContactRule::Mirror, .collides = found.collides};
  }
  PairMaterial against(std::size_t object, SurfaceId surface) const {
    const bool is_usual =
        is_uniform_ && surface != SurfaceId::Platform && surface != SurfaceId::Underside;
    return is_usual ? usual_ : look_up(object, object_count_ + static_cast<std::size_t>(surface));
  }

  /// The same for a soft body, by its number.
  PairMaterial on_soft(std::size_t soft, std::size_t object) const {
    return look_up(object, side_of_soft(soft));
  }
  PairMaterial on_soft(std::size_t soft, SurfaceId surface) const {
    return look_up(object_count_ + static_cast<std::size_t>(surface), side_of_soft(soft));
  }
  PairMaterial between_soft(std::size_t a, std::size_t b) const {
    return look_up(side_of_soft(a), side_of_soft(b));
  }

  // Of every pair but those with the platform. These choose a solver, or what it keeps track of.
  bool is_elastic() const { return is_elastic_; }
  bool is_frictionless() const { return is_frictionless_; }
  bool resists_rolling() const { return resists_rolling_; }
  bool has_heat() const { return has_heat_; }
  bool lets_some_pass() const { return lets_some_pass_; }

 private:
  /// The sides of contacts are the objects and then the surfaces. This is some of them, in order.
  using Sides = std::vector<std::size_t>;

  struct Override {
    std::array<Sides, 2> sides;
    ContactException exception;
  };

  std::size_t side_of_soft(std::size_t soft) const { return first_soft_side_ + soft; }
  Sides sides_named(const Scene& scene, const NamedRef& end) const;
  PairMaterial look_up(std::size_t a, std::size_t b) const;
  void note(const SurfaceMaterial& stated);
  void note_usual(const Scene& scene);

  PairMaterial scenes_;  ///< the coefficients as `contact` has them
  PairMaterial usual_;   ///< of a pair that states nothing
  ContactRule rule_of_balls_;
  std::size_t ball_count_;
  std::size_t object_count_;
  std::size_t first_soft_side_ = 0;
  SharedList<OwnMaterial> of_objects_;  ///< empty if none has one
  SharedList<OwnMaterial> of_surfaces_;
  SharedList<Override> overrides_;
  SharedList<std::pair<std::size_t, std::size_t>>
      jointed_;    ///< the pairs that joints keep from colliding, in order
  Sides passing_;  ///< what the solvers let through everything: sparks, and balls that an
                   ///< integrator moves
  bool is_uniform_ = true;
  bool is_elastic_ = true;
  bool is_frictionless_ = true;
  bool resists_rolling_ = false;
  bool has_heat_ = false;
  bool lets_some_pass_ = false;
};

}  // namespace carom
