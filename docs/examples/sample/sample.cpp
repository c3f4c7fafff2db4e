// Prints where a scene's first object is at each half second: sample SCENE
#include <carom/carom.hpp>

#include <cstdio>
#include <exception>

int main(int count, char** arguments) {
  try {
    carom::Run run = carom::Run::load(count > 1 ? arguments[1] : "viewer");
    for (int sample = 0; sample <= 4; ++sample) {
      run.go_to(run.time() + (sample > 0 ? 0.5 : 0));
      const auto [x, y, z] = run.objects().at(0).position;
      std::printf("%g %.17g %.17g %.17g\n", run.time(), x, y, z);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
