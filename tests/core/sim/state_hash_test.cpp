#include <fmt/format.h>

#include <bit>

#include "core/io/scene_files.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

constexpr double kSeconds = 3;

/// FNV-1a over the bits of numbers, least significant byte first.
class StateHash {
 public:
  void add(double number) {
    auto bits = std::bit_cast<std::uint64_t>(number);
    for (int byte = 0; byte < 8; ++byte, bits >>= 8U)
      value_ = (value_ ^ (bits & 0xFFU)) * 0x100000001B3U;
  }
  void add(const Vec3& vector) {
    for (int axis = 0; axis < 3; ++axis) add(vector[axis]);
  }
  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325U;
};

std::uint64_t hash_of(const Frame& frame) {
  const Scene& scene = frame.scene;
  StateHash hash;
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    const Object& object = object_at(scene, i);
    for (const Vec3& vector : {object.position, object.velocity, object.rotation, object.spin})
      hash.add(vector);
  }
  for (const Link& link : scene.links) hash.add(link.snapped_at.value_or(-1));
  if (scene.mobile)
    for (const Plate& plate : scene.mobile->plates) hash.add(plate.angle);
  for (const double energy : {frame.totals.energy(), frame.tally.dissipated, frame.tally.input})
    hash.add(energy);
  hash.add(static_cast<double>(frame.tally.pair_impacts));
  hash.add(static_cast<double>(frame.tally.wall_impacts));
  return hash.value();
}

TEST(StateHashes, EveryBuiltInSceneEndsOnItsPinnedBits) {
  std::string hashes;
  for (const std::string_view name : built_in_scene_names())
    hashes += fmt::format("{:016x} {}\n", hash_of(run(std::string(name), kSeconds)), name);
  EXPECT_EQ(hashes, read_file(CAROM_SOURCE "/tests/pinned/state-hashes.txt"))
      << "If the solver was meant to change, pin these:\n"
      << hashes;
}

}  // namespace
}  // namespace carom
