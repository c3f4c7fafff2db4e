#include "core/lesson/tex.hpp"

#include <algorithm>

#include "core/base/words.hpp"

namespace carom {
namespace {

/// Each command, and after its colon what it shows. An underscore there is a space, and # is its
/// argument.
constexpr std::string_view kCommands =
    " alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ vartheta:θ iota:ι "
    "kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ varrho:ρ sigma:σ tau:τ upsilon:υ phi:φ varphi:φ "
    "chi:χ psi:ψ omega:ω "
    "Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω ell:ℓ hbar:ħ "
    "partial:∂ nabla:grad_ infty:∞ prime:′ circ:° degree:° "
    "times:_×_ cdot:· div:_÷_ pm:± mp:−/+ ast:* star:* approx:_≈_ simeq:_≈_ sim:_~_ equiv:_=_ "
    "propto:_~_ ne:_≠_ neq:_≠_ le:_≤_ leq:_≤_ ge:_≥_ geq:_≥_ lt:_<_ gt:_>_ ll:_<<_ gg:_>>_ in:_in_ "
    "perp:_perp_ parallel:|| mid:| vert:| lvert:| rvert:| Vert:|| lVert:|| rVert:|| |:|| langle:‹ "
    "rangle:› lfloor:floor( rfloor:) lceil:ceil( rceil:) angle:angle_ "
    "to:_→_ rightarrow:_→_ leftarrow:_←_ leftrightarrow:_↔_ Rightarrow:_→_ Leftrightarrow:_↔_ "
    "implies:_→_ iff:_↔_ uparrow:↑ downarrow:↓ therefore:so_ "
    "sum:∑ prod:∏ int:∫ iint:∫∫ oint:∫ dots:… ldots:… cdots:… vdots:… ddots:… "
    "sin:_sin_ cos:_cos_ tan:_tan_ cot:_cot_ sec:_sec_ csc:_csc_ arcsin:_arcsin_ arccos:_arccos_ "
    "arctan:_arctan_ sinh:_sinh_ cosh:_cosh_ tanh:_tanh_ exp:_exp_ ln:_ln_ log:_log_ min:_min_ "
    "max:_max_ lim:_lim_ det:_det_ bmod:_mod_ "
    "left: right: big: Big: bigg: Bigg: bigl: bigr: Bigl: Bigr: displaystyle: textstyle: limits: "
    "rm: bf: !: ,:_ ;:_ ::_ quad:_ qquad:_ \\:;_ %:% {:{ }:} &:& "
    "text:# textrm:# textbf:# textit:# mathrm:# mathbf:# mathit:# mathsf:# mathcal:# mathbb:# "
    "boldsymbol:# operatorname:_#_ boxed:# underline:# underbrace:# overbrace:# "
    "vec:# overrightarrow:# hat:#^ widehat:#^ tilde:#~ bar:#¯ overline:#¯ dot:#′ ddot:#″ ";
constexpr std::string_view kEnvironments = " matrix pmatrix bmatrix vmatrix cases aligned ";

std::optional<std::string> shown_by(std::string_view command) {
  const std::size_t at = kCommands.find(" " + std::string(command) + ":");
  if (at == std::string_view::npos || command.empty()) return std::nullopt;
  const std::size_t first = at + command.size() + 2;
  std::string shown(kCommands.substr(first, kCommands.find(' ', first) - first));
  std::ranges::replace(shown, '_', ' ');
  return shown;
}

/// With one space wherever there were several, and none inside a bracket or at either end.
std::string tidied(std::string_view text) {
  std::string tidy;
  for (const char letter : trimmed(text)) {
    if (letter == ' ' && (tidy.ends_with(' ') || tidy.ends_with('('))) continue;
    if (letter == ')' && tidy.ends_with(' ')) tidy.pop_back();
    tidy += letter;
  }
  return tidy;
}

/// In brackets, unless it is one symbol or one number.
std::string as_operand(const std::string& text) {
  const bool is_simple =
      code_points(text).size() == 1 || text.find_first_not_of("0123456789.,") == std::string::npos;
  return is_simple ? text : "(" + text + ")";
}

bool is_sum_or_ratio(const std::string& text) {
  return text.find_first_of("+/") != std::string::npos || text.find("−") != std::string::npos;
}

/// In the raised or lowered letters that the window's font has, or else after its sign.
std::string as_script(const std::string& text, char sign) {
  constexpr std::u32string_view kPlain = U"0123456789+−()°′";
  const std::u32string_view moved = sign == '^' ? U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾°′" : U"₀₁₂₃₄₅₆₇₈₉₊₋₍₎°′";
  std::string script;
  for (const char32_t code : code_points(text)) {
    if (kPlain.find(code) == std::u32string_view::npos)
      return sign + (sign == '_' && !is_sum_or_ratio(text) ? text + " " : as_operand(text));
    append_utf8(script, moved[kPlain.find(code)]);
  }
  return script;
}

// NOLINTBEGIN(misc-no-recursion): the length of the TeX bounds the depth
class TexReader {
 public:
  explicit TexReader(std::string_view tex) : rest_(tex) {}

  PlainMath read() {
    std::string text;
    while (!rest_.empty()) text += until('}');
    return {tidied(text), refused_};
  }

 private:
  /// Takes the closing character too.
  std::string until(char closing) {
    std::string text;
    while (!rest_.empty() && rest_[0] != closing) text += item();
    take(1);
    return text;
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string argument() {
    while (rest_.starts_with(' ')) take(1);
    return rest_.empty() ? "" : tidied(item());
  }

  std::string item() {
    std::size_t length = 1;
    while (length < rest_.size() && (static_cast<unsigned char>(rest_[length]) & 0xC0U) == 0x80U)
      ++length;
    const std::string_view first = take(length);
    if (first == "{") return until('}');
    if (first == "\\") return command();
    if (first == "^" || first == "_") return as_script(argument(), first[0]);
    if (first == "-") return "−";
    if (first == "&" || first == "~" || first == "\n") return " ";
    return std::string(first);
  }

  std::string fraction() {
    const std::string over = argument();
    const std::string under = argument();
    const bool has_factor =
        !trimmed(rest_).empty() &&
        std::string_view("=+-}),.&").find(trimmed(rest_)[0]) == std::string_view::npos;
    const std::string ratio =
        (is_sum_or_ratio(over) ? as_operand(over) : over) + "/" + as_operand(under);
    if (ratio == "1/2") return "½";
    return has_factor ? "(" + ratio + ")" : ratio;
  }

  std::string environment(std::string_view command) {
    const std::string name = argument();
    if (kEnvironments.find(" " + name + " ") == std::string_view::npos)
      refuse(std::string(command) + "{" + name + "}");
    return command == "begin" ? "(" : ")";
  }

  std::string command() {
    const std::size_t letters =
        rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const std::string_view name = take(std::max<std::size_t>(letters, 1));
    if (name == " " || name == "_") return std::string(name);
    if (name == "frac" || name == "dfrac" || name == "tfrac") return fraction();
    if (name == "begin" || name == "end") return environment(name);
    if (name == "sqrt") {
      const std::string degree =
          rest_.starts_with('[') ? (take(1), as_script(until(']'), '^')) : "";
      return degree + "√" + as_operand(argument());
    }
    if ((name == "left" || name == "right") && rest_.starts_with('.')) take(1);
    std::optional<std::string> shown = shown_by(name);
    if (!shown) return refuse(name);
    if (const std::size_t slot = shown->find('#'); slot != std::string::npos)
      shown->replace(slot, 1, rest_.starts_with('{') ? item() : argument());
    return *shown;
  }

  std::string refuse(std::string_view name) {
    if (!refused_) refused_ = "\\" + std::string(name);
    return "";
  }

  std::string_view rest_;
  std::optional<std::string> refused_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

PlainMath plain_math(std::string_view tex) {
  return TexReader(tex).read();
}

}  // namespace carom
