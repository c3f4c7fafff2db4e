#include "core/io/point_reader.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

TEST(Points, ARowWithAnEmptyCellIsSkippedWhateverTheDelimiter) {
  for (const char delimiter : {'\t', ',', ';'}) {
    std::string text = "mass\nt|vx|y\n0||5\n0.1|1|6\n|2|7\n0.3|3|8\n0.4||9\n";
    std::ranges::replace(text, '|', delimiter);
    EXPECT_EQ(read_points(text), (std::vector<Vec2>{{0.1, 1}, {0.3, 3}})) << text;
  }
}

}  // namespace
}  // namespace carom
