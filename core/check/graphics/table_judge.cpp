#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/check/graphics/graphics.hpp"
#include "core/check/graphics/named_table.hpp"
#include "core/check/graphics/table_rules.hpp"

namespace carom {
namespace {

TableRules rules_named(std::string_view kind) {
  const std::vector<TableRules> all = table_rules();
  return *std::ranges::find(all, kind, &TableRules::name);
}

/// Another program's table, held against tables of Carom's.
class TableMatcher {
 public:
  TableMatcher(const TableRules& rules, const Scene& scene, const NamedTable& found)
      : rules_(rules), scene_(scene), found_(found) {}

  /// The first column in which a row differs from that of `expected`, by more than `rounding`
  /// explains.
  std::optional<std::string_view> mismatch(const NamedTable& expected, const std::string& key,
                                           double rounding) const {
    for (const std::string_view column : rules_.judged) {
      const std::optional<double> right = expected.number(expected.rows().at(key), column);
      const std::optional<double> given = found_.number(found_.rows().at(key), column);
      if (right &&
          !(given && std::abs(*given - *right) <= rules_.tolerance(scene_, column, *right) +
                                                      (column == "snapped" ? 0 : rounding)))
        return column;
    }
    return std::nullopt;
  }

  /// The first row that is like none of those tables'.
  std::optional<std::string> first_wrong(const std::vector<NamedTable>& tables,
                                         double rounding) const {
    for (const std::string& key : tables[0].order())
      if (std::ranges::all_of(tables, [&](const NamedTable& each) {
            return mismatch(each, key, rounding).has_value();
          }))
        return key;
    return std::nullopt;
  }

 private:
  const TableRules& rules_;
  const Scene& scene_;
  const NamedTable& found_;
};

std::string what_is_missing(const TableRules& rules, const NamedTable& right,
                            const NamedTable& found) {
  for (const std::string_view column : rules.judged)
    if (!found.has_column(column)) return fmt::format("the header has no column \"{}\"", column);
  for (const std::string& key : right.order())
    if (!found.rows().contains(key)) return fmt::format("there is no row for {}", key);
  return right.order().empty() ? fmt::format("the scene has no {}", rules.name) : "";
}

Finding judge_rows(const TableRules& rules, const Scene& start, const Scene& end,
                   const NamedTable& found) {
  std::vector<NamedTable> right;
  for (const std::string& text : rules.right_tables(end)) right.emplace_back(text, rules.keys);
  if (const std::string missing = what_is_missing(rules, right[0], found); !missing.empty())
    return finding_of(Verdict::Inconclusive, missing);
  const TableMatcher matcher(rules, end, found);
  const double rounding = found.rounding(rules.judged);
  const std::optional<std::string> key = matcher.first_wrong(right, rounding);
  if (!key && rounding > rules.tolerance(end, {}, 0) && matcher.first_wrong(right, 0))
    return finding_of(Verdict::Inconclusive,
                      "its numbers have too few digits; print six decimals or more");
  if (!key)
    return finding_of(Verdict::Pass,
                      fmt::format("{} of {}", counted(right[0].order().size(), "row"), rules.name));
  const std::string_view column = *matcher.mismatch(right[0], *key, rounding);
  const NamedTable::Row& row = found.rows().at(*key);
  Finding finding{
      Verdict::Differs,
      fmt::format("differs at {}: {} is wrong", *key, column),
      {{"expected", fmt::format("{:.6g}", *right[0].number(right[0].rows().at(*key), column))},
       {"found", fmt::format("{}   (line {})",
                             found.cell(row, column).empty() ? "nothing"
                                                             : printable(found.cell(row, column)),
                             row.line)}}};
  for (const TableRules::Mistake& mistake : rules.mistakes(start, end))
    if (finding.mistake.empty() &&
        !matcher.first_wrong({NamedTable(mistake.table, rules.keys)}, rounding))
      finding.details.push_back({"mistake", finding.mistake = mistake.name});
  return finding;
}

}  // namespace

std::string_view table_kind_of(std::string_view bytes) {
  constexpr std::size_t kHeaderBytes = 4096;
  const std::string text = plain_text(std::string(bytes.substr(0, kHeaderBytes)));
  for (TableRules rules : table_rules()) {
    rules.keys.push_back(rules.judged.front());
    if (NamedTable::has_headings(text, rules.keys)) return rules.name;
  }
  return {};
}

std::string right_table(std::string_view kind, const Scene& end) {
  return rules_named(kind).right_tables(end)[0];
}

Finding judge_table(std::string_view kind, const Scene& start, const Scene& end,
                    std::string bytes) {
  const TableRules rules = rules_named(kind);
  try {
    return judge_rows(rules, start, end, NamedTable(plain_text(std::move(bytes)), rules.keys));
  } catch (const InputError& error) {
    return finding_of(Verdict::Unreadable, error.what());
  }
}

}  // namespace carom
