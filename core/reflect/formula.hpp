#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

inline constexpr std::size_t kMaxFormulaLength = 2000;

struct NamedNumber {
  std::string name;
  double value = 0;
};
using Constants = std::vector<NamedNumber>;

/// Letters of any script, digits and _, with no digit first.
bool is_identifier(std::string_view name);

/// The names in a formula that are not of functions, once each. A name may have dots.
std::vector<std::string> names_in(std::string_view text);

/// The formula with one name as another. A name that ends in a dot stands for all that begin so.
std::string with_name_replaced(std::string_view text, const std::string& from,
                               const std::string& to);

/// A function's value at a point, with its first two derivatives.
struct Derivatives {
  double value = 0;
  double first = 0;
  double second = 0;
};

/// An arithmetic expression, compiled. It can do nothing but compute, and gives the same bits on
/// every machine. Copies share one program, which threads take turns at.
class Formula {
 public:
  /// Throws InputError, at `pointer`, if the text is not a formula of those variables and
  /// constants. A variable hides a constant of its name.
  Formula(const std::string& text, std::span<const std::string_view> variables,
          const std::string& pointer, const Constants& constants = {});

  /// With a value for each variable.
  double operator()(std::span<const double> values) const;
  /// For a formula of one variable. They are exact to rounding, and at a corner are those just
  /// after it.
  Derivatives with_derivatives(double variable) const;
  bool uses(std::size_t variable) const;

 private:
  struct Program;
  std::shared_ptr<Program> program_;
};

}  // namespace carom
