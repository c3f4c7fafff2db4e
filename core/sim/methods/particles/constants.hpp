#pragma once

namespace carom::particles {

/// Contacts and joints are solved to this share of what forces change a velocity by in a step.
inline constexpr double kTolerance = 1e-7;
/// So many sweeps are tried first, which is all that a warm start usually needs.
inline constexpr int kSweeps = 8;
/// Forces that would need shorter steps than this, in seconds, get it anyway, with a warning. One
/// that needs under the second share of it would fling its object away, so the run stops.
inline constexpr double kShortestStep = 2e-6;
inline constexpr double kHopelessShare = 0.2;
/// An island sleeps below this share of the speed of a fall. See `is_ready_to_sleep`.
inline constexpr double kQuietShare = 1e-4;

}  // namespace carom::particles
