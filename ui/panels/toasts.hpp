#pragma once

#include "ui/context.hpp"

namespace carom {

/// Shows the workbench's notices over the foot of the view until they time out or are clicked.
/// An error also goes with the next edit that succeeds.
class Toasts {
 public:
  void show(Ui& ui, const Area& view);
  std::vector<std::string> notices() const;

 private:
  struct Toast {
    Notice notice;
    std::string text;
    double until = 0;
  };

  void update(Ui& ui);

  std::vector<Toast> toasts_;
  const Tab* tab_ = nullptr;   ///< that they are about
  std::uint64_t opening_ = 0;  ///< of that tab
  std::uint64_t revision_ = 0;
};

}  // namespace carom
