#pragma once

#include <map>

#include "core/lesson/answer_key.hpp"
#include "core/lesson/language.hpp"
#include "core/lesson/progress.hpp"

namespace carom {

/// One student's work on one lesson. Questions are marked by the lesson's own numbers and the
/// student's draws, wherever the sliders have been moved since.
class Homework {
 public:
  /// Why the last thing that was handed in cost no try.
  enum class Refusal : std::uint8_t { None, Unreadable, WrongUnit, Repeated };

  /// The start must be a lesson's. Throws InputError if it cannot take the student's numbers.
  Homework(const Scene& start, Student student);

  const Constants& draws() const { return draws_; }
  /// With those.
  const Scene& start() const { return start_; }
  const Lesson& lesson() const { return *start_.lesson; }
  const Student& student() const { return student_; }
  const Attempts& attempts(std::size_t question) const { return progress_.questions[question]; }
  Score score() const { return score_of(lesson(), progress_); }

  // These hand in an answer, which `work` then marks.
  void answer(std::size_t question, std::string_view typed, const Language& language);
  void choose(std::size_t question, std::size_t choice);
  bool is_being_marked(std::size_t question) const { return waiting_.contains(question); }
  /// Whether `work` has anything to do.
  bool is_busy() const;
  /// A few milliseconds of it. Throws RunError if the progress cannot be kept.
  void work();

  Refusal refusal(std::size_t question) const { return refusals_[question]; }
  /// Null until it is known.
  const Solution* solution(std::size_t question) const {
    return key_.is_done() ? &key_.solutions()[question] : nullptr;
  }
  /// The one that the last answer has earned, or null.
  const Hint* hint(std::size_t question) const;

  /// Whether some prediction may still be changed.
  bool hides_results() const;
  /// Whether every prediction has had an answer.
  bool may_run() const;
  /// Makes them final, since the scene is about to give them away. Throws RunError as `work` does.
  void close_predictions();
  /// Forgets the answers, so that the next Homework has new numbers. Throws likewise.
  void start_over() const;

 private:
  void mark(std::size_t question, const std::vector<double>& readings);
  void catch_up();
  void keep() const;
  bool is_open_prediction(std::size_t question) const;

  Student student_;
  std::string record_;  ///< the key of the progress
  LessonProgress progress_;
  Constants draws_;
  Scene start_;
  AnswerKey key_;
  std::map<std::size_t, std::vector<double>> waiting_;
  std::vector<Refusal> refusals_;
};

}  // namespace carom
