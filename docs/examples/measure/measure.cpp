// Prints the range of a projectile at a few angles.
#include <carom/carom.hpp>

#include <cstdio>
#include <exception>

int main() {
  try {
    carom::Run run = carom::Run::load("projectile");
    for (const double angle : {15, 45, 70}) {
      run.set("angle", angle);
      run.go_to(3);
      for (const carom::Run::Parameter& parameter : run.parameters())
        if (parameter.name == "angle") std::printf("%g ", parameter.value);
      for (const carom::Run::Measure& measure : run.measures())
        if (measure.name == "range" && measure.value)
          std::printf("%.9g %s\n", *measure.value, measure.unit.c_str());
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
