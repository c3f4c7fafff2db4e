#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace carom {

using Json = nlohmann::ordered_json;

enum class Container : bool { Object, Array };

/// Receives a JSON document piece by piece, so that a large one is never held as a tree.
/// Keys are empty for the items of an array and for the document itself.
class JsonListener {
 public:
  virtual ~JsonListener() = default;

  /// Return true to hear the container's contents and then `leave`; false to `take` it whole.
  virtual bool enter(const std::string& key, Container container) = 0;
  virtual void leave() = 0;
  virtual void take(const std::string& key, const Json& value) = 0;
};

/// Throws InputError, naming the line, if `text` is not strict JSON.
void stream_json(std::string_view text, JsonListener& listener);

/// Tells the listener of a value that is already a tree.
void stream_json(const std::string& key, const Json& value, JsonListener& listener);

/// `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace carom
