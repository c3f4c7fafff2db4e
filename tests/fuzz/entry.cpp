#include "tests/support/fuzzing.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets this name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
  carom::CAROM_FUZZ({bytes, count});
  return 0;
}
