#include "tests/support/fuzzing.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

TEST(Fuzzed, EveryKeptInputRunsOrIsRefused) {
  for (const auto& [kind, attempt] : {std::pair("scene", &try_scene),
                                      {"trajectory", &try_trajectory},
                                      {"mesh", &try_mesh},
                                      {"formula", &try_formula},
                                      {"joint", &try_joint},
                                      {"rule", &try_rule},
                                      {"assignment", &try_assignment},
                                      {"link", &try_link},
                                      {"prose", &try_prose},
                                      {"answer", &try_answer},
                                      {"data", &try_data},
                                      {"picture", &try_picture}}) {
    for (const auto& entry :
         std::filesystem::directory_iterator(FilePath(CAROM_SOURCE) / "tests/fuzz/inputs" / kind)) {
      EXPECT_NO_THROW(attempt(read_file(entry.path()))) << entry.path();
    }
  }
}

}  // namespace

}  // namespace carom
