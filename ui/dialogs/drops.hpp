#pragma once

#include <deque>

#include "ui/context.hpp"

namespace carom {

/// Files that have been dropped on the window. Each waits until the last one's dialog is closed.
class Drops {
 public:
  /// `plate` is the one that pictures go on, if the scene has a mobile.
  void add(Ui& ui, std::vector<FilePath> paths, std::optional<int> plate);
  /// Call at every frame.
  void take_next(Ui& ui);

 private:
  void take(Ui& ui, const FilePath& path) const;

  std::deque<FilePath> waiting_;
  std::optional<int> plate_;
};

}  // namespace carom
