#pragma once

#include <span>

#include "core/scene/queries.hpp"

namespace carom {

/// Adds the balls, links and skins of one structure to a scene.
class Builder {
 public:
  /// The indices of a ring's balls, clockwise as seen from the next ring.
  using Ring = std::vector<int>;

  template <class Kind>
  Builder(Scene& scene, const Kind& recipe)
      : scene_(scene),
        radius_(*recipe.radius),
        density_(*recipe.density),
        first_(count()),
        first_id_(recipe.first_id) {}

  int ball(const Vec3& position, bool locked = false);
  void link(int a, int b);
  void skin(SkinKind kind, const std::vector<int>& balls);
  Vec3 position(int ball) const { return scene_.balls[ball].position; }

  /// Rings of these corners, one `step` after another, linked and braced, with a skin on each side.
  std::vector<Ring> tube(std::span<const Vec3> corners, const Vec3& step, int rings);

  /// Makes the first and last balls added so far the scene's head and tail, if it has none.
  void name_ends();

  /// The links in a tube.
  static std::size_t tube_links(std::size_t sides, std::size_t rings) {
    return rings * (2 * sides - 3) + (rings - 1) * 2 * sides;
  }

 private:
  int count() const { return static_cast<int>(scene_.balls.size()); }
  ObjectRef ref_to(int ball) const { return with_id(id_of(first_id_) + ball - first_); }
  void link_ring(const Ring& ring, const Ring* previous, std::size_t brace_from);

  Scene& scene_;
  double radius_;
  double density_;
  int first_;
  ObjectRef first_id_;
};

}  // namespace carom
