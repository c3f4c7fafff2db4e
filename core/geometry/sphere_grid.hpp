#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// Finds which of a changing set of spheres, of any sizes, overlap a given one. Each sphere lies
/// in one cell of a hashed grid whose cells are the next power of two above its diameter.
class SphereGrid {
 public:
  /// Receives a sphere's index and the shift that brings it to the image that overlaps.
  using Visit = std::function<void(std::uint32_t index, const Vec3& shift)>;

  SphereGrid() = default;
  /// For indices below `capacity`. With a `period`, space wraps around a box about the origin.
  SphereGrid(std::size_t capacity, const std::optional<Vec3>& period);

  /// Adds a sphere, or moves it if it is there already.
  void place(std::uint32_t index, const Sphere& sphere);
  void for_each_overlap(const Sphere& sphere, const Visit& visit) const;
  bool overlaps_any(const Sphere& sphere) const;
  const Sphere& sphere(std::uint32_t index) const { return entries_[index].sphere; }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  struct Entry {
    Sphere sphere;
    std::uint64_t cell = 0;
    std::uint32_t next = kNone;
    bool placed = false;
  };
  struct Level {
    double cell_size = 0;
    double largest_radius = 0;
    std::uint32_t count = 0;  ///< of its spheres; an empty level is dropped
  };

  Level& level_for(double radius);
  void unlink(std::uint32_t index);
  void search_image(const Sphere& sphere, const Vec3& shift, const Visit& visit) const;
  std::uint32_t bucket(std::uint64_t cell) const {
    return static_cast<std::uint32_t>(cell & (heads_.size() - 1));
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> heads_;
  std::vector<Level> levels_;
  std::optional<Vec3> period_;
  double largest_radius_ = 0;
};

}  // namespace carom
