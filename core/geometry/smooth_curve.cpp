#include "core/geometry/smooth_curve.hpp"

#include <algorithm>

namespace carom {
namespace {

constexpr int kFirstPieces = 256;
constexpr std::size_t kMostPieces = 200'000;
/// A piece is smooth if the trapezium rule gives its change of place and of c′ to this share.
constexpr double kSmoothShare = 1e-5;
/// One that still is not, at this share of the range, has a kink or a gap.
constexpr double kShortestPiece = 1e-13;
/// The outline turns by about this many radians from point to point, and is never coarser than the
/// second share of the range.
constexpr double kOutlineTurn = 0.04;
constexpr double kOutlineStride = 1.0 / 32;
/// An end where c′ is under this share of its usual size is a cusp, as of a cycloid.
constexpr double kCuspSpeed = 1e-4;
/// The ends of a closed curve meet within this share of its size.
constexpr double kClosingGap = 1e-6;

bool is_finite(const CurvePoint& at) {
  return std::isfinite(squared(at.point) + squared(at.first) + squared(at.second));
}

/// A cubic between each two knots, given by their second derivatives.
struct Spline {
  std::vector<CurvePoint> knots;

  CurvePoint operator()(double s) const {
    const auto to = std::upper_bound(knots.begin() + 1, knots.end() - 1, s,
                                     [](double at, const CurvePoint& knot) { return at < knot.s; });
    const auto from = to - 1;
    const double span = to->s - from->s;
    const double x = s - from->s;
    const Vec3 third = (to->second - from->second) / span;
    const Vec3 first =
        (to->point - from->point) / span - span * (2.0 * from->second + to->second) / 6.0;
    return {s, from->point + x * (first + x * (from->second / 2.0 + x * third / 6.0)),
            first + x * (from->second + x * third / 2.0), from->second + x * third};
  }
};

}  // namespace

SmoothCurve::SmoothCurve(Function function, const Interval& range, bool is_closed)
    : function_(std::move(function)), range_(range), is_closed_(is_closed) {
  if (!is_closed) trim_ends();
  CurvePoint last = function_(range_.low);
  outline_.push_back(last);
  std::size_t budget = kMostPieces;
  for (int i = 1; i <= kFirstPieces && !flaw_; ++i) {
    const CurvePoint next = function_(glm::mix(range_.low, range_.high, 1.0 * i / kFirstPieces));
    check_between(std::exchange(last, next), next, budget);
  }
  if (outline_.back().s < last.s) outline_.push_back(last);
  if (flaw_ || !is_closed) return;
  const CurvePoint& first = outline_[0];
  if (distance(first.point, last.point) > kClosingGap * length(first.first) * (last.s - first.s))
    flaw_ = {Flaw::Kind::Unclosed, last.s};
  else if (distance(first.tangent(), last.tangent()) > 10 * kSmoothShare)
    flaw_ = {Flaw::Kind::Kink, last.s};
}

// The equations for the second derivatives are diagonally dominant, so each sweep halves the error.
SmoothCurve SmoothCurve::through(std::span<const Vec3> points, bool is_closed) {
  constexpr int kSweeps = 60;
  Spline spline{{{0, points[0]}}};
  std::vector<CurvePoint>& knots = spline.knots;
  for (std::size_t i = 1; i < points.size() + (is_closed ? 1 : 0); ++i) {
    const Vec3& point = points[i % points.size()];
    knots.push_back({knots.back().s + distance(knots.back().point, point), point});
  }
  const std::size_t last = knots.size() - 1;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t i = is_closed ? 0 : 1; i < last; ++i) {
      const CurvePoint& before = knots[(i + last - 1) % last];
      const CurvePoint& after = knots[i + 1];
      const Vec3 back = knots[i].point - before.point;
      const Vec3 ahead = after.point - knots[i].point;
      knots[i].second = (6.0 * (normalize(ahead) - normalize(back)) - length(back) * before.second -
                         length(ahead) * after.second) /
                        (2 * (length(back) + length(ahead)));
    }
    knots[last].second = knots[0].second;
  }
  const Interval range{0, knots[last].s};
  return {std::move(spline), range, is_closed};
}

/// An end with no direction, at a cusp or where a root's slope is infinite, is cut a little short.
void SmoothCurve::trim_ends() {
  constexpr double kLeastCut = 1e-10;
  constexpr double kMostCut = 0.05;
  const Interval whole = range_;
  double usual = 0;
  for (const double share : {0.21, 0.47, 0.83})
    usual = std::max(usual, length(function_(glm::mix(whole.low, whole.high, share)).first));
  for (double* end : {&range_.low, &range_.high}) {
    const double from = *end;
    const double inward = (end == &range_.low ? 1 : -1) * (whole.high - whole.low);
    for (double cut = kLeastCut; cut < kMostCut; cut *= 2) {
      if (const CurvePoint at = function_(*end);
          is_finite(at) && length(at.first) > kCuspSpeed * usual)
        break;
      *end = from + cut * inward;
    }
  }
}

void SmoothCurve::check_between(const CurvePoint& from, const CurvePoint& to, std::size_t& budget) {
  if (flaw_) return;
  if (!is_finite(from) || !is_finite(to))
    return void(flaw_ = {Flaw::Kind::NoValue, is_finite(from) ? to.s : from.s});
  if (budget-- == 0) return void(flaw_ = {Flaw::Kind::TooIntricate, from.s});
  const double span = to.s - from.s;
  const double speed = std::min(length(from.first), length(to.first));
  const double rounding =
      kShortestPiece * (length(from.point) + speed * (range_.high - range_.low));
  const double missed = distance(to.point - from.point, span / 2 * (from.first + to.first));
  const bool is_joined = missed <= kSmoothShare * span * speed + rounding;
  const double turn = distance(from.tangent(), to.tangent());
  if (is_joined && turn < kOutlineTurn &&
      distance(to.first - from.first, span / 2 * (from.second + to.second)) < kSmoothShare * speed)
    return add_to_outline(to);
  if (span > kShortestPiece * std::max({range_.high - range_.low, -range_.low, range_.high})) {
    const CurvePoint middle = function_(from.s + span / 2);
    check_between(from, middle, budget);
    return check_between(middle, to, budget);
  }
  // Two pieces of a formula may meet at different speeds, and within rounding as it is typed.
  if (missed > kClosingGap * speed * (range_.high - range_.low))
    flaw_ = {Flaw::Kind::Gap, from.s};
  else if (!(turn < 10 * kSmoothShare))
    flaw_ = {Flaw::Kind::Kink, from.s};
}

void SmoothCurve::add_to_outline(const CurvePoint& point) {
  if (distance(outline_.back().tangent(), point.tangent()) > kOutlineTurn ||
      point.s - outline_.back().s >= kOutlineStride * (range_.high - range_.low))
    outline_.push_back(point);
}

CurvePoint SmoothCurve::at(double s) const {
  if (s >= range_.low && s <= range_.high) return function_(s);
  if (const double span = range_.high - range_.low; is_closed_) {
    CurvePoint found = function_(s - span * std::floor((s - range_.low) / span));
    found.s = s;
    return found;
  }
  const CurvePoint& end = s < range_.low ? outline_.front() : outline_.back();
  return {s, end.point + (s - end.s) * end.first, end.first};
}

// Newton's method on (p − c)·c′ = 0, in strides too short to reach another part of the curve. Once
// the root is bracketed, a step that would leave the bracket halves it.
CurvePoint SmoothCurve::nearest_from(double s, const Vec3& point) const {
  constexpr int kMostRounds = 100;
  constexpr double kConverged = 1e-9;  // of a stride; the step that is then taken squares it
  const double stride = kOutlineStride * (range_.high - range_.low);
  Interval bracket{-kInfinity, kInfinity};
  CurvePoint found = at(s);
  for (int round = 0; round < kMostRounds; ++round) {
    const Vec3 offset = point - found.point;
    const double speed = squared(found.first);
    double step =
        dot(offset, found.first) / std::max(speed - dot(offset, found.second), speed / 100);
    if (!(std::abs(step) > kConverged * stride)) return at(found.s + step);
    (step > 0 ? bracket.low : bracket.high) = found.s;
    if (is_closed_ || (step > 0 ? found.s < range_.high : found.s > range_.low)) {
      const double longest = std::min(stride, std::sqrt(speed / squared(found.second)));
      step = std::clamp(step, -longest, longest);
    }
    const double next = found.s + step;
    found = at(next > bracket.low && next < bracket.high ? next : (bracket.low + bracket.high) / 2);
  }
  return found;
}

CurvePoint SmoothCurve::nearest(const Vec3& point) const {
  std::pair<double, double> best{kInfinity, range_.low};
  for (std::size_t i = 1; i < outline_.size(); ++i) {
    const CurvePoint& from = outline_[i - 1];
    const Vec3 chord = outline_[i].point - from.point;
    const double share = std::clamp(dot(point - from.point, chord) / squared(chord), 0.0, 1.0);
    best = std::min(best, {squared(from.point + share * chord - point),
                           glm::mix(from.s, outline_[i].s, share)});
  }
  return nearest_from(best.second, point);
}

}  // namespace carom
