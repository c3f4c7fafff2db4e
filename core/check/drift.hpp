#pragma once

#include <span>

#include "core/check/miss_check.hpp"

// Faults that are too small to see in one interval, and show only as they add up.

namespace carom {

struct Fault {
  std::size_t slot = 0;
  std::string what;          ///< "has drifted 0.02 m from its path"
  std::string_view mistake;  ///< if the fault itself tells
};

/// The sum of one object's misses. A wrong force, or a method of the first order, is always off the
/// same way. Rounding is not: within one flight, each sample's rounding cancels the last one's.
class Drift {
 public:
  struct Miss {
    Vec3 offset;
    double rounding = 0;
    double bias = 0;  ///< how much a right program may gain the same way in each interval
  };

  void add(const Miss& miss, double tolerance);
  void end_flight();

  const Vec3& sum() const { return sum_; }
  /// That a right program's sum has.
  double variance() const { return past_variance_ + 2 * squared(rounding_) + squared(bias_); }

 private:
  Vec3 sum_;
  double past_variance_ = 0;
  double rounding_ = 0;  ///< of this flight, as is the bias
  double bias_ = 0;
  int jolts_ = 0;  ///< large misses in a row
};

/// Watches each object's position and velocity between impacts, which magnify rounding.
class DriftCheck {
 public:
  explicit DriftCheck(std::size_t objects = 0) : objects_(objects) {}

  std::optional<Fault> add(const Trial& trial, std::span<const RowVerdict> verdicts);
  /// The least with which there would have been no fault so far.
  double least_tolerance() const { return least_tolerance_; }

 private:
  struct Sums {
    Drift position;
    Drift velocity;
    Drift turn;  ///< at the turning radius, as is the spin
    Drift spin;
    int jitters = 0;  ///< samples in a row with a slide that friction should have ended
  };

  std::optional<Fault> add_flight(const Trial& trial, std::size_t slot);
  std::optional<Fault> add_turning(const Trial& trial, std::size_t slot);
  bool exceeds(const Vec3& sum, double variance, double leeway, const Trial& trial);
  std::optional<Fault> check_rest(const Trial& trial, std::size_t slot);
  std::optional<Fault> check_mean(const Trial& trial);

  std::vector<Sums> objects_;
  double least_tolerance_ = 0;
};

}  // namespace carom
