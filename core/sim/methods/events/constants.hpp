#pragma once

#include <cstdint>

namespace carom {

// Every tolerance of the hard-sphere solver.

/// A ball whose hops under gravity are shorter than this, in seconds, has come to rest.
inline constexpr double kShortestHop = 1e-5;
/// Collisions are in quick succession when the gap closed between them is under this many radii.
inline constexpr double kCollapseGap = 1e-3;
/// A ball touches what is within this share of their radii, so that impacts there are at one
/// instant.
inline constexpr double kSameInstantGap = 1e-8;

/// Cells are wider than their balls by this share, so that rounding hides no neighbour.
inline constexpr double kCellMargin = 2e-8;
/// The least time, in seconds, that the calendar spreads its days over, for events all at once.
inline constexpr double kMinCalendarSpan = 1e-9;
/// A run is jammed once this many events have come at a mean interval, for each ball, of fewer
/// seconds than this.
inline constexpr std::uint64_t kJamEvents = 20'000'000;
inline constexpr double kJamInterval = 1e-8;

}  // namespace carom
