#include "core/lesson/units.hpp"

#include <algorithm>
#include <string>

#include "core/base/vec.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

struct NamedUnit {
  std::string_view names;  ///< between spaces; the first may take a prefix, if any may
  Unit unit;
  bool takes_prefix = false;
};

constexpr auto kUnits = std::to_array<NamedUnit>({
    {" m metre metres meter meters ", {1, {1}}, true},
    {" g gram grams ", {1e-3, {0, 1}}, true},
    {" s sec secs second seconds ", {1, {0, 0, 1}}, true},
    {" A ", {1, {0, 0, 0, 1}}, true},
    {" K ", {1, {0, 0, 0, 0, 1}}},
    {" rad radian radians ", {1, {0, 0, 0, 0, 0, 1}}, true},
    {" Hz hz ", {1, {0, 0, -1}}, true},
    {" N newton newtons ", {1, {1, 1, -2}}, true},
    {" J joule joules ", {1, {2, 1, -2}}, true},
    {" W watt watts ", {1, {2, 1, -3}}, true},
    {" Pa ", {1, {-1, 1, -2}}, true},
    {" C ", {1, {0, 0, 1, 1}}, true},
    {" V ", {1, {2, 1, -3, -1}}, true},
    {" T ", {1, {0, 1, -2, -1}}, true},
    {" eV ", {1.602176634e-19, {2, 1, -2}}, true},
    {" L l ", {1e-3, {3}}, true},
    {" Kg KG kilogram kilograms ", {1, {0, 1}}},
    {" min minute minutes ", {60, {0, 0, 1}}},
    {" h hr hour hours ", {3600, {0, 0, 1}}},
    {" day days ", {86'400, {0, 0, 1}}},
    {" in inch inches ", {0.0254, {1}}},
    {" ft foot feet ", {0.3048, {1}}},
    {" mph ", {0.44704, {1, 0, -1}}},
    {" ° deg degree degrees ", {kDegree, {0, 0, 0, 0, 0, 1}}},
    {" rev revs turn turns ", {2 * kPi, {0, 0, 0, 0, 0, 1}}},
    {" rpm ", {2 * kPi / 60, {0, 0, -1, 0, 0, 1}}},
    {" % percent ", {0.01}},
});

constexpr std::string_view kPrefixes = "pnumcdkMG";
constexpr std::array kPrefixSizes{1e-12, 1e-9, 1e-6, 1e-3, 1e-2, 1e-1, 1e3, 1e6, 1e9};

void multiply(Unit& product, const Unit& factor, int power) {
  for (int i = 0; i < std::abs(power); ++i)
    product.size *= power > 0 ? factor.size : 1 / factor.size;
  for (std::size_t i = 0; i < product.dimension.size(); ++i)
    product.dimension[i] += power * factor.dimension[i];
}

std::optional<Unit> unit_called(std::string_view symbol) {
  if (symbol.empty()) return std::nullopt;
  for (const NamedUnit& each : kUnits)
    if (each.names.find(" " + std::string(symbol) + " ") != std::string_view::npos)
      return each.unit;
  const std::size_t prefix = kPrefixes.find(symbol[0]);
  for (const NamedUnit& each : kUnits)
    if (each.takes_prefix && prefix != std::string_view::npos &&
        each.names.starts_with(" " + std::string(symbol.substr(1)) + " "))
      return Unit{kPrefixSizes[prefix] * each.unit.size, each.unit.dimension};
  return std::nullopt;
}

/// One symbol, or two that were run together, as in Nm. The power is of the last.
bool multiply_by_word(Unit& product, std::string_view word, int sign, int power) {
  for (std::size_t split = 0; split < word.size(); ++split) {
    const std::optional<Unit> first = split == 0 ? Unit() : unit_called(word.substr(0, split));
    const std::optional<Unit> last = unit_called(word.substr(split));
    if (!first || !last) continue;
    multiply(product, *first, sign);
    multiply(product, *last, sign * power);
    return true;
  }
  return false;
}

/// Takes "^2", "^(-2)" or "2" from the front of the text.
std::optional<int> take_power(std::string_view& text) {
  constexpr double kHighestPower = 9;
  const bool is_bracketed = text.starts_with("^(");
  const std::size_t first = is_bracketed ? 2 : text.starts_with('^') ? 1 : 0;
  const std::size_t end = std::min(text.find_first_not_of("-0123456789", first), text.size());
  if (end == 0) return 1;
  const std::optional<double> power = parse_number(text.substr(first, end - first));
  text.remove_prefix(end);
  return power && std::abs(*power) <= kHighestPower ? std::optional(static_cast<int>(*power))
                                                    : std::nullopt;
}

}  // namespace

std::optional<Unit> parse_unit(std::string_view text) {
  Unit product;
  int sign = 1;
  if (trimmed(text).starts_with("1/")) text = trimmed(text).substr(1);
  while (!text.empty()) {
    if (std::string_view(" *./()").find(text[0]) != std::string_view::npos) {
      if (text[0] == '/') sign = -1;
      text.remove_prefix(1);
      continue;
    }
    const std::string_view word = text.substr(0, text.find_first_of(" *./()^-0123456789"));
    text.remove_prefix(word.size());
    const std::optional<int> power = take_power(text);
    if (!power || !multiply_by_word(product, word, sign, *power)) return std::nullopt;
  }
  return product;
}

}  // namespace carom
