#include "core/reflect/formula_functions.hpp"

#include <muParser.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

#include "core/base/math.hpp"
#include "core/base/vec.hpp"

namespace carom {
namespace {

/// Small whole powers are most of those in formulas, and squaring is far quicker.
double power(double base, double exponent) {
  constexpr double kLargestSquared = 16;
  if (!(std::abs(exponent) <= kLargestSquared) || exponent != std::floor(exponent))
    return math::pow(base, exponent);
  double product = 1;
  for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits >>= 1U, base *= base)
    if ((bits & 1U) != 0) product *= base;
  return exponent < 0 ? 1 / product : product;
}

/// Below this, a difference of exponentials would lose its digits, and two terms of a series do.
constexpr double kSmallArgument = 1e-4;

double hyperbolic_sine(double x) {
  return std::abs(x) < kSmallArgument ? x + x * x * x / 6 : (math::exp(x) - math::exp(-x)) / 2;
}

double hyperbolic_tangent(double x) {
  return std::abs(x) < kSmallArgument ? x - x * x * x / 3 : 1 - 2 / (math::exp(2 * x) + 1);
}

double truth(bool holds) {
  return holds ? 1 : 0;
}

double hyperbolic_cosine(double x) {
  return (math::exp(x) + math::exp(-x)) / 2;
}

double least_of(const double* values, int count) {
  return *std::min_element(values, values + count);
}
double greatest_of(const double* values, int count) {
  return *std::max_element(values, values + count);
}

/// The chain rule, for a function with a value and its first two slopes.
Derivatives chained(const Derivatives& x, double value, const Vec2& slopes) {
  if (x.first == 0 && x.second == 0) return {value};
  return {value, slopes.x * x.first, slopes.y * squared(x.first) + slopes.x * x.second};
}

Derivatives sum_of(const Derivatives& a, const Derivatives& b, double factor = 1) {
  return {a.value + factor * b.value, a.first + factor * b.first, a.second + factor * b.second};
}

Derivatives product_of(const Derivatives& a, const Derivatives& b) {
  return {a.value * b.value, a.first * b.value + a.value * b.first,
          a.second * b.value + 2 * a.first * b.first + a.value * b.second};
}

Derivatives quotient_of(const Derivatives& a, const Derivatives& b) {
  const double value = a.value / b.value;
  const double first = (a.first - value * b.first) / b.value;
  return {value, first, (a.second - 2 * first * b.first - value * b.second) / b.value};
}

Vec2 slopes_of_log(double x) {
  return {1 / x, -1 / (x * x)};
}
Vec2 slopes_of_root(double root) {
  return {0.5 / root, -0.25 / (root * root * root)};
}
Vec2 slopes_of_arcsine(double x) {
  return Vec2(1, x / (1 - x * x)) / std::sqrt(1 - x * x);
}

Derivatives power_of(const Derivatives& base, const Derivatives& exponent) {
  const double value = power(base.value, exponent.value);
  if (exponent.first != 0 || exponent.second != 0)
    return chained(
        product_of(exponent, chained(base, math::log(base.value), slopes_of_log(base.value))),
        value, Vec2(value));
  const double n = exponent.value;
  const auto term = [&](double factor, double less) {
    return factor == 0 ? 0 : factor * power(base.value, n - less);
  };
  return chained(base, value, {term(n, 1), term(n * (n - 1), 2)});
}

Derivatives squares_of(const Derivatives& a, const Derivatives& b) {
  return sum_of(product_of(a, a), product_of(b, b));
}

Derivatives angle_of(const Derivatives& y, const Derivatives& x) {
  const Derivatives rate =
      quotient_of({x.value * y.first - y.value * x.first, x.value * y.second - y.value * x.second},
                  squares_of(x, y));
  return {math::atan2(y.value, x.value), rate.value, rate.first};
}

/// Where two are equal, the one that is about to be less is the lesser.
bool is_less(const Derivatives& a, const Derivatives& b) {
  return std::tie(a.value, a.first, a.second) < std::tie(b.value, b.first, b.second);
}

struct UnaryFunction {
  const char* name;
  double (*value)(double x);
  /// Of its value y at x; none if it is flat between its jumps.
  Vec2 (*slopes)(double x, double y) = nullptr;
};

struct BinaryFunction {
  const char* name;
  int precedence;  ///< 0 unless it is an operator
  double (*value)(double a, double b);
  Derivatives (*derivatives)(const Derivatives& a, const Derivatives& b) = nullptr;
};

double magnitude(double x) {
  return std::abs(x);
}

constexpr auto kUnaryFunctions = std::to_array<UnaryFunction>({
    {"-", [](double x) { return -x; }, [](double /*x*/, double /*y*/) { return Vec2(-1, 0); }},
    {"+", [](double x) { return x; }, [](double /*x*/, double /*y*/) { return Vec2(1, 0); }},
    {"sin", math::sin, [](double x, double y) { return Vec2(math::cos(x), -y); }},
    {"cos", math::cos, [](double x, double y) { return Vec2(-math::sin(x), -y); }},
    {"tan", math::tan, [](double /*x*/, double y) { return (1 + y * y) * Vec2(1, 2 * y); }},
    {"asin", math::asin, [](double x, double /*y*/) { return slopes_of_arcsine(x); }},
    {"acos", math::acos, [](double x, double /*y*/) { return -slopes_of_arcsine(x); }},
    {"atan", math::atan,
     [](double x, double /*y*/) { return Vec2(1, -2 * x / (1 + x * x)) / (1 + x * x); }},
    {"exp", math::exp, [](double /*x*/, double y) { return Vec2(y); }},
    {"ln", math::log, [](double x, double /*y*/) { return slopes_of_log(x); }},
    {"log", math::log, [](double x, double /*y*/) { return slopes_of_log(x); }},
    {"log10", math::log10,
     [](double x, double /*y*/) { return slopes_of_log(x) / std::numbers::ln10; }},
    {"log2", [](double x) { return math::log(x) / std::numbers::ln2; },
     [](double x, double /*y*/) { return slopes_of_log(x) / std::numbers::ln2; }},
    {"cbrt", math::cbrt, [](double x, double y) { return y / (3 * x) * Vec2(1, -2 / (3 * x)); }},
    {"sinh", hyperbolic_sine, [](double x, double y) { return Vec2(hyperbolic_cosine(x), y); }},
    {"cosh", hyperbolic_cosine, [](double x, double y) { return Vec2(hyperbolic_sine(x), y); }},
    {"tanh", hyperbolic_tangent,
     [](double /*x*/, double y) { return (1 - y * y) * Vec2(1, -2 * y); }},
    {"sqrt", [](double x) { return std::sqrt(x); },
     [](double /*x*/, double y) { return slopes_of_root(y); }},
    {"abs", magnitude},
    {"sign", [](double x) { return glm::sign(x); }},
    {"floor", [](double x) { return std::floor(x); }},
    {"ceil", [](double x) { return std::ceil(x); }},
    {"round", [](double x) { return std::round(x); }},
});

constexpr auto kBinaryFunctions = std::to_array<BinaryFunction>({
    {"||", mu::prLOR, [](double a, double b) { return truth(a != 0 || b != 0); }},
    {"&&", mu::prLAND, [](double a, double b) { return truth(a != 0 && b != 0); }},
    {"<", mu::prCMP, [](double a, double b) { return truth(a < b); }},
    {">", mu::prCMP, [](double a, double b) { return truth(a > b); }},
    {"<=", mu::prCMP, [](double a, double b) { return truth(a <= b); }},
    {">=", mu::prCMP, [](double a, double b) { return truth(a >= b); }},
    {"==", mu::prCMP, [](double a, double b) { return truth(a == b); }},
    {"!=", mu::prCMP, [](double a, double b) { return truth(a != b); }},
    {"+", mu::prADD_SUB, [](double a, double b) { return a + b; },
     [](const Derivatives& a, const Derivatives& b) { return sum_of(a, b); }},
    {"-", mu::prADD_SUB, [](double a, double b) { return a - b; },
     [](const Derivatives& a, const Derivatives& b) { return sum_of(a, b, -1); }},
    {"*", mu::prMUL_DIV, [](double a, double b) { return a * b; }, product_of},
    {"/", mu::prMUL_DIV, [](double a, double b) { return a / b; }, quotient_of},
    {"^", mu::prPOW, power, power_of},
    {"pow", 0, power, power_of},
    {"atan2", 0, math::atan2, angle_of},
    {"hypot", 0, math::hypot,
     [](const Derivatives& a, const Derivatives& b) {
       const double root = math::hypot(a.value, b.value);
       return chained(squares_of(a, b), root, slopes_of_root(root));
     }},
    {"mod", 0, [](double a, double b) { return a - b * std::floor(a / b); },
     [](const Derivatives& a, const Derivatives& b) {
       return sum_of(a, b, -std::floor(a.value / b.value));
     }},
});

}  // namespace

// The parser's own would assign, use the system's pow, and fold constants in another order.
void define_functions(mu::Parser& parser) {
  parser.EnableBuiltInOprt(false);
  parser.ClearFun();
  for (const auto& [name, precedence, value, derivatives] : kBinaryFunctions)
    precedence == 0 ? parser.DefineFun(name, value)
                    : parser.DefineOprt(name, value, precedence,
                                        precedence == mu::prPOW ? mu::oaRIGHT : mu::oaLEFT, true);
  for (const auto& [name, value, slopes] : kUnaryFunctions)
    is_identifier(name) ? parser.DefineFun(name, value) : parser.DefineInfixOprt(name, value);
  parser.DefineFun("min", least_of);
  parser.DefineFun("max", greatest_of);
}

Derivatives differentiate_call(void (*function)(), std::span<const Derivatives> arguments) {
  const auto is = [&](auto* other) { return function == reinterpret_cast<void (*)()>(other); };
  const Derivatives& x = arguments[0];
  if (is(least_of)) return *std::ranges::min_element(arguments, is_less);
  if (is(greatest_of)) return *std::ranges::max_element(arguments, is_less);
  if (is(magnitude)) return std::max(x, sum_of({}, x, -1), is_less);
  if (arguments.size() == 2) {
    const std::span functions(kBinaryFunctions);
    const auto own = std::ranges::find_if(functions, is, &BinaryFunction::value);
    assert(own != functions.end());
    return own->derivatives != nullptr ? own->derivatives(x, arguments[1])
                                       : Derivatives{own->value(x.value, arguments[1].value)};
  }
  const std::span functions(kUnaryFunctions);
  const auto own = std::ranges::find_if(functions, is, &UnaryFunction::value);
  assert(own != functions.end());
  const double value = own->value(x.value);
  return chained(x, value, own->slopes != nullptr ? own->slopes(x.value, value) : Vec2(0));
}

}  // namespace carom
