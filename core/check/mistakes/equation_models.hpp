#pragma once

#include <functional>

#include "core/check/stepper.hpp"

namespace carom {

/// The equations that a program may be following.
struct ProgramEquations {
  Scene scene;
  Slips slips;
};

/// A wrong equation, which may have one factor in it that should be 1.
struct EquationModel {
  std::string term;  ///< that it is about
  /// For that factor; empty if the value makes no sense.
  std::function<std::string(double)> name;
  std::function<void(ProgramEquations&, double)> apply;
  bool is_fitted = false;
  int haste = 1;                ///< how many times as many steps its motion needs
  bool covers_others = false;   ///< its name speaks for every later model that fits as well, if any
                                ///< factor of its own is 0
  bool is_last_resort = false;  ///< it is so general that it is named only if nothing else is
  bool is_of_method = false;    ///< its equations are right, and its steps are not
};

/// Models, as they are gathered.
class ModelList {
 public:
  using Apply = std::function<void(ProgramEquations&)>;
  using Scale = std::function<void(ProgramEquations&, double)>;

  explicit ModelList(const Scene& start);

  void add(std::string term, std::string name, Apply apply);
  template <class Value>
  void add(std::string term, std::string name, Value Slips::*slip, Value value) {
    add(std::move(term), std::move(name),
        [slip, value](ProgramEquations& wrong) { wrong.slips.*slip = value; });
  }
  void add_fitted(std::string term, std::function<std::string(double)> name, Scale scale);
  /// It may be missing, reversed or scaled.
  void add_scaled(const std::string& term, Scale scale);

  const Scene& scene;
  std::vector<EquationModel> models;

 private:
  double mass_;
};

/// As `strength_name`, and it knows the factor between degrees and radians.
std::string scaled_name(const std::string& term, double factor, double mass = 0);
/// Within 2%.
bool is_about(double factor, double value);

void add_force_models(ModelList& list);
void add_joint_models(ModelList& list);
void add_turning_models(ModelList& list);

/// Every one that this scene gives room for. Of those about one term, the likeliest come first.
std::vector<EquationModel> equation_models(const Scene& scene, bool judges_turning);

}  // namespace carom
