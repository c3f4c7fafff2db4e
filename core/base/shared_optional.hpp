#pragma once

#include <memory>
#include <utility>

namespace carom {

/// An optional value that copies share until one is changed. It keeps a record small where few have
/// the value.
template <class Value>
class SharedOptional {
 public:
  SharedOptional() = default;
  SharedOptional(Value value) : held_(std::make_shared<Value>(std::move(value))) {}

  explicit operator bool() const { return held_ != nullptr; }
  const Value& operator*() const { return *held_; }
  const Value* operator->() const { return held_.get(); }
  Value value_or(Value otherwise) const { return held_ ? *held_ : std::move(otherwise); }

  void emplace() { held_ = std::make_shared<Value>(); }
  void reset() { held_.reset(); }
  /// A copy of the value that is this one's own.
  Value& edit() { return *(held_ = std::make_shared<Value>(*held_)); }

 private:
  std::shared_ptr<Value> held_;
};

}  // namespace carom
