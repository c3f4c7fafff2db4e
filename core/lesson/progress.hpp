#pragma once

#include <functional>

#include "core/io/files.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// How far a student has got with one question.
struct Attempts {
  enum class State : char { Open = 'o', Right = 'r', Closed = 'c' };

  int tries = 0;
  State state = State::Open;
  std::optional<double> answer;  ///< the last; or the index of the choice
};

/// As text it is the round and then each marked question, with semicolons between: "0;2r=1.5;0o". A
/// store that is short of room may drop each "=" with its answer.
struct LessonProgress {
  int round = 0;  ///< how often the student has started over
  std::vector<Attempts> questions;

  /// Whatever cannot be read counts as not yet tried.
  static LessonProgress from_text(std::string_view text, const Lesson& lesson);
  std::string text(const Lesson& lesson) const;
};

struct Score {
  double points = 0;
  double out_of = 0;
  bool is_finished = true;  ///< no marked question is open
};

Score score_of(const Lesson& lesson, const LessonProgress& progress);

/// What a lesson's progress is kept under. It survives a change of wording, but not of the title,
/// the parameters, the measures or the answers. It is the same for every student.
std::string progress_key(const Scene& start);

/// Someone who does homework, and where their progress is kept.
struct Student {
  std::string id;  ///< their numbers are drawn from it; with none, a lesson keeps its own
  bool is_graded =
      false;  ///< their score goes to a gradebook, so they cannot start over, nor leave the lessons
  std::function<std::string(const std::string& key)> load;
  std::function<void(const std::string& key, const std::string& progress)>
      save;  ///< may throw RunError

  LessonProgress progress_in(const Scene& start) const {
    return LessonProgress::from_text(load(progress_key(start)), *start.lesson);
  }
};

/// One whose progress lasts only as long as some copy of it does.
Student passing_student(std::string id);
/// The user, who is given an id the first time. Both that and the progress are kept in a folder.
Student stored_student(const FilePath& folder);

}  // namespace carom
