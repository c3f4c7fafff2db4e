#include "core/reflect/formula.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/base/diagnostic.hpp"
#include "core/base/math.hpp"
#include "core/base/vec.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

using Unary = double (*)(double);
using Binary = double (*)(double, double);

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

// The parser's own would assign, use the system's pow, and fold constants in another order.
void define_operators(mu::Parser& parser) {
  parser.EnableBuiltInOprt(false);
  const auto define = [&](const char* name, int precedence, Binary operation) {
    parser.DefineOprt(name, operation, precedence,
                      precedence == mu::prPOW ? mu::oaRIGHT : mu::oaLEFT, true);
  };
  define("||", mu::prLOR, [](double a, double b) { return truth(a != 0 || b != 0); });
  define("&&", mu::prLAND, [](double a, double b) { return truth(a != 0 && b != 0); });
  define("<", mu::prCMP, [](double a, double b) { return truth(a < b); });
  define(">", mu::prCMP, [](double a, double b) { return truth(a > b); });
  define("<=", mu::prCMP, [](double a, double b) { return truth(a <= b); });
  define(">=", mu::prCMP, [](double a, double b) { return truth(a >= b); });
  define("==", mu::prCMP, [](double a, double b) { return truth(a == b); });
  define("!=", mu::prCMP, [](double a, double b) { return truth(a != b); });
  define("+", mu::prADD_SUB, [](double a, double b) { return a + b; });
  define("-", mu::prADD_SUB, [](double a, double b) { return a - b; });
  define("*", mu::prMUL_DIV, [](double a, double b) { return a * b; });
  define("/", mu::prMUL_DIV, [](double a, double b) { return a / b; });
  define("^", mu::prPOW, power);
}

void define_functions(mu::Parser& parser) {
  parser.ClearFun();
  for (const auto& [name, function] : std::initializer_list<std::pair<const char*, Unary>>{
           {"sin", math::sin},
           {"cos", math::cos},
           {"tan", math::tan},
           {"asin", math::asin},
           {"acos", math::acos},
           {"atan", math::atan},
           {"exp", math::exp},
           {"ln", math::log},
           {"log", math::log},
           {"log10", math::log10},
           {"cbrt", math::cbrt},
           {"sinh", hyperbolic_sine},
           {"tanh", hyperbolic_tangent},
           {"cosh", [](double x) { return (math::exp(x) + math::exp(-x)) / 2; }},
           {"log2", [](double x) { return math::log(x) / std::numbers::ln2; }},
           {"sqrt", [](double x) { return std::sqrt(x); }},
           {"abs", [](double x) { return std::abs(x); }},
           {"sign", [](double x) { return glm::sign(x); }},
           {"floor", [](double x) { return std::floor(x); }},
           {"ceil", [](double x) { return std::ceil(x); }},
           {"round", [](double x) { return std::round(x); }}})
    parser.DefineFun(name, function);
  for (const auto& [name, function] : std::initializer_list<std::pair<const char*, Binary>>{
           {"atan2", math::atan2},
           {"hypot", math::hypot},
           {"pow", power},
           {"mod", [](double a, double b) { return a - b * std::floor(a / b); }}})
    parser.DefineFun(name, function);
  parser.DefineFun(
      "min",
      +[](const double* values, int count) { return *std::min_element(values, values + count); });
  parser.DefineFun(
      "max",
      +[](const double* values, int count) { return *std::max_element(values, values + count); });
}

/// Every byte of a character beyond ASCII counts, since the parser reads bytes. Only letters can be
/// given as names, so a word with any other such character means nothing.
const std::string& name_bytes() {
  static const std::string bytes = [] {
    std::string all = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    for (int byte = 0x80; byte <= 0xFF; ++byte) all += static_cast<char>(byte);
    return all;
  }();
  return bytes;
}

bool begins_a_number(char first) {
  return first == '.' || (first >= '0' && first <= '9');
}

/// The letters, digits and dots that a text begins with.
std::string leading_word(const std::string& text) {
  return text.substr(0, text.find_first_not_of(name_bytes()));
}

/// As parts of the text.
std::vector<std::string_view> name_tokens(std::string_view text) {
  std::vector<std::string_view> names;
  for (std::size_t at = text.find_first_of(name_bytes()); at < text.size();
       at = text.find_first_of(name_bytes(), at)) {
    const std::string_view word = text.substr(at, text.find_first_not_of(name_bytes(), at) - at);
    at += word.size();
    if (!begins_a_number(word[0]) && !trimmed(text.substr(at)).starts_with('('))
      names.push_back(word);
  }
  return names;
}

Diagnostic problem_of(const mu::ParserError& error, const mu::Parser& parser) {
  const std::string word = leading_word(error.GetToken());
  if (error.GetCode() != mu::ecUNASSIGNABLE_TOKEN || word.empty())
    return {{},
            Problem::Syntax,
            "is not a formula: " + printable(lower_case(trimmed(error.GetMsg())), 120),
            "write one such as -2*sin(x)"};
  std::vector<std::string_view> known;
  for (const auto& [name, place] : parser.GetVar()) known.push_back(name);
  for (const auto& [name, value] : parser.GetConst()) known.push_back(name);
  constexpr std::size_t kMostListed = 14;
  const std::string listed =
      known.size() <= kMostListed ? "it may use " + list_alternatives(known) : "";
  for (const auto& [name, function] : parser.GetFunDef()) known.push_back(name);
  return {{},
          Problem::Unknown,
          fmt::format("the formula uses \"{}\", which means nothing here", printable(word)),
          listed.empty() ? nearest_name_hint(word, known) : listed};
}

}  // namespace

bool is_identifier(std::string_view name) {
  return !name.empty() && !begins_a_number(name[0]) &&
         std::ranges::all_of(code_points(name),
                             [](char32_t code) { return code == '_' || is_alphanumeric(code); });
}

std::vector<std::string> names_in(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string_view name : name_tokens(text.substr(0, kMaxFormulaLength)))
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
  return names;
}

std::string with_name_replaced(std::string_view text, const std::string& from,
                               const std::string& to) {
  std::string renamed;
  const char* rest = text.data();
  for (const std::string_view name : name_tokens(text))
    if (from.ends_with('.') ? name.starts_with(from) : name == from)
      renamed.append(std::exchange(rest, name.data() + from.size()), name.data()).append(to);
  return renamed.append(rest, text.data() + text.size());
}

struct Formula::Program {
  std::mutex turn;
  mu::Parser parser;
  std::vector<double> values;
  std::vector<bool> is_used;

  /// Throws the parser's errors.
  void compile(const std::string& text, std::span<const std::string_view> variables,
               const Constants& constants) {
    parser.DefineNameChars(name_bytes().c_str());
    values.resize(variables.size());
    define_operators(parser);
    define_functions(parser);
    parser.ClearConst();
    parser.DefineConst("pi", kPi);
    parser.DefineConst("deg", kDegree);
    for (const auto& [name, value] : constants)
      if (std::ranges::count(variables, name) == 0) parser.DefineConst(name, value);
    for (std::size_t i = 0; i < variables.size(); ++i)
      parser.DefineVar(std::string(variables[i]), &values[i]);
    parser.SetExpr(text);
    parser.Eval();
    const mu::varmap_type used = parser.GetUsedVar();
    for (const std::string_view name : variables)
      is_used.push_back(used.contains(std::string(name)));
    parser.Eval();
  }
};

Formula::Formula(const std::string& text, std::span<const std::string_view> variables,
                 const std::string& pointer, const Constants& constants)
    : program_(std::make_shared<Program>()) {
  if (text.size() > kMaxFormulaLength)
    throw InputError(at_pointer(pointer), Problem::Limit,
                     fmt::format("the formula is longer than the limit of {} characters",
                                 with_commas(kMaxFormulaLength)),
                     "shorten it");
  try {
    program_->compile(text, variables, constants);
  } catch (const mu::ParserError& error) {
    throw InputError(problem_of(error, program_->parser).at(at_pointer(pointer)));
  }
  if (program_->parser.GetNumResults() != 1)
    throw InputError(at_pointer(pointer), Problem::Syntax,
                     "the formula has a comma outside any function", "decimals take a point");
}

double Formula::operator()(std::span<const double> values) const {
  const std::lock_guard lock(program_->turn);
  std::ranges::copy(values, program_->values.begin());
  return program_->parser.Eval();
}

bool Formula::uses(std::size_t variable) const {
  return program_->is_used[variable];
}

}  // namespace carom
