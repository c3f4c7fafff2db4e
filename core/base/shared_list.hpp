#pragma once

#include <atomic>
#include <cassert>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

namespace carom {

/// A list whose copies share their items until one is changed, so that copying a scene is cheap.
template <class Item>
class SharedList {
 public:
  SharedList() = default;
  SharedList(std::initializer_list<Item> items)
      : items_(std::make_shared<std::vector<Item>>(items)) {}

  std::size_t size() const { return items_ ? items_->size() : 0; }
  bool empty() const { return size() == 0; }
  const Item* begin() const { return items_ ? items_->data() : nullptr; }
  const Item* end() const { return begin() + size(); }
  const Item& operator[](std::size_t index) const {
    assert(index < size());
    return (*items_)[index];
  }
  const Item& back() const { return items_->back(); }

  /// The items, now this list's own. Valid until the list is next copied.
  std::vector<Item>& edit() {
    if (!items_) items_ = std::make_shared<std::vector<Item>>();
    if (items_.use_count() > 1) items_ = std::make_shared<std::vector<Item>>(*items_);
    std::atomic_thread_fence(std::memory_order_acquire);  // another thread may just have let go
    return *items_;
  }

 private:
  std::shared_ptr<std::vector<Item>> items_;
};

}  // namespace carom
