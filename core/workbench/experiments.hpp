#pragma once

// Making sliders, measures, graphs and lessons without typing.

#include "core/scene/scene.hpp"
#include "core/sim/analysis/variables.hpp"
#include "core/workbench/command.hpp"
#include "core/workbench/draft.hpp"

namespace carom {

/// Adds a slider that has the value of the number at `pointer`, and binds the number to it.
void make_parameter(Workbench& bench, const std::string& pointer);

/// What the selection is, as measures and graphs see it: with nothing selected, the scene.
struct MeasuredThing {
  Subject subject = Subject::OfScene;
  std::string pointer;
  std::vector<const FormulaVariable*> variables;
};

MeasuredThing measured_thing(const Workbench& bench);

/// For "first", the instant is that of the thing's first impact. These give it a name if it has
/// none.
void add_measure(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable,
                 Take take);
void add_graph(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable);
void add_spectrum(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable);
/// Of a position against its rate, once a second.
void add_section(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable);
/// Against the scene's last slider, which it must have.
void add_bifurcation(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable);
/// The variable that is this one's rate; or its own name if there is none.
std::string_view rate_of(Subject subject, std::string_view variable);
void add_energy_bars(Workbench& bench);
/// Its y against its x; or for a group, a histogram of its speeds.
void add_overview(Workbench& bench, const MeasuredThing& thing);

/// Adds to a change what makes the selected object the observer.
void name_observer(const Workbench& bench, Change& change);

/// `stem`, or that with the first number that makes it free.
std::string unused_name(const std::string& stem,
                        const std::function<bool(const std::string&)>& is_taken);

template <class Named>
std::string unused_in(const SharedList<Named>& list, const std::string& stem) {
  return unused_name(stem, [&](const std::string& name) {
    return std::ranges::count(list, name, &Named::name) > 0;
  });
}

std::vector<Command> experiment_commands();

}  // namespace carom
