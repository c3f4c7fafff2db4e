#pragma once

#include "core/io/platform.hpp"
#include "ui/context.hpp"

namespace carom {

/// Something that must be answered before the rest of the window can be used again.
struct Dialog {
  std::string title;
  float width = 440;  ///< in points
  /// Draws the contents, and returns true when the dialog is done. Esc also ends it.
  std::function<bool(Ui&)> body;
  std::string message;          ///< that the body shows, if it is a question
  bool yields_to_drop = false;  ///< it asks nothing, so a dropped file closes it
};

/// Shows dialogs one at a time. One may open the next as it ends.
class Dialogs {
 public:
  void open(Dialog dialog) { waiting_.push_back(std::move(dialog)); }
  /// With the system's chooser if it has given one, and otherwise with a dialog of our own.
  void choose_file(FileQuery query);
  void use_chooser(FileChooser chooser) { chooser_ = std::move(chooser); }
  void close_all() { waiting_.clear(); }
  /// Closes those that yield to a drop. Returns whether none is left.
  bool make_way() {
    while (any() && waiting_.front().yields_to_drop) waiting_.pop_front();
    return !any();
  }
  bool any() const { return !waiting_.empty(); }
  std::string words() const {
    return any() ? waiting_.front().title + "\n" + waiting_.front().message : "";
  }
  void show(Ui& ui);

 private:
  std::deque<Dialog> waiting_;
  FileChooser chooser_;
};

/// Buttons at the foot of a dialog. Returns the index of the one that was clicked.
std::optional<std::size_t> button_row(const Ui& ui, const std::vector<std::string_view>& labels);
/// The same, but Enter presses the last.
std::optional<std::size_t> dialog_buttons(const Ui& ui,
                                          const std::vector<std::string_view>& labels);

struct Answer {
  std::string label;
  std::function<void()> action;
};
/// Some text with a button for each answer.
Dialog question(std::string title, std::string message, std::vector<Answer> answers);

}  // namespace carom
