#include "core/reflect/formula.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/base/diagnostic.hpp"
#include "core/base/vec.hpp"
#include "core/base/words.hpp"
#include "core/reflect/formula_functions.hpp"

namespace carom {
namespace {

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

// The parser's program is run again, on values that carry their derivatives.
Derivatives Formula::with_derivatives(double variable) const {
  std::vector<Derivatives> stack;
  stack.reserve(program_->parser.GetByteCode().GetMaxStackSize());
  for (const mu::SToken* token = program_->parser.GetByteCode().GetBase(); token->Cmd != mu::cmEND;
       ++token) {
    if (token->Cmd == mu::cmVAL) {
      stack.push_back({token->Val.data2});
    } else if (token->Cmd == mu::cmVAR) {
      stack.push_back({variable, 1});
    } else if (token->Cmd == mu::cmFUNC) {
      const auto count = static_cast<std::size_t>(std::abs(token->Fun.argc));
      stack[stack.size() - count] =
          differentiate_call(token->Fun.cb._pRawFun, std::span(stack).last(count));
      stack.resize(stack.size() - count + 1);
    } else if (token->Cmd == mu::cmIF) {
      if (stack.back().value == 0) token += token->Oprt.offset;
      stack.pop_back();
    } else if (token->Cmd == mu::cmELSE) {
      token += token->Oprt.offset;
    }
  }
  return stack.back();
}

bool Formula::uses(std::size_t variable) const {
  return program_->is_used[variable];
}

}  // namespace carom
