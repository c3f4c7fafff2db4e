#pragma once

#include "core/reflect/formula.hpp"
#include "core/sim/analysis/variables.hpp"

namespace carom {

/// A formula of a scene's parameters and of its motion, such as "bob.y - height".
class Observable {
 public:
  /// What its plain names mean besides those of the scene.
  struct Context {
    std::vector<std::string> abscissa;  ///< these all stand for one number that the caller gives
    bool is_of_object = false;  ///< "speed" and the like are of an object that the caller gives
    std::optional<std::size_t> earlier_measures;  ///< for a measure, how many it may use
    bool is_relative = false;  ///< objects move as the scene's rest frame sees them
  };

  /// The scene's recipes must have been expanded. Throws InputError, at `pointer`.
  Observable(const std::string& text, const Scene& scene, const std::string& pointer,
             const Context& context);
  Observable(const std::string& text, const Scene& scene, const std::string& pointer)
      : Observable(text, scene, pointer, {}) {}

  /// NaN if something that it names is not in the frame.
  double operator()(const Frame& frame, double abscissa = 0, std::size_t object = 0) const;

  /// How far from its true value the rounding of a long run could have put it.
  double noise(const Frame& frame) const;

  /// Whether it names nothing but parameters.
  bool is_constant() const { return terms_.empty(); }
  bool uses_measures() const {
    return std::ranges::count(terms_, Subject::OfMeasure, &Term::subject) > 0;
  }

  /// If it is only one variable, that.
  const FormulaVariable* lone_variable() const { return is_lone_ ? terms_[0].variable : nullptr; }

 private:
  struct Term {
    const FormulaVariable* variable = nullptr;  ///< none for the abscissa
    Subject subject = Subject::OfScene;
    std::string owner;
    std::size_t place = 0;  ///< where that was last
  };

  static std::optional<Term> term_for(const std::string& name, const Scene& scene,
                                      const Context& context, const std::string& pointer);
  static Term owned_term(const std::string& name, const Scene& scene, const std::string& pointer);

  /// Nothing if something that it names is not in the frame.
  std::optional<std::vector<double>> values_in(const Frame& frame, double abscissa,
                                               std::size_t object) const;

  std::vector<Term> terms_;
  std::optional<Formula> formula_;
  bool is_lone_ = false;
  bool is_relative_ = false;
};

/// For a graph's theory, in which x is the horizontal value, as is the name of what is plotted
/// there.
Observable::Context theory_context(const Graph& graph);

/// For the answer to a question, which may use every measure.
Observable::Context answer_context(const Scene& scene);

/// For a collision rule, in which "impact" is the speed of closing.
Observable::Context impact_context();

/// The first whose condition holds, or null.
const Banner* banner_of(const Frame& frame);

/// Throws InputError if a graph, a rule or a question has a bad formula, or names what is not
/// there.
void check_formulas(const Scene& scene);

}  // namespace carom
