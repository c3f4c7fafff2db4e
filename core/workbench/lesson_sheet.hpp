#pragma once

// What the student's view says, for the window and the web page to lay out.

#include "core/lesson/narration.hpp"
#include "core/lesson/typeset.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {

struct SheetQuestion {
  enum class Mark : std::uint8_t { None, Right, Wrong, Refused };

  QuestionKind kind = QuestionKind::Unmarked;
  std::string heading;
  std::string terms;  ///< its points, and the tries that are left
  Prose text;
  std::vector<Prose> choices;
  std::string unit;
  bool is_open = false;
  std::string last_answer;  ///< as it could be typed
  std::optional<std::size_t> last_choice;
  Mark mark = Mark::None;
  std::string verdict;
  Prose hint;
  Prose explanation;  ///< of one that is not marked, it is to be shown on request
};

struct LessonSheet {
  std::vector<Prose> paragraphs;
  std::vector<Readout> givens;  ///< the student's own numbers that no text states
  std::vector<SheetQuestion> questions;
  std::string score;   ///< empty if nothing is marked
  std::string advice;  ///< about predictions, or sliders that have been moved
};

/// The workbench must be showing a lesson.
LessonSheet sheet_of(const Workbench& bench, const Language& language);

std::string score_text(const Score& score, const Language& language);

}  // namespace carom
