#pragma once

#include "core/geometry/feature_contact.hpp"
#include "core/geometry/manifold.hpp"

namespace carom {

/// Makes a manifold exact, by naming the two features that meet at each of its points. It keeps
/// nothing but memory between manifolds.
class FeatureFinder {
 public:
  /// Gaps and places that differ by less than `precision` are the same. A rim that lies flat is
  /// touched at fixed points round it. The first is toward `aim`, a point measured from a's origin,
  /// if that is given. The contacts last until the next call.
  std::span<const FeatureContact> find(const Placed& a, const Placed& b,
                                       std::span<const ManifoldPoint> points, double precision,
                                       const std::optional<Vec3>& aim = {});

 private:
  /// How a manifold's point may differ from the contact that it stands for.
  struct Target {
    const ManifoldPoint& point;
    double reach = 0;
    double slack = 0;   ///< of its gap
    double cosine = 0;  ///< the least between the normals
  };

  void resolve(const std::array<const Collider*, 2>& objects, const ManifoldPoint& point);
  std::optional<FeatureContact> meet(const SurfaceFeature& of_a, const SurfaceFeature& of_b,
                                     const Target& target) const;
  bool add_near(const std::array<const Collider*, 2>& objects, const Target& target);
  bool add_on_plane(const Target& target);
  bool add_flat_rim(const FeatureContact& lowest, std::size_t side);
  bool add_between_cores(const Target& target, int dimensions);
  void add_stand_in(const ManifoldPoint& point);
  void add(const FeatureContact& contact);

  PairPose pose_;
  double precision_ = 0;
  std::optional<Vec3> aim_;
  std::array<std::vector<SurfaceFeature>, 2> near_;
  std::vector<FeatureContact> contacts_;
};

}  // namespace carom
