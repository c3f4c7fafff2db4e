#include "core/check/finding.hpp"

#include <fmt/format.h>

namespace carom {

Finding finding_of(Verdict verdict, std::string_view reason) {
  return {.verdict = verdict,
          .summary = fmt::format("{}: {}", name_of(verdict), reason),
          .reason = std::string(reason)};
}

std::string details_text(const std::vector<Finding::Detail>& details) {
  std::string text;
  for (const Finding::Detail& detail : details)
    text += fmt::format("  {:9} {}\n", detail.label, detail.text);
  return text;
}

}  // namespace carom
