#pragma once

#include <nlohmann/json_fwd.hpp>

#include <map>
#include <span>

#include "core/io/files.hpp"

namespace carom {

/// The lists and the buffer of a binary glTF. Each item is kept as its text, since a tree takes
/// several times the memory.
class GltfDocument {
 public:
  using Index = std::size_t;

  /// To a list such as "nodes", or to the one animation's "channels" or "samplers".
  Index add(const std::string& list, const nlohmann::json& item);
  std::size_t count(const std::string& list) { return lists_[list].count; }

  /// A view of a copy of some bytes. `more` has the view's other members.
  Index add_view(std::span<const std::byte> bytes, nlohmann::json more);
  /// A view of bytes that the caller writes after the document, in the order of these calls. No
  /// other view may follow.
  Index add_later_view(std::size_t bytes);

  /// Throws RunError.
  void write(const std::string& animation, AtomicFile& out);

 private:
  struct List {
    std::string text;
    std::size_t count = 0;
  };

  std::map<std::string, List> lists_;
  std::string buffer_ = std::string(4, '\0');  ///< which may not be empty
  std::size_t later_bytes_ = 0;
};

}  // namespace carom
