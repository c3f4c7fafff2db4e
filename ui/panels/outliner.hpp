#pragma once

#include <set>

#include "core/workbench/outline.hpp"
#include "ui/context.hpp"

namespace carom {

/// The tree of what the scene has. Only the rows in view are laid out, so a million cost no more
/// than twenty.
class Outliner {
 public:
  /// Fills the current window.
  void show(Ui& ui);

 private:
  /// A branch, or one of its children by its place among them.
  struct Row {
    std::size_t branch = 0;
    std::optional<std::size_t> child;
  };

  void update(const Ui& ui);
  void number_rows();
  void flip(const Branch& branch);
  bool is_open(const Branch& branch) const;
  Row row_at(std::size_t number) const;
  std::optional<std::size_t> reveal_selection(const Ui& ui);
  void show_rows(Ui& ui);
  void show_branch(Ui& ui, const Branch& branch);
  void show_child(Ui& ui, std::size_t number);
  void select_rows(Ui& ui, std::size_t number);

  const Tab* tab_ = nullptr;  ///< that the search is in
  std::string search_;
  std::string contents_;  ///< differs whenever the branches would
  std::vector<Branch> branches_;
  std::vector<std::size_t> first_rows_;  ///< of each branch, and then the count of all
  std::set<std::string> flipped_;        ///< the branches that the user has opened or folded
  std::string revealed_;                 ///< the selection that was last scrolled to
  std::optional<std::size_t> anchor_;    ///< the row that a range begins at
  bool wants_menu_ = false;
};

}  // namespace carom
