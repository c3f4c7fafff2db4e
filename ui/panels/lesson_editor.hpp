#pragma once

#include "core/lesson/answer_key.hpp"
#include "ui/context.hpp"

namespace carom {

/// Where a teacher writes a lesson, beside what any one student will get.
class LessonEditor {
 public:
  void show(Ui& ui, Area area);

 private:
  void keep_up_preview(Ui& ui);
  void show_preview(Ui& ui, const Area& area);

  std::string student_ = "student 1";
  /// Whose numbers, and which revision of which scene, the key is of.
  std::tuple<std::string, std::uint64_t, Timeline> previewed_;
  std::optional<AnswerKey> key_;
};

}  // namespace carom
