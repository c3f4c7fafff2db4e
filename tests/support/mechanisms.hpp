#pragma once

#include <fmt/format.h>

#include <string>

#include "core/base/vec.hpp"

namespace carom {

/// Open space under gravity, with these members.
inline std::string falling(const std::string& members) {
  return R"({"box": {"walls": "none"}, "forces": [{"type": "gravity"}], )" + members + "}";
}

/// A scene's members for bars that are hinged end to end from the origin, along +x.
inline std::string hinged_chain(int count, double link) {
  std::string bodies;
  std::string joints;
  for (int i = 0; i < count; ++i) {
    bodies += fmt::format(
        R"({{"shape": {{"type": "box", "width": {}, "height": 0.02, "depth": 0.02}}, "position": [{}, 0, 0], "mass": 0.1, "tumbles": true}},)",
        0.9 * link, (i + 0.5) * link);
    joints += fmt::format(R"({{"type": "hinge", "ends": [{}, "#{}"], "point": [{}, 0, 0]}},)",
                          i == 0 ? "null" : fmt::format(R"("#{}")", i - 1), i, i * link);
  }
  return fmt::format(R"("bodies": [{}], "joints": [{}])", bodies, joints);
}

inline constexpr const char* kDoublePendulum = R"(
  "balls": [{"name": "a", "position": [1, 0, 0]}, {"name": "b", "position": [2, 0, 0]}],
  "joints": [{"type": "rod", "ends": [null, "a"]}, {"type": "rod", "ends": ["a", "b"]}])";

}  // namespace carom
