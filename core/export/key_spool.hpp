#pragma once

#include <span>
#include <utility>

#include "core/base/diagnostic.hpp"
#include "core/io/files.hpp"

namespace carom {

/// Many lists of floats that grow side by side, and are wanted one after another.
class KeySpool {
 public:
  void append(std::size_t list, std::span<const float> values) {
    if (list >= lists_.size()) lists_.resize(list + 1);
    lists_[list].tail.insert(lists_[list].tail.end(), values.begin(), values.end());
    if ((held_ += values.size()) > kMaxHeld + 64 * lists_.size()) spill();
  }

  void copy_to(std::size_t list, AtomicFile& out) const {
    std::string bytes;
    for (const auto& [place, count] : lists_[list].spilled) {
      bytes.resize(count * sizeof(float));
      require(std::fsetpos(disk_.get(), &place) == 0 &&
              std::fread(bytes.data(), 1, bytes.size(), disk_.get()) == bytes.size());
      out.write(bytes);
    }
    const std::vector<float>& tail = lists_[list].tail;
    if (!tail.empty())
      out.write({reinterpret_cast<const char*>(tail.data()), tail.size() * sizeof(float)});
  }

 private:
  static constexpr std::size_t kMaxHeld = 2'000'000;

  struct List {
    std::vector<std::pair<std::fpos_t, std::size_t>> spilled;
    std::vector<float> tail;
  };

  static void require(bool succeeded) {
    if (!succeeded)
      throw RunError({}, Problem::System, "a temporary file cannot be written",
                     "check that the disk has room");
  }

  void spill() {
    if (!disk_) disk_ = scratch_file();
    for (List& list : lists_) {
      if (list.tail.empty()) continue;
      require(disk_ &&
              std::fgetpos(disk_.get(),
                           &list.spilled.emplace_back(std::fpos_t(), list.tail.size()).first) ==
                  0 &&
              std::fwrite(list.tail.data(), sizeof(float), list.tail.size(), disk_.get()) ==
                  list.tail.size());
      list.tail.clear();
    }
    held_ = 0;
  }

  std::vector<List> lists_;
  std::size_t held_ = 0;
  OpenFile disk_{nullptr, std::fclose};
};

}  // namespace carom
