#pragma once

#include <map>

#include "core/check/grading/hand_ins.hpp"
#include "core/io/delimited.hpp"

namespace carom {

/// A gradebook that Canvas or Moodle exported, or Moodle's grading worksheet. Only the cells that
/// are filled in change; every other byte stays.
class Roster {
 public:
  /// The marks go in the column named `column`; or if that is empty, in the only one for an
  /// assignment, or the one named `title`. Throws InputError.
  Roster(std::string bytes, const std::string& column, const std::string& title);
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;

  const std::string& marks_heading() const { return headings_[marks_column_]; }
  std::size_t size() const { return students_.size(); }
  const std::string& name_of(std::size_t student) const { return students_[student].name; }
  /// As the file has it; empty if there is none.
  std::string mark_of(std::size_t student) const;
  /// Each student that it could be from.
  std::vector<std::size_t> owners_of(const HandIn& hand_in) const;

  /// Scales the score to the roster's own maximum, if it states one.
  void fill(std::size_t student, double score, double full_marks, const std::string& comment);
  std::string text() const;

 private:
  struct Student {
    RawCells cells;

    std::string name;
    std::vector<std::string> aliases;  ///< names, logins, addresses and numbers, in a plain form
  };

  void read_heading(const Record& record);
  void choose_column(const std::string& column, const std::string& title);
  void read_row(const Record& record);
  std::optional<std::size_t> column_named(std::string_view name) const;
  std::string cell(const RawCells& cells, std::string_view heading) const;
  void replace(std::string_view cell, std::string text);

  std::string bytes_;
  char delimiter_ = ',';
  std::vector<std::string> headings_;
  std::size_t marks_column_ = 0;
  std::string points_possible_;  ///< Canvas's, for that column
  std::vector<Student> students_;
  std::map<std::size_t, std::pair<std::size_t, std::string>>
      edits_;  ///< by offset: the length, and what replaces it
};

}  // namespace carom
