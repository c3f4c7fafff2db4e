#include "core/check/grading/roster.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/check/grading/marks.hpp"
#include "core/export/markup.hpp"
#include "core/export/tables.hpp"

namespace carom {
namespace {

constexpr std::string_view kParticipant = "Participant ";
constexpr auto kIdentifyingHeadings = std::to_array<std::string_view>(
    {"ID", "SIS User ID", "SIS Login ID", "ID number", "Username", "Email address", "Email"});

/// Downloads drop or change the punctuation in a name.
std::string alias_of(std::string_view name) {
  std::string alias = file_safe(name);
  std::erase(alias, '-');
  return alias;
}

/// The assignment that a heading is for: Canvas's "Lab 1 (4021)" or Moodle's "Assignment: Lab 1
/// (Real)".
std::optional<std::string_view> assignment_in(std::string_view heading) {
  const std::size_t bracket = heading.rfind(" (");
  if (bracket == std::string_view::npos || !heading.ends_with(')')) return std::nullopt;
  const std::string_view inside = heading.substr(bracket + 2, heading.size() - bracket - 3);
  const std::string_view name = heading.substr(0, bracket);
  if (parse_number(inside)) return name;
  if (inside != "Real" || name.ends_with(" total")) return std::nullopt;
  return name.starts_with("Assignment: ") ? trimmed(name.substr(name.find(' '))) : name;
}

}  // namespace

Roster::Roster(std::string bytes, const std::string& column, const std::string& title)
    : bytes_(std::move(bytes)) {
  if (bytes_.starts_with("\xFF\xFE") || bytes_.starts_with("\xFE\xFF")) bytes_ = plain_text(bytes_);
  const std::vector<Record> records = records_of(std::string_view(bytes_).substr(
      bytes_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  if (!records.empty()) read_heading(records[0]);
  if (headings_.empty())
    throw InputError(at_line(1), Problem::Syntax,
                     "this is not the header of a gradebook from Canvas or Moodle",
                     "export one as CSV, in English, or download Moodle's grading worksheet");
  choose_column(column, title);
  for (const Record& record : std::span(records).subspan(1))
    if (!trimmed(record.text).empty()) read_row(record);
}

void Roster::read_heading(const Record& record) {
  for (const char delimiter : {',', ';', '\t'}) {
    delimiter_ = delimiter;
    headings_ = cells_of(record.text, delimiter);
    if (column_named("Identifier") ||
        std::ranges::any_of(kIdentifyingHeadings,
                            [&](std::string_view name) { return column_named(name).has_value(); }))
      return;
  }
  headings_.clear();
}

void Roster::choose_column(const std::string& column, const std::string& title) {
  std::vector<std::string_view> offered;
  std::vector<std::size_t> named;
  const std::string& wanted = column.empty() ? title : column;
  for (std::size_t i = 0; i < headings_.size(); ++i) {
    const std::optional<std::string_view> name =
        headings_[i] == "Grade" ? headings_[i] : assignment_in(headings_[i]);
    if (name) marks_column_ = i;
    if (name) offered.emplace_back(headings_[i]);
    if (name && (same_word(headings_[i], wanted) || same_word(*name, wanted))) named.push_back(i);
  }
  if (named.size() == 1) marks_column_ = named[0];
  if (named.size() == 1 || (column.empty() && offered.size() == 1)) return;
  throw InputError(at_line(1), Problem::Unknown,
                   column.empty() ? "it is not clear which column the marks go in"
                                  : fmt::format("no one column is named \"{}\"", printable(column)),
                   offered.empty()
                       ? "make the assignment there, and export again"
                       : "give --column with " + printable(list_alternatives(offered), 1000));
}

// Canvas has rows under its header that are no student's, with no ID.
void Roster::read_row(const Record& record) {
  Student student;
  split_cells(record.text, delimiter_, student.cells);
  const auto own = [&](std::string_view heading) { return cell(student.cells, heading); };
  if (bare_cell(student.cells[0]) == "Points Possible")
    points_possible_ = own(headings_[marks_column_]);
  if (column_named("ID") && own("ID").empty()) return;
  if (student.cells.size() <= marks_column_)
    throw InputError(at_line(record.line), Problem::Syntax,
                     fmt::format("there are {} cells under a header of {}", student.cells.size(),
                                 headings_.size()));
  const std::string first = own("FirstName") + own("First name");
  const std::string last = own("LastName") + own("Last name") + own("Surname");
  student.name = trimmed(own("Student") + own("Full name") + first + " " + last);
  if (student.name.empty()) student.name = own("Identifier");
  const std::size_t comma = std::min(student.name.find(','), student.name.size());
  student.aliases = {alias_of(student.name), alias_of(last + first),
                     alias_of(student.name.substr(comma) + student.name.substr(0, comma))};
  for (const std::string_view heading : kIdentifyingHeadings) {
    const std::string text = own(heading);
    student.aliases.insert(student.aliases.end(),
                           {alias_of(text), alias_of(text.substr(0, text.find('@')))});
  }
  std::erase(student.aliases, "");
  students_.push_back(std::move(student));
}

std::optional<std::size_t> Roster::column_named(std::string_view name) const {
  const auto found = std::ranges::find_if(
      headings_, [&](const std::string& heading) { return same_word(heading, name); });
  return found == headings_.end() ? std::nullopt
                                  : std::optional<std::size_t>(found - headings_.begin());
}

std::string Roster::cell(const RawCells& cells, std::string_view heading) const {
  const std::optional<std::size_t> column = column_named(heading);
  return column && *column < cells.size() ? cells_of(cells[*column], '\n')[0] : "";
}

std::string Roster::mark_of(std::size_t student) const {
  const std::string_view mark = bare_cell(students_[student].cells[marks_column_]);
  return mark == "-" || mark == "N/A" ? "" : std::string(mark);
}

// A number that the download gives decides alone, since names can be shared.
std::vector<std::size_t> Roster::owners_of(const HandIn& hand_in) const {
  std::vector<std::size_t> owners;
  const std::string alias = alias_of(hand_in.name);
  const auto is_owner = [&](const Student& student) {
    if (!hand_in.canvas_id.empty() && column_named("ID"))
      return cell(student.cells, "ID") == hand_in.canvas_id;
    if (!hand_in.moodle_id.empty() && column_named("Identifier"))
      return cell(student.cells, "Identifier") == std::string(kParticipant) + hand_in.moodle_id;
    return std::ranges::count(student.aliases, alias) > 0;
  };
  for (std::size_t i = 0; i < students_.size(); ++i)
    if (is_owner(students_[i])) owners.push_back(i);
  return owners;
}

void Roster::replace(std::string_view cell, std::string text) {
  if (cell.ends_with('\r')) cell.remove_suffix(1);
  edits_[cell.data() - bytes_.data()] = {cell.size(), std::move(text)};
}

// Moodle refuses a grade above its maximum, and reads a comment as HTML. Canvas takes extra credit.
void Roster::fill(std::size_t student, double score, double full_marks,
                  const std::string& comment) {
  const RawCells& cells = students_[student].cells;
  const std::string worksheets = cell(cells, "Maximum Grade");
  const std::string& stated = worksheets.empty() ? points_possible_ : worksheets;
  if (const std::optional<Reading> most = reading_of(stated);
      most && most->value > 0 && full_marks > 0)
    score = most->value * std::min(score / full_marks, worksheets.empty() ? kInfinity : 1);
  else if (headings_[marks_column_].ends_with("(Real)"))
    score = std::min(score, full_marks);
  std::string mark = points_text(score);
  if (stated.find(',') != std::string::npos) std::ranges::replace(mark, '.', ',');
  replace(cells[marks_column_],
          mark.find(delimiter_) == std::string::npos ? mark : '"' + mark + '"');
  if (const std::optional<std::size_t> column = column_named("Feedback comments");
      column && *column < cells.size() && bare_cell(cells[*column]).empty() && !comment.empty())
    replace(cells[*column], csv_text("<p>" + xml_text(comment) + "</p>"));
}

std::string Roster::text() const {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [offset, edit] : edits_) {
    text += bytes_.substr(copied, offset - copied) + edit.second;
    copied = offset + edit.first;
  }
  return text + bytes_.substr(copied);
}

}  // namespace carom
