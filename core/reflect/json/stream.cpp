#include "core/reflect/json/stream.hpp"

#include <nlohmann/json.hpp>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/reflect/json/text.hpp"

namespace carom {
namespace {

/// The library's message without its error number and position.
InputError syntax_error(const Place& place, const std::string& message) {
  if (message.find("number overflow") != std::string::npos)
    return {place, Problem::Value, "this number is too large"};
  if (message.find("UTF-8") != std::string::npos)
    return {place, Problem::Syntax, "this text is not UTF-8 or UTF-16", "save the file as UTF-8"};
  if (message.find("unexpected end of input") != std::string::npos)
    return {place, Problem::Syntax, "the file ends too soon",
            "it was cut short, or a closing bracket is missing"};
  const std::size_t dash = message.find(" - ");
  return {place, Problem::Syntax,
          "not valid JSON (" +
              printable(message.substr(dash == std::string::npos ? 0 : dash + 3), 120) + ")",
          "look for a missing comma, quote or bracket just before"};
}

/// Passes the parser's events on, building a tree only of what the listener wants whole.
class Relay final : public nlohmann::json_sax<Json> {
 public:
  Relay(std::string_view text, JsonListener& listener) : text_(text), listener_(listener) {}

  bool null() override { return scalar(nullptr); }
  bool boolean(bool value) override { return scalar(value); }
  bool number_integer(number_integer_t value) override { return scalar(value); }
  bool number_unsigned(number_unsigned_t value) override { return scalar(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return scalar(value);
  }
  bool string(string_t& value) override { return scalar(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Container::Object); }
  bool start_array(std::size_t /*size*/) override { return open(Container::Array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    key_ = name;
    return true;
  }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    const std::size_t last_token =
        text_.find_last_not_of(" \t\r\n", position > 0 ? position - 1 : 0);
    throw syntax_error(line_at(text_, last_token), error.what());
  }

 private:
  struct Branch {
    std::string key;
    Json value;
  };

  bool scalar(Json value) {
    if (branches_.empty())
      listener_.take(key_, value);
    else if (branches_.back().value.is_array())
      branches_.back().value.push_back(std::move(value));
    else
      branches_.back().value[key_] = std::move(value);
    key_.clear();
    return true;
  }
  bool open(Container container) {
    if (!branches_.empty() || !listener_.enter(key_, container))
      branches_.push_back({key_, container == Container::Array ? Json::array() : Json::object()});
    key_.clear();
    return true;
  }
  bool close() {
    if (branches_.empty()) {
      listener_.leave();
      return true;
    }
    Branch finished = std::move(branches_.back());
    branches_.pop_back();
    key_ = std::move(finished.key);
    return scalar(std::move(finished.value));
  }

  std::string_view text_;
  JsonListener& listener_;
  std::string key_;
  std::vector<Branch> branches_;
};

}  // namespace

void stream_json(std::string_view text, JsonListener& listener) {
  Relay relay(text, listener);
  Json::sax_parse(text, &relay);
}

void stream_json(const std::string& key, const Json& value, JsonListener& listener) {
  if (!value.is_structured() ||
      !listener.enter(key, value.is_array() ? Container::Array : Container::Object))
    return listener.take(key, value);
  for (auto item = value.begin(); item != value.end(); ++item)
    stream_json(value.is_array() ? "" : item.key(), *item, listener);
  listener.leave();
}

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace carom
