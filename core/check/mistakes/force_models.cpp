// Wrong generators and formulas.

#include <fmt/format.h>

#include <set>

#include "core/base/words.hpp"
#include "core/check/mistakes/equation_models.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/named_formulas.hpp"
#include "core/scene/references.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/live_formula.hpp"

namespace carom {
namespace {

/// The parts of a formula that are added up, each with its sign.
std::vector<std::string> terms_of(const std::string& formula) {
  std::vector<std::string> terms(1);
  int depth = 0;
  for (const char letter : formula) {
    const std::string_view before = trimmed(terms.back());
    const bool is_exponent = before.size() > 1 && std::tolower(before.back()) == 'e' &&
                             std::isdigit(before[before.size() - 2]) != 0;
    if (depth == 0 && std::string_view("?<>=").find(letter) != std::string_view::npos)
      return {formula};
    if (depth == 0 && (letter == '+' || letter == '-') && !before.empty() && !is_exponent &&
        std::string_view("*/^+-").find(before.back()) == std::string_view::npos)
      terms.emplace_back();
    depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    terms.back() += letter;
  }
  return terms;
}

/// With each sine and cosine taking degrees.
std::string in_degrees(std::string formula) {
  for (const std::string_view call : {"sin(", "cos("})
    for (std::size_t at = formula.find(call); at != std::string::npos;
         at = formula.find(call, at + 1)) {
      std::size_t end = at + call.size();
      for (int depth = 1; depth > 0 && end < formula.size(); ++end)
        depth += formula[end] == '(' ? 1 : formula[end] == ')' ? -1 : 0;
      formula.insert(end, ")").insert(at + call.size(), "deg*(");
    }
  return formula;
}

/// Changes each of the scene's generators of one kind.
template <class Kind, class Change>
auto on_each(Change change) {
  return [change](ProgramEquations& wrong, auto... factor) {
    change_forces(wrong.scene, [&](Force& force, const std::string& /*pointer*/) {
      if (Kind* kind = std::get_if<Kind>(&force)) change(*kind, factor...);
    });
  };
}

/// `{0}` in the pattern stands for each axis's letter, and `{1}` for that part of `centre`.
void add_formula_force(Scene& scene, const std::string& pattern, const Vec3& centre = {}) {
  FormulaForce formula;
  for (int axis = 0; axis < 3; ++axis)
    formula.force[axis] =
        FormulaText{fmt::format(fmt::runtime(pattern), "xyz"[axis], centre[axis])};
  scene.forces.edit().emplace_back(formula);
}

void add_linear_drag(Scene& scene, double strength) {
  Drag drag;
  drag.strength = strength;
  scene.forces.edit().emplace_back(drag);
}

std::vector<double> masses_to_power(const Scene& scene, int power) {
  std::vector<double> factors;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    factors.push_back(power > 0 ? object_at(scene, i).mass : 1 / object_at(scene, i).mass);
  return factors;
}

void add_whole_force(ModelList& list, std::size_t kind, const std::string& term) {
  list.add_scaled(term, [kind](ProgramEquations& wrong, double factor) {
    wrong.slips = {.generator = kind, .factors = std::vector(object_count(wrong.scene), factor)};
  });
  for (const int power : {1, -1})
    list.add(
        term,
        term + (power > 0 ? " is multiplied by the mass, or is a force that is not divided by it"
                          : " is divided by the mass once too often"),
        [kind, factors = masses_to_power(list.scene, power)](ProgramEquations& wrong) {
          wrong.slips = {.generator = kind, .factors = factors};
        });
}

/// For the kinds that have no parts to get wrong.
void add_parts(ModelList& /*list*/, const Generator& /*force*/) {}

void add_parts(ModelList& list, const Drag& drag) {
  if (drag.quadratic == 0)
    return list.add("drag", "drag grows as the speed squared, where the scene's is linear",
                    on_each<Drag>([](Drag& each) { std::swap(each.strength, each.quadratic); }));
  list.add("drag", "quadratic drag is taken to be linear, without its factor |v|",
           on_each<Drag>([](Drag& each) { each.strength += std::exchange(each.quadratic, 0); }));
  const auto as_formula = [drag](ProgramEquations& wrong, double factor, const char* speed) {
    on_each<Drag>([](Drag& each) { each.quadratic = 0; })(wrong);
    add_formula_force(wrong.scene,
                      fmt::format("-m*({})*v{{0}}*{}", factor * drag.quadratic, speed));
  };
  const char* by_axes =
      "quadratic drag is worked out along each axis apart, where it should be |v|·v";
  for (const auto& [name, speed] :
       {std::pair(by_axes, "abs(v{0})"), std::pair(by_axes, "v{0}"),
        std::pair("quadratic drag is |v|²·v, where it should be |v|·v", "(vx^2+vy^2+vz^2)")})
    list.add("drag", name, [as_formula, wrong_speed = speed](ProgramEquations& wrong) {
      as_formula(wrong, 1, wrong_speed);
    });
  if (drag.strength == 0) return;
  list.add_scaled("linear drag",
                  on_each<Drag>([](Drag& each, double factor) { each.strength *= factor; }));
  list.add_scaled("quadratic drag", [as_formula](ProgramEquations& wrong, double factor) {
    as_formula(wrong, factor, "sqrt(vx^2+vy^2+vz^2)");
  });
}

/// Each with what r is divided by, and the potential of that, where {0} is r² and {1} the
/// softening.
struct WrongLaw {
  const char* words;
  const char* divisor;
  const char* potential;
};
constexpr auto kWrongLaws = std::to_array<WrongLaw>(
    {{" does not fall with distance, where it should fall as 1/r²", "sqrt({0}+{1}^2)",
      "sqrt({0}+{1}^2)"},
     {" falls as 1/r, where it should fall as 1/r²", "({0}+{1}^2)", "ln({0}+{1}^2)/2"},
     {" falls as 1/r³, where it should fall as 1/r²", "({0}+{1}^2)^2", "-0.5/({0}+{1}^2)"},
     {" is softened in its size but not in its direction, as r/(|r|·(r² + softening²))",
      "(sqrt({0})*({0}+{1}^2))", "atan(sqrt({0})/{1})/{1}"}});

void add_parts(ModelList& list, const Well& /*well*/) {
  for (const WrongLaw& law : kWrongLaws)
    list.add("the well", std::string("the well") + law.words, [law](ProgramEquations& wrong) {
      for (const Force& force : std::exchange(wrong.scene.forces, {})) {
        const Well* well = std::get_if<Well>(&force);
        if (well == nullptr || !well->enabled) {
          wrong.scene.forces.edit().push_back(force);
          continue;
        }
        const std::string square = fmt::format("(x-({}))^2+(y-({}))^2+(z-({}))^2", well->position.x,
                                               well->position.y, well->position.z);
        add_formula_force(
            wrong.scene,
            fmt::format("m*{}*(({{1}})-{{0}})/{}", well->strength,
                        fmt::format(fmt::runtime(law.divisor), square, well->softening)),
            well->position);
      }
    });
}

void add_parts(ModelList& list, const Gravitation& gravitation) {
  const auto equal_masses = [](ProgramEquations& wrong) {
    for (std::size_t i = 0; i < object_count(wrong.scene); ++i)
      edit_object(wrong.scene, i).mass = 1;
  };
  list.add("gravitation", "gravitation leaves out the other object's mass", equal_masses);
  list.add("gravitation", "gravitation uses an object's own mass, where it should use the other's",
           [equal_masses, factors = masses_to_power(list.scene, 1)](ProgramEquations& wrong) {
             equal_masses(wrong);
             wrong.slips = {.generator = Force(Gravitation()).index(), .factors = factors};
           });
  for (const WrongLaw& law :
       std::span(kWrongLaws).first(kWrongLaws.size() - (gravitation.softening > 0 ? 0 : 1))) {
    PairPotential pair;
    pair.potential.text =
        fmt::format("{}*m1*m2*({})", gravitation.strength,
                    fmt::format(fmt::runtime(law.potential), "r^2", gravitation.softening));
    list.add("gravitation", std::string("gravitation") + law.words,
             [pair](ProgramEquations& wrong) {
               for (Force& force : wrong.scene.forces.edit())
                 if (std::holds_alternative<Gravitation>(force)) force = pair;
             });
  }
}

void add_parts(ModelList& list, const Liquid& liquid) {
  if (!list.scene.balls.empty())
    list.add("the liquid",
             "a ball's depth in the liquid is measured from its centre, where it should be from "
             "its lowest point",
             on_each<Liquid>(
                 [radius = list.scene.balls[0].radius](Liquid& each) { each.level -= radius; }));
  if (liquid.drag == 0) return;
  list.add_scaled("the liquid's lift",
                  on_each<Liquid>([](Liquid& each, double factor) { each.density *= factor; }));
  list.add_scaled("the liquid's drag",
                  on_each<Liquid>([](Liquid& each, double factor) { each.drag *= factor; }));
  list.add("the liquid's drag", "the liquid's drag is not scaled by the share that is under",
           [liquid](ProgramEquations& wrong) {
             on_each<Liquid>([](Liquid& each) { each.drag = 0; })(wrong);
             add_linear_drag(wrong.scene, liquid.drag);
           });
}

void add_parts(ModelList& list, const Rocket& rocket) {
  constexpr double kTrickle = 1e-9;
  list.add("the rocket", "the fuel is added to the rocket's mass, which has it already",
           [fuel = rocket.fuel](ProgramEquations& wrong) {
             for (std::size_t i = 0; i < object_count(wrong.scene); ++i)
               edit_object(wrong.scene, i).mass +=
                   first_of<Rocket>(object_at(wrong.scene, i).forces) ? fuel : 0;
           });
  list.add("the rocket", "the rocket's mass never falls",
           [&start = list.scene](ProgramEquations& wrong) {
             for (std::size_t i = 0; i < object_count(start); ++i)
               edit_object(wrong.scene, i).mass = object_at(start, i).mass;
             on_each<Rocket>([](Rocket& each) {
               std::tie(each.rate, each.exhaust) =
                   std::pair(kTrickle * each.rate, each.exhaust / kTrickle);
             })(wrong);
           });
}

void add_parts(ModelList& list, const Thrust& /*thrust*/) {
  using Turn = Slips::Frame;
  list.add("the thrust", "the thrust's direction is not turned with the body",
           &Slips::thrust_direction, Turn::Unturned);
  list.add("the thrust", "the thrust's offset is not turned with the body", &Slips::thrust_offset,
           Turn::Unturned);
  list.add("the thrust", "the thrust is not turned with the body", [](ProgramEquations& wrong) {
    wrong.slips.thrust_direction = wrong.slips.thrust_offset = Turn::Unturned;
  });
}

template <class Kind>
void add_softening(ModelList& list, const Kind& force, const std::string& term) {
  if constexpr (requires { force.softening; }) {
    if (force.softening == 0) return;
    list.add(term, term + "'s softening is left out",
             on_each<Kind>([](Kind& each) { each.softening = 0; }));
    list.add(term, term + "'s softening is not squared",
             on_each<Kind>([](Kind& each) { each.softening = std::sqrt(each.softening); }));
  }
}

void add_formula_models(ModelList& list) {
  constexpr std::size_t kMostTermsInAll = 36;
  Scene copy = list.scene;
  std::set<std::string> formulas;
  change_solver_formulas(copy, [&](const std::string& text, auto /*own*/) {
    if (!is_zero({text}) && std::ranges::count(names_in(text), "s") == 0) formulas.insert(text);
  });
  for (const std::string& formula : formulas) {
    const auto rewrite = [formula](ProgramEquations& wrong, const std::string& text) {
      change_solver_formulas(wrong.scene, [&](std::string& each, auto /*own*/) {
        each = each == formula ? text : each;
      });
    };
    for (const auto& [name, text] :
         {std::pair("the time in the formula never advances",
                    with_name_replaced(formula, "t", "0")),
          std::pair("a sine or a cosine is given degrees, where the formula has radians",
                    in_degrees(formula))})
      if (text != formula)
        list.add("the formula", name, [rewrite, wrong_text = text](ProgramEquations& wrong) {
          rewrite(wrong, wrong_text);
        });
    const std::vector<std::string> terms = terms_of(formula);
    for (std::size_t i = 0; i < terms.size() && terms.size() * formulas.size() <= kMostTermsInAll;
         ++i) {
      list.add_scaled(fmt::format("the term {}", printable(trimmed(terms[i]))),
                      [=](ProgramEquations& wrong, double factor) {
                        rewrite(wrong, fmt::format("({}) + ({})*(0{}{})", formula, factor - 1,
                                                   i == 0 ? "+" : "", terms[i]));
                      });
      if (terms.size() * formulas.size() == 1) list.models.back().term = "the formula";
    }
  }
}

}  // namespace

void add_force_models(ModelList& list) {
  Scene copy = list.scene;
  std::set<std::size_t> kinds;
  change_forces(copy, [&](const Force& force, const std::string& pointer) {
    if (!is_enabled(force) || !kinds.insert(force.index()).second) return;
    const std::string label = lower_case(choice_at(view_of(list.scene), pointer).label);
    const bool is_plain = std::holds_alternative<Gravity>(force) ||
                          std::holds_alternative<Drag>(force) ||
                          std::holds_alternative<Gravitation>(force);
    const std::string term = is_plain ? label : "the " + label;
    add_whole_force(list, force.index(), term);
    std::visit(
        [&](const auto& kind) {
          add_softening(list, kind, term);
          add_parts(list, kind);
        },
        force);
  });
  if (std::ranges::any_of(list.scene.bodies,
                          [](const Body& body) { return body.acceleration != Vec3(0); }))
    list.add_scaled("the acceleration", [](ProgramEquations& wrong, double factor) {
      for (Body& body : wrong.scene.bodies.edit()) body.acceleration *= factor;
    });
  add_formula_models(list);
  for (std::size_t i = 0; i < list.scene.parameters.size(); ++i) {
    list.add_scaled("the parameter " + list.scene.parameters[i].name,
                    [i](ProgramEquations& wrong, double factor) {
                      wrong.scene.parameters.edit()[i].value *= factor;
                    });
    list.models.back().is_last_resort = true;
  }
  if (uniform_gravity(list.scene) == Vec3(0))
    list.add_fitted(
        "gravity",
        [](double factor) {
          return factor > 1
                     ? fmt::format("gravity of {:.3g} m/s² is added, where the scene has none",
                                   factor - 1)
                     : "";
        },
        [](ProgramEquations& wrong, double factor) {
          add_formula_force(wrong.scene, "m*({1})", {0, 1 - factor, 0});
        });
  list.add_fitted(
      "damping",
      [](double factor) {
        return factor > 1
                   ? fmt::format(
                         "the velocities are damped at {:.2g}/s, where the scene has no such drag",
                         factor - 1)
                   : "";
      },
      [](ProgramEquations& wrong, double factor) { add_linear_drag(wrong.scene, factor - 1); });
  list.models.back().is_last_resort = true;
}

}  // namespace carom
