#pragma once

#include <map>

#include "core/check/grading/hand_ins.hpp"
#include "core/io/delimited.hpp"

namespace carom {

/// Where the marks go, and on what scale.
struct RosterColumn {
  std::string name;   ///< if empty, the only one for an assignment, or the one named `title`
  std::string title;  ///< the assignment's
  double full_marks = 0;
  std::optional<double> out_of;  ///< for a roster that states no maximum
};

/// A gradebook that Canvas or Moodle exported, or Moodle's grading worksheet. Only the cells that
/// are filled in change; every other byte stays.
class Roster {
 public:
  struct Owners {
    std::vector<std::size_t> students;  ///< one, or the members of a group
    std::string why_none;               ///< "fits no one in the roster"
  };

  /// Throws InputError.
  Roster(std::string bytes, const RosterColumn& column);
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;

  const std::string& marks_heading() const { return headings_[marks_column_]; }
  std::size_t size() const { return students_.size(); }
  const std::string& name_of(std::size_t student) const { return students_[student].name; }
  /// As the file has it; empty if there is none.
  std::string mark_of(std::size_t student) const;
  /// Those whose it surely is.
  Owners owners_of(const HandIn& hand_in) const;
  /// "out of 20", and where that is from if not from the roster.
  std::string scale_text() const;

  /// Scales the score to the roster's own maximum, if it states one.
  void fill(std::size_t student, double score, const std::string& comment);
  std::string text() const;

 private:
  struct Student {
    RawCells cells;

    std::string name;
    std::vector<std::string> names;    ///< the orders of its words, in a plain form
    std::vector<std::string> aliases;  ///< logins, addresses and numbers, in the same
  };

  void read_heading(const Record& record);
  void choose_column(const std::string& column, const std::string& title);
  void check_scale() const;
  std::string stated_maximum(std::size_t student) const;
  Owners members_of(const std::string& group) const;
  void read_row(const Record& record);
  std::optional<std::size_t> column_named(std::string_view name) const;
  std::string cell(const RawCells& cells, std::string_view heading) const;
  void replace(std::string_view cell, std::string text);

  std::string bytes_;
  double full_marks_;
  std::optional<double> out_of_;
  char delimiter_ = ',';
  std::vector<std::string> headings_;
  std::size_t marks_column_ = 0;
  std::string points_possible_;  ///< Canvas's, for that column
  std::vector<Student> students_;
  std::map<std::size_t, std::pair<std::size_t, std::string>>
      edits_;  ///< by offset: the length, and what replaces it
};

}  // namespace carom
