#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <span>

#include "core/io/delimited.hpp"

namespace carom {

inline constexpr std::array<std::string_view, 13> kStateNames{
    "x", "y", "z", "vx", "vy", "vz", "qw", "qx", "qy", "qz", "wx", "wy", "wz"};
/// Among those.
inline constexpr std::size_t kFirstOfOrientation = 6;
inline constexpr std::size_t kFirstOfSpin = 10;

/// Where a trajectory's table has its numbers.
struct TrajectoryColumns {
  using Place = std::optional<std::size_t>;
  using State = std::array<Place, kStateNames.size()>;

  char delimiter = ',';
  std::size_t width = 0;  ///< in cells
  Place time;
  Place id;
  bool is_id_an_index = false;  ///< its heading could as well be of the row's number
  /// By id, where each object has columns of its own; otherwise there is one.
  std::map<std::int64_t, State> states;
  std::size_t first_row = 0;  ///< among the records
  bool has_header = true;

  /// Some of its seven columns without the rest are just extra ones.
  bool has_orientation() const {
    return std::ranges::all_of(states, [](const auto& numbered) {
      return std::find(numbered.second.begin() + kFirstOfOrientation, numbered.second.end(),
                       Place()) == numbered.second.end();
    });
  }
};

/// Finds the header, or does without one if the rows have just the eight usual numbers. Throws
/// InputError.
TrajectoryColumns columns_of(std::span<const Record> records);

/// Whether a record is that header again, as on each page of a listing.
bool is_header(const Record& record);

}  // namespace carom
