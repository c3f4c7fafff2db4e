#pragma once

#include "core/view/chart.hpp"
#include "core/view/picture.hpp"

namespace carom {

enum class Verdict : std::uint8_t { Pass, Differs, Inconclusive, Unreadable };

inline std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames{"pass", "differs", "inconclusive", "unreadable"};
  return kNames[static_cast<std::size_t>(verdict)];
}

/// How a trajectory, a table or a picture fares, in words.
struct Finding {
  struct Detail {
    std::string label;  ///< "expected"
    std::string text;
  };

  Verdict verdict = Verdict::Pass;
  std::string summary;  ///< one sentence, which begins with the verdict
  std::vector<Detail> details;
  std::string mistake;           ///< empty if no usual one fits
  std::vector<Chart> plots;      ///< of a trajectory's first difference
  std::string reason;            ///< the summary without its verdict, for a file that is unreadable
  std::optional<Picture> strip;  ///< of the picture expected, the one found and their difference
};

/// "verdict: reason"
Finding finding_of(Verdict verdict, std::string_view reason);
/// The details as indented lines.
std::string details_text(const std::vector<Finding::Detail>& details);

}  // namespace carom
