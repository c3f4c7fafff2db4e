#pragma once

// Loads, runs and samples a Carom scene. This is the only public header.
//   find_package(carom REQUIRED)
//   target_link_libraries(my_program PRIVATE carom::carom)

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#if defined(__GNUC__)
#define CAROM_PUBLIC __attribute__((visibility("default")))
#else
#define CAROM_PUBLIC
#endif

namespace carom {

/// One run of a scene. Units are metres, kilograms, seconds and degrees.
class CAROM_PUBLIC Run {
 public:
  struct State {
    unsigned id = 0;
    std::array<double, 3> position{};
    std::array<double, 3> velocity{};
    std::array<double, 3> rotation{};  ///< about the fixed x, then y, then z axis
    std::array<double, 3> spin{};
  };

  struct Parameter {
    std::string name;
    double value = 0;
    std::string unit;
  };
  struct Measure {
    std::string name;
    std::optional<double> value;  ///< nothing if it has none yet
    std::string unit;
  };

  /// From a file or a built-in scene's name. Throws std::runtime_error, naming the place and cause.
  static Run load(const std::string& source);
  /// From JSON. Throws as `load` does.
  static Run parse(const std::string& json);

  Run(Run&& other) noexcept;
  Run& operator=(Run&& other) noexcept;
  ~Run();

  /// Goes to a scene time, back or forth. The result does not depend on the times visited before.
  /// Throws std::runtime_error if that is before the start, or the run cannot go on.
  void go_to(double time);

  std::vector<Parameter> parameters() const;
  /// Gives a parameter a value, and goes back to the scene's start. Throws std::runtime_error, and
  /// changes nothing, if there is none of that name or the scene cannot take the value.
  void set(const std::string& parameter, double value);
  /// As they stand at this moment.
  std::vector<Measure> measures() const;

  double time() const;
  /// The balls, then the enabled bodies.
  std::vector<State> objects() const;
  /// The JSON object that `carom run` prints, with `solver_seconds` 0.
  std::string summary() const;
  /// What was odd about the scene, such as an unknown field.
  const std::vector<std::string>& warnings() const;
  /// Writes this moment as a scene, whole or not at all. Throws std::runtime_error.
  void save(const std::string& path) const;

 private:
  struct Parts;
  explicit Run(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace carom
