#pragma once

#include <string_view>

#include "core/scene/queries.hpp"

namespace carom {

/// Of a locked ball, where a lab tints them.
inline constexpr Color kLockedColor{0.6, 0.98, 0.6};

/// A colour from blue at 0 to red at 1.
Color heat_color(double share);

/// What the ends of the colour scale stand for.
struct Legend {
  std::string_view title;
  std::string_view unit;
  Interval range;
};

/// The colours of a scene's objects and links, by whatever its look colours them by.
class Tints {
 public:
  explicit Tints(const Scene& scene);

  const std::optional<Legend>& legend() const { return legend_; }
  Color of_object(std::size_t object) const;
  Color of_link(const Link& link) const;
  /// Where each of a soft body's vertices is on the legend's scale, from 0 to 1.
  std::vector<double> shares_of_soft(std::size_t soft) const;

 private:
  double share_of(double value) const {
    return (value - legend_->range.low) / (legend_->range.high - legend_->range.low);
  }
  Color scaled(double value) const { return heat_color(share_of(value)); }
  /// Its vertices' speeds or strains.
  std::vector<double> values_of_soft(std::size_t soft) const;

  const Scene& scene_;
  std::optional<Legend> legend_;
  std::vector<double> strains_;  ///< the greatest of each ball's links, in percent
};

/// The next of 1, 2, 5, 10 and so on that is at least `value`. Scales of such sizes hold still.
double round_number_above(double value);

}  // namespace carom
