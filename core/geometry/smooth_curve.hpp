#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/base/interval.hpp"
#include "core/base/vec.hpp"

namespace carom {

/// A curve c(s) at one value of its parameter.
struct CurvePoint {
  double s = 0;
  Vec3 point;
  Vec3 first;   ///< c′
  Vec3 second;  ///< c″

  Vec3 tangent() const { return normalize(first); }
};

/// A curve whose direction never jumps. Past its ends it goes straight on, or round again if it is
/// closed. It never changes, and so may be shared.
class SmoothCurve {
 public:
  using Function = std::function<CurvePoint(double s)>;

  /// Why a function is no such curve.
  struct Flaw {
    enum class Kind : std::uint8_t { NoValue, Kink, Gap, Unclosed, TooIntricate };
    Kind kind = Kind::Kink;
    double s = 0;
  };

  /// It is of no use if it has a `flaw`.
  SmoothCurve(Function function, const Interval& range, bool is_closed);
  /// The cubic spline through points, of which no two in a row are the same. Its parameter is the
  /// distance along the straight lines between them.
  static SmoothCurve through(std::span<const Vec3> points, bool is_closed);

  CurvePoint at(double s) const;
  /// The nearest point that is reached by sliding from some s.
  CurvePoint nearest_from(double s, const Vec3& point) const;
  /// The nearest of all.
  CurvePoint nearest(const Vec3& point) const;

  const std::optional<Flaw>& flaw() const { return flaw_; }
  const Interval& range() const { return range_; }
  bool is_closed() const { return is_closed_; }
  /// From end to end, with so little turning between them that they can be drawn as straight lines.
  std::span<const CurvePoint> outline() const { return outline_; }

 private:
  void trim_ends();
  void check_between(const CurvePoint& from, const CurvePoint& to, std::size_t& budget);
  void add_to_outline(const CurvePoint& point);

  Function function_;
  Interval range_;
  bool is_closed_;
  std::vector<CurvePoint> outline_;
  std::optional<Flaw> flaw_;
};

}  // namespace carom
