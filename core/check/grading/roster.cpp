#include "core/check/grading/roster.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/check/grading/marks.hpp"
#include "core/export/markup.hpp"
#include "core/export/tables.hpp"

namespace carom {
namespace {

constexpr std::string_view kParticipant = "Participant ";
constexpr auto kEnglishHeadings = std::to_array<std::string_view>(
    {"Identifier", "Student", "Grade", "SIS User ID", "SIS Login ID", "ID number", "Username",
     "Email address", "Email"});
constexpr auto kIdentifyingHeadings = std::to_array<std::string_view>(
    {"ID", "SIS User ID", "SIS Login ID", "ID number", "Username", "Email address", "Email"});

/// What Moodle gives an assignment unless it is told otherwise.
constexpr double kMoodlesUsualMaximum = 100;

/// Downloads drop the punctuation in a name, and may begin it with the family name.
std::vector<std::string> orders_of_name(std::string_view name) {
  std::vector<std::string> aliases;
  for (std::size_t cut = 0; cut < name.size(); cut = name.find_first_of(" ,", cut + 1))
    aliases.push_back(folded(name.substr(cut)) + folded(name.substr(0, cut)));
  return aliases;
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

Roster::Roster(std::string bytes, const RosterColumn& column)
    : bytes_(std::move(bytes)), full_marks_(column.full_marks), out_of_(column.out_of) {
  if (bytes_.starts_with("\xFF\xFE") || bytes_.starts_with("\xFE\xFF")) bytes_ = plain_text(bytes_);
  const std::vector<Record> records = records_of(std::string_view(bytes_).substr(
      bytes_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  if (!records.empty()) read_heading(records[0]);
  if (headings_.empty())
    throw InputError(
        at_line(1), Problem::Syntax,
        "this is not the header of a gradebook from Canvas or Moodle in English",
        "set your language there to English, and export the CSV or grading worksheet again");
  choose_column(column.name, column.title);
  for (const Record& record : std::span(records).subspan(1))
    if (!trimmed(record.text).empty()) read_row(record);
  check_scale();
}

// Moodle's gradebook export does not say what a column is out of.
void Roster::check_scale() const {
  const std::string stated = stated_maximum(0);
  const std::optional<Reading> most = reading_of(stated);
  if (!stated.empty() && !(most && std::isfinite(most->value)))
    throw InputError(
        {}, Problem::Value,
        fmt::format("its maximum mark is \"{}\", which is no number", printable(stated)),
        "export it again");
  if (most && out_of_ && most->value != *out_of_)
    throw InputError({}, Problem::Conflict,
                     fmt::format("states that the marks are out of {}", printable(stated)),
                     "leave out --out-of");
  if (!out_of_ && marks_heading().ends_with("(Real)") && full_marks_ != kMoodlesUsualMaximum)
    throw InputError(
        {}, Problem::Value,
        fmt::format("does not say what \"{}\" is out of, and the assignment has {} points",
                    printable(marks_heading(), 200), points_text(full_marks_)),
        "give --out-of with its maximum grade in Moodle, which is 100 unless you changed it");
}

std::string Roster::stated_maximum(std::size_t student) const {
  if (students_.empty()) return "";
  const std::string worksheets = cell(students_[student].cells, "Maximum Grade");
  return worksheets.empty() ? points_possible_ : worksheets;
}

std::string Roster::scale_text() const {
  const std::string stated = stated_maximum(0);
  if (const std::optional<Reading> most = reading_of(stated); most && most->value > 0)
    return "out of " + points_text(most->value);
  return out_of_ ? "out of " + points_text(*out_of_)
                 : fmt::format(
                       "out of {} and not scaled, since the roster states no maximum; --out-of "
                       "gives one",
                       points_text(full_marks_));
}

// "ID" is a heading in many languages, so it shows nothing by itself.
void Roster::read_heading(const Record& record) {
  for (const char delimiter : {',', ';', '\t'}) {
    delimiter_ = delimiter;
    headings_ = cells_of(record.text, delimiter);
    const auto is_there = [&](std::string_view name) { return column_named(name).has_value(); };
    if (std::ranges::any_of(kEnglishHeadings, is_there) ||
        (is_there("ID") && std::ranges::any_of(headings_, [](const std::string& each) {
           return assignment_in(each).has_value();
         })))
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
  if (std::ranges::count(student.cells, "pointspossible", folded) > 0)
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
  student.names = orders_of_name(student.name);
  std::erase(student.names, "");
  for (const std::string_view heading : kIdentifyingHeadings) {
    const std::string text = own(heading);
    student.aliases.insert(student.aliases.end(),
                           {folded(text), folded(text.substr(0, text.find('@')))});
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

// A group's folder bears the group's number, which says nothing about any participant.
Roster::Owners Roster::members_of(const std::string& group) const {
  Owners members;
  std::set<std::string> groups;
  for (std::size_t i = 0; i < students_.size(); ++i) {
    const std::string own = cell(students_[i].cells, "Group");
    if (own.empty() || folded(own) != folded(group)) continue;
    members.students.push_back(i);
    groups.insert(own);
  }
  if (groups.size() == 1) return members;
  return {{},
          fmt::format("fits {} in the roster",
                      groups.empty() ? "no group" : counted(groups.size(), "group"))};
}

// A number tells apart those who share a name, but it never overrules a name.
Roster::Owners Roster::owners_of(const HandIn& hand_in) const {
  using enum HandIn::Naming;
  if (hand_in.naming == AnonymousCanvas)
    return {{},
            "is anonymous; enter its mark in SpeedGrader, or download again once names are shown"};
  const bool is_for_worksheet = hand_in.naming == Moodle && column_named("Identifier");
  if (is_for_worksheet && column_named("Group")) return members_of(hand_in.name);
  const bool is_numbered = is_for_worksheet || (hand_in.naming == Canvas && column_named("ID"));
  const std::string alias = folded(hand_in.name);
  const bool is_blind = is_for_worksheet && alias == folded(kParticipant);
  Owners owners{{}, "fits no one in the roster"};
  for (std::size_t i = 0; i < students_.size(); ++i) {
    const Student& student = students_[i];
    const bool has_number =
        is_for_worksheet
            ? cell(student.cells, "Identifier") == std::string(kParticipant) + hand_in.number
            : parse_number(cell(student.cells, "ID")) == parse_number(hand_in.number);
    if (is_numbered && !has_number) continue;
    if (is_blind || std::ranges::count(student.names, alias) > 0 ||
        (hand_in.naming != Moodle && std::ranges::count(student.aliases, alias) > 0) ||
        (is_numbered && student.name.empty()))
      owners.students.push_back(i);
    else if (is_numbered)
      owners.why_none =
          fmt::format("has the number of \"{}\", but another name", printable(student.name, 200));
  }
  if (owners.students.size() > 1)
    return {{}, fmt::format("fits {} in the roster", counted(owners.students.size(), "student"))};
  return owners;
}

void Roster::replace(std::string_view cell, std::string text) {
  if (cell.ends_with('\r')) cell.remove_suffix(1);
  edits_[cell.data() - bytes_.data()] = {cell.size(), std::move(text)};
}

// Moodle refuses a grade above its maximum, and reads a comment as HTML. Canvas takes extra credit.
void Roster::fill(std::size_t student, double score, const std::string& comment) {
  const RawCells& cells = students_[student].cells;
  const std::string stated = stated_maximum(student);
  const std::optional<Reading> most = reading_of(stated);
  if (column_named("Maximum Grade") || marks_heading().ends_with("(Real)"))
    score = std::min(score, full_marks_);
  if (full_marks_ > 0)
    score = (most && most->value > 0 ? most->value : out_of_.value_or(full_marks_)) *
            (score / full_marks_);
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
