#pragma once

// What a script did to a run, so that the scene can do it again.

#include <span>

#include "core/reflect/values.hpp"

namespace carom {

struct Scene;

inline constexpr std::size_t kMaxLogEntries = 2'000'000;

enum class Logged : std::uint8_t { Position, Velocity, Rotation, Spin, HeldForce, HeldTorque };

struct LogEntry {
  double time = 0;
  std::string target;  ///< a joint's name, or "#" and an object's id
  Logged quantity = Logged::HeldForce;
  Vec3 value;  ///< a joint takes only the first
  UnknownFields unknown;

  bool sets_state() const { return quantity < Logged::HeldForce; }
};

/// What an entry would replace. Throws InputError if it has no such target.
Vec3 logged_value(const Scene& scene, const std::string& target, Logged quantity);
/// Throws likewise.
void apply_entry(const LogEntry& entry, Scene& scene);

/// The objects and joints that entries have given a new force or torque.
struct LoadChanges {
  std::vector<std::size_t> objects;
  std::vector<std::pair<std::size_t, double>> joints;  ///< each with its load
};

/// Applies entries that set no state. Throws likewise.
LoadChanges apply_loads(std::span<const LogEntry> entries, Scene& scene);

/// Throws InputError unless the entries are in order of time.
void check_log(std::span<const LogEntry> log);

}  // namespace carom
