#pragma once

#include "core/workbench/gallery.hpp"

namespace carom {

/// The scenes that were handed out together, in one page or package.
class Course {
 public:
  Course() = default;
  explicit Course(std::vector<SceneFile> scenes);

  const std::vector<Card>& cards() const { return cards_; }
  /// Over all its lessons.
  Score score_for(const Student& student) const;
  /// The first with a question still open, or else the first.
  const Card& next_for(const Student& student) const;
  /// Of the lesson that is on screen, if that is one of them.
  std::optional<std::size_t> place_of(const Workbench& bench) const;

 private:
  std::vector<Card> cards_;
  std::vector<std::string> keys_;  ///< of each one's progress
};

/// Out of 0 for a scene that is no lesson.
Score score_on(const Card& card, const Student& student);

}  // namespace carom
