#include "core/base/diagnostic.hpp"

namespace carom {

Diagnostic Diagnostic::at(Place where) const {
  return {std::move(where), kind, cause, remedy, mentions};
}

Diagnostic Diagnostic::within(const std::string& source) const {
  return at(
      {place.source.empty() ? source : source + ": " + place.source, place.pointer, place.line});
}

std::string message_of(const Diagnostic& diagnostic) {
  const auto& [source, pointer, line] = diagnostic.place;
  std::string message;
  for (const std::string& part : {source, pointer, line > 0 ? "line " + std::to_string(line) : ""})
    if (!part.empty()) message += part + ": ";
  return message + diagnostic.cause + (diagnostic.remedy.empty() ? "" : "; " + diagnostic.remedy);
}

Error::Error(Diagnostic diagnostic)
    : std::runtime_error(message_of(diagnostic)), diagnostic_(std::move(diagnostic)) {}

Error::Error(Place place, Problem kind, std::string cause, std::string remedy,
             std::vector<std::string> mentions)
    : Error(Diagnostic{std::move(place), kind, std::move(cause), std::move(remedy),
                       std::move(mentions)}) {}

Diagnostic diagnostic_of(const std::exception& error) {
  if (const auto* ours = dynamic_cast<const Error*>(&error)) return ours->diagnostic();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return {{}, Problem::System, "there is not enough memory", "use fewer objects"};
  return {{}, Problem::System, error.what()};
}

}  // namespace carom
