#pragma once

#include <functional>

#include "core/reflect/formula.hpp"
#include "core/scene/scene.hpp"
#include "core/sim/forces/force_law.hpp"

namespace carom {

/// The motion that a solver is trying, at one instant.
struct LiveMotion {
  using StateOf = std::function<KinematicState(std::size_t object)>;
  /// A joint's coordinate and its rate, in radians or metres. Nothing if it is as the scene has it.
  using CoordinateOf = std::function<std::optional<Vec2>(std::size_t joint)>;

  const StateOf& state_of;
  const CoordinateOf& coordinate_of;  ///< may be empty
  double time = 0;                    ///< the scene's
};

/// A formula that the solver evaluates on the true motion. It may read the time, parameters,
/// counters, and the named objects and joints.
class LiveFormula {
 public:
  /// Plain names in `own` stand for values that the caller gives. Throws InputError, at `pointer`.
  LiveFormula(const std::string& text, const Scene& scene, const std::string& pointer,
              std::span<const std::string_view> own = {});

  double operator()(const LiveMotion& motion, std::span<const double> own = {}) const;

  /// Why a run stops if it has no finite value.
  const Diagnostic& fault() const { return fault_; }
  bool reads_time() const;
  /// Whether it reads a joint or a spin.
  bool reads_turning() const;

 private:
  struct Term {
    enum class Source : std::uint8_t { Time, Own, OfObject, OfJoint };

    Source source = Source::Time;
    std::size_t index = 0;     ///< of the caller's value, the object or the joint
    std::size_t quantity = 0;  ///< of those that it has
    double unit = 1;           ///< the file's, in radians or metres
    double in_scene = 0;       ///< a joint's value there
  };

  static Term term_for(const std::string& name, const Scene& scene, const std::string& pointer);

  std::vector<Term> terms_;
  std::optional<Formula> formula_;
  Diagnostic fault_;
};

/// The objects that a live formula names, with the ends of the joints that it names.
std::vector<std::size_t> objects_read_by(const std::string& text, const Scene& scene);

/// Whether a formula is the default, which need not be evaluated.
inline bool is_zero(const FormulaText& formula) {
  return formula.text == FormulaText().text;
}

/// What stops a run when the formula at `pointer` has no finite value.
Diagnostic formula_fault(const std::string& pointer, const std::string& text);

}  // namespace carom
