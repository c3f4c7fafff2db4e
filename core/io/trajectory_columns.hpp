#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>

#include "core/io/delimited.hpp"

namespace carom {

inline constexpr std::array<std::string_view, 6> kStateNames{"x", "y", "z", "vx", "vy", "vz"};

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
};

/// Finds the header, or does without one if the rows have just the eight usual numbers. Throws
/// InputError.
TrajectoryColumns columns_of(std::span<const Record> records);

/// Whether a record is that header again, as on each page of a listing.
bool is_header(const Record& record);

}  // namespace carom
