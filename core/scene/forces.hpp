#pragma once

#include <variant>

#include "core/scene/parts.hpp"

namespace carom {

enum class GravityFrame : std::uint8_t { Global, Local };

struct Gravity {
  bool enabled = true;
  double strength = 9.8;
  GravityFrame frame = GravityFrame::Global;
  UnknownFields unknown;
};

using Force = std::variant<Gravity>;
using ForceList = SharedList<Force>;

inline bool is_enabled(const Force& force) {
  return std::visit([](const auto& kind) { return kind.enabled; }, force);
}

}  // namespace carom
