#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace carom {

inline constexpr std::size_t kMaxFormulaLength = 2000;

/// An arithmetic expression, compiled. It can do nothing but compute, and gives the same bits on
/// every machine. Copies share one program, which threads take turns at.
class Formula {
 public:
  /// Throws InputError, at `pointer`, if the text is not a formula of those variables.
  Formula(const std::string& text, std::span<const std::string_view> variables,
          const std::string& pointer);

  /// With a value for each variable.
  double operator()(std::span<const double> values) const;
  bool uses(std::size_t variable) const;

 private:
  struct Program;
  std::shared_ptr<Program> program_;
};

}  // namespace carom
