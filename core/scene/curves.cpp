#include "core/scene/curves.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

template <glm::length_t Dimensions>
std::string recipe_of(const CurveFields<Dimensions>& fields, const Constants& constants) {
  std::string recipe = fmt::format("{} {} {}", fields.range.low, fields.range.high, fields.closed);
  for (const auto& point : fields.through)
    for (int axis = 0; axis < Dimensions; ++axis) recipe += fmt::format(" {}", point[axis]);
  if (!fields.formulas) return recipe;
  for (const FormulaText& formula : *fields.formulas) recipe += "\n" + formula.text;
  std::string values;
  for (const auto& [name, value] : constants)
    if (recipe.find(name) != std::string::npos) values += fmt::format("\n{}={}", name, value);
  return recipe + values;
}

SmoothCurve curve_of_formulas(std::span<const FormulaText> texts, const Interval& range,
                              bool is_closed, const Constants& constants,
                              const std::string& pointer) {
  constexpr std::array<std::string_view, 1> kVariable{"s"};
  std::vector<Formula> formulas;
  for (const FormulaText& each : texts)
    formulas.emplace_back(each.text, kVariable, child_pointer(pointer, formulas.size()), constants);
  const auto function = [formulas](double s) {
    CurvePoint found{s};
    for (int axis = 0; axis < std::ssize(formulas); ++axis) {
      const auto [value, first, second] = formulas[axis].with_derivatives(s);
      std::tie(found.point[axis], found.first[axis], found.second[axis]) =
          std::tie(value, first, second);
    }
    return found;
  };
  return {function, range, is_closed};
}

SmoothCurve curve_through(std::vector<Vec3> points, bool is_closed, const std::string& pointer) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (is_closed && points.size() > 1 && points.back() == points[0]) points.pop_back();
  if (points.size() < (is_closed ? 3U : 2U))
    throw InputError(at_pointer(pointer), Problem::Value,
                     is_closed ? "a closed curve needs three different points"
                               : "a curve needs two different points",
                     "give more, or formulas in their place");
  return SmoothCurve::through(points, is_closed);
}

InputError flaw_error(const SmoothCurve& curve, const std::string& pointer) {
  constexpr double kShownShare = 1e-9;  // of the range, below which s is shown as 0
  constexpr auto kWords = std::to_array<std::array<std::string_view, 2>>(
      {{"has no finite value or slope",
        "keep its formulas from dividing by zero and from roots of negative numbers, or shorten "
        "its range"},
       {"has a kink", "round the corner off, since nothing could follow it at speed"},
       {"has a gap", "make its pieces meet"},
       {"is closed, but does not come back to its start",
        "change its range, or turn \"closed\" off"},
       {"winds too much to be followed", "shorten its range"}});
  const auto& [cause, remedy] = kWords[static_cast<std::size_t>(curve.flaw()->kind)];
  const double s = curve.flaw()->s;
  const bool is_zero = std::abs(s) < kShownShare * (curve.range().high - curve.range().low);
  return {at_pointer(pointer), Problem::Value,
          fmt::format("the curve {} at s = {:.6g}", cause, is_zero ? 0 : s), std::string(remedy)};
}

}  // namespace

template <glm::length_t Dimensions>
std::shared_ptr<const MadeCurve> make_curve(const CurveFields<Dimensions>& fields,
                                            const Constants& constants, const std::string& pointer,
                                            std::string_view field) {
  std::string recipe = recipe_of(fields, constants);
  if (fields.made && fields.made->recipe == recipe) return fields.made;
  const std::string place = child_pointer(pointer, fields.formulas ? field : "through");
  if (fields.formulas && !(fields.range.low < fields.range.high))
    throw InputError(at_pointer(pointer + "/range"), Problem::Value,
                     "the range is empty or runs backward", "put the smaller number first");
  std::vector<Vec3> points;
  for (const auto& point : fields.through) {
    points.emplace_back();
    for (int axis = 0; axis < Dimensions; ++axis) points.back()[axis] = point[axis];
  }
  SmoothCurve curve = fields.formulas ? curve_of_formulas(*fields.formulas, fields.range,
                                                          fields.closed, constants, place)
                                      : curve_through(std::move(points), fields.closed, place);
  if (curve.flaw()) throw flaw_error(curve, place);
  return std::make_shared<const MadeCurve>(MadeCurve{std::move(curve), std::move(recipe)});
}

template std::shared_ptr<const MadeCurve> make_curve(const CurveFields<2>&, const Constants&,
                                                     const std::string&, std::string_view);
template std::shared_ptr<const MadeCurve> make_curve(const CurveFields<3>&, const Constants&,
                                                     const std::string&, std::string_view);

}  // namespace carom
