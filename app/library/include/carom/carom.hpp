#pragma once

// Loads, runs and samples a Carom scene. This is the only public header.
//   find_package(carom REQUIRED)
//   target_link_libraries(my_program PRIVATE carom::carom)

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#if defined(__GNUC__)
#define CAROM_PUBLIC __attribute__((visibility("default")))
#else
#define CAROM_PUBLIC
#endif

namespace carom {

/// One run of a scene. Units are metres, kilograms, seconds and degrees. A call that fails throws
/// std::runtime_error, which names the place and cause, and leaves the run at the moment it was at.
/// A run is for one thread at a time.
///
/// An object is called by its name, or by "#" and its id. A joint is called by its name.
class CAROM_PUBLIC Run {
 public:
  using Vector = std::array<double, 3>;

  /// What is thrown when the scene or an argument is at fault, and not the motion or the system.
  struct BadInput : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  /// A force or a torque is what has been set, and is held until it is changed.
  enum class Quantity : std::uint8_t { Position, Velocity, Rotation, Spin, Force, Torque };

  struct State {
    unsigned id = 0;
    Vector position{};
    Vector velocity{};
    Vector rotation{};  ///< about the fixed x, then y, then z axis
    Vector spin{};
    std::string name;
  };

  /// A cloth or a soft solid.
  struct Mesh {
    std::vector<Vector> vertices;
    std::vector<Vector> velocities;
    /// Of a cloth, those that have not torn; of a solid, its surface. They count the vertices from
    /// 0.
    std::vector<std::array<std::uint32_t, 3>> triangles;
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

  /// Where two things press on each other. A wall or a plane is always `b`, and has no name.
  struct Contact {
    std::string a;
    std::string b;
    Vector position{};
    Vector normal{};  ///< from b toward a
    Vector force{};   ///< on a, with friction
  };
  struct Impact {
    double time = 0;
    std::string a;
    std::string b;
    Vector position{};
    Vector normal{};
    double impulse = 0;  ///< on a, along the normal
  };
  /// What a joint exerts. It is known once any time has passed.
  struct JointForce {
    std::string name;
    std::array<Vector, 2> forces{};  ///< on each end
    Vector torque{};                 ///< on the second end, about its anchor
  };

  struct Samples {
    std::vector<double> times;
    std::vector<std::string> objects;
    /// For each time and then each object, its position, velocity, rotation and spin. They are NaN
    /// while it is not there.
    std::vector<double> states;
  };

  struct Axis {
    std::string parameter;
    std::vector<double> values;
  };
  /// One run of a sweep.
  struct Outcome {
    std::vector<std::optional<double>> measures;
    std::string failure;
    std::vector<std::string> gaps;  ///< for each measure that has no value, why not
  };

  /// What a formula was measured to be.
  struct Curve {
    std::string formula;
    std::vector<double> times;
    std::vector<double> values;
  };
  struct Estimate {
    std::vector<double> values;
    std::vector<double> errors;  ///< the standard error of each
    double rms = 0;              ///< of the residuals
  };

  struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;  ///< rows of red, green, blue and alpha, from the top
    std::string png;
  };

  static std::vector<std::string> built_in_scenes();
  /// From a file or a built-in scene's name.
  static Run load(const std::string& source);
  /// From JSON.
  static Run parse(const std::string& json);

  /// A copy goes on to the same bits as the original, and apart from it.
  Run(const Run& other);
  Run& operator=(const Run& other);
  Run(Run&& other) noexcept;
  Run& operator=(Run&& other) noexcept;
  ~Run();

  /// `watcher` is called a few times a second during long calls, on the caller's thread, with the
  /// share that is done. It may throw, to stop the call.
  void watch(std::function<void(double share)> watcher);

  double time() const;
  /// Goes to a scene time, back or forth. The result does not depend on the times visited before.
  void go_to(double time);
  /// Goes on by so long. A time within rounding of a whole nanosecond becomes that.
  void step(double seconds);
  /// Goes on by so long, and gives the objects' states at both ends and at even intervals.
  Samples sample(double seconds, double every);

  std::vector<Parameter> parameters() const;
  /// Gives parameters values, forgets what has been set, and goes back to the scene's start.
  void restart(const std::vector<Parameter>& values = {});
  /// The same, for one.
  void set(const std::string& parameter, double value);

  /// A hinge has a torque and a slider a force, which is the first of the three numbers.
  Vector get(const std::string& name, Quantity quantity) const;
  /// It goes in the run's log, in place of anything that was set at a later time. States that are
  /// set at one moment take effect together, and objects that then overlap are moved clear.
  void set(const std::string& name, Quantity quantity, const Vector& value);
  /// By rows. It turns a vector from the object's frame to the box's.
  std::array<Vector, 3> rotation_matrix(const std::string& object) const;

  /// The balls, then the enabled bodies.
  std::vector<State> objects() const;
  /// The names of the cloths and then the soft solids. One with no name goes by its place in the
  /// file, such as "/cloths/0".
  std::vector<std::string> soft_bodies() const;
  Mesh mesh(const std::string& soft_body) const;
  /// Their names, which may be empty.
  std::vector<std::string> joints() const;
  /// As they stand at this moment.
  std::vector<Measure> measures() const;
  /// Of a formula such as "bob.x". It is NaN if something that it names has gone.
  double value(const std::string& formula) const;
  /// Of formulas at some times, a list for each formula. The run stays where it is.
  std::vector<std::vector<double>> values(const std::vector<std::string>& formulas,
                                          const std::vector<double>& times) const;
  std::vector<Contact> contacts() const;
  /// Those after one time and until another, found by running again. There may be a million.
  std::vector<Impact> impacts(double from, double to) const;
  std::vector<JointForce> joint_forces() const;
  /// The JSON object that `carom run` prints, with `solver_seconds` 0.
  std::string summary() const;
  /// What was odd about the scene or the run so far, such as an unknown field.
  const std::vector<std::string>& warnings() const;

  /// Runs the start for every combination of values, on all cores. The last axis changes fastest.
  std::vector<Outcome> sweep(const std::vector<Axis>& axes, double seconds) const;
  /// The values of some parameters with which the start fits the curves by least squares.
  Estimate fit(const std::vector<Curve>& curves, const std::vector<std::string>& parameters) const;

  /// This moment as JSON, with the start and its log, so that the window can play all of it.
  std::string scene() const;
  /// Writes that, whole or not at all.
  void save(const std::string& path) const;
  /// The scene as it was loaded, with the log. `parse` makes the same run from it, to the bit.
  std::string history() const;
  /// An address at which the web page that is hosted at `base` shows that.
  std::string link(const std::string& base) const;

  // These need OpenGL, but no display.
  Image picture(int width, int height) const;
  /// Of part of the run, as a GIF or an MP4.
  void film(const std::string& path, double from, double to, int width, int height,
            double frames_per_second) const;

 private:
  struct Parts;
  explicit Run(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace carom
