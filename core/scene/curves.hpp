#pragma once

#include <array>

#include "core/geometry/smooth_curve.hpp"
#include "core/reflect/formula.hpp"
#include "core/reflect/values.hpp"

namespace carom {

inline constexpr std::size_t kMaxCurvePoints = 2000;

/// A curve, with the values that it was made from.
struct MadeCurve : SmoothCurve {
  std::string recipe;
};

/// A curve as a file gives it: formulas of s over a range, or points for a spline.
template <glm::length_t Dimensions>
struct CurveFields {
  std::optional<std::array<FormulaText, Dimensions>> formulas;
  Interval range{0, 1};
  SharedList<glm::vec<Dimensions, double>> through;
  bool closed = false;
  std::shared_ptr<const MadeCurve> made;  ///< kept to save making it again
};

/// `pointer` is of the record that holds the fields, and `field` names its formulas. Throws
/// InputError if they are no smooth curve.
template <glm::length_t Dimensions>
std::shared_ptr<const MadeCurve> make_curve(const CurveFields<Dimensions>& fields,
                                            const Constants& constants, const std::string& pointer,
                                            std::string_view field);

}  // namespace carom
