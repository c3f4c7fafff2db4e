#include "core/workbench/start_formulas.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"

namespace carom {

std::optional<std::string> twin_pointer(const Scene& now, const std::string& pointer,
                                        const Scene& start) {
  std::optional<std::string> twin = pointer;
  if (const std::optional<ObjectRef> id = id_at(now, pointer)) {
    twin = pointer_to(start, *id);
    if (twin) *twin += pointer.substr(pointer_to(now, *id)->size());
  }
  const std::optional<View> ours = find_value(view_of(now), pointer);
  const std::optional<View> theirs = twin ? find_value(view_of(start), *twin) : std::nullopt;
  return theirs && (!ours || ours->field == theirs->field)
             ? twin
             : std::nullopt;  // a file's start may list other kinds
}

std::vector<Binding> carry_formulas(const Scene& start, Scene& moment) {
  drop_formulas(moment);
  if (!start.has_formulas) return {};
  moment.has_formulas = true;
  std::vector<Binding> lost;
  for (const Binding& binding : bindings_in(view_of(start)))
    if (const std::optional<std::string> twin = twin_pointer(start, binding.pointer, moment))
      bind(ref_of(moment), {*twin, binding.formula});
    else
      lost.push_back(binding);
  std::ranges::move(drop_stale_formulas(moment), std::back_inserter(lost));
  return lost;
}

void move_sliders_along(Scene& start) {
  Scene plain = start;
  for (const Binding& binding : drop_stale_formulas(plain)) {
    const Parameter* slider =
        std::ranges::find(start.parameters, trimmed(binding.formula), &Parameter::name);
    const std::string pointer =
        child_pointer("/parameters", slider - start.parameters.begin()) + "/value";
    if (slider == start.parameters.end() || formula_at(view_of(start), pointer))
      throw InputError(at_pointer(binding.pointer), Problem::Conflict,
                       fmt::format("this is set by the formula ={}", printable(binding.formula)),
                       "move its slider, or right-click the number and keep only that");
    set_bound_number(ref_of(start), pointer,
                     resolve(ref_of(start), binding.pointer).engaged().view().number());
  }
}

void warn_of_lost_formulas(const std::vector<Binding>& lost, Warnings& warnings) {
  if (lost.empty()) return;
  warnings.push_back(
      {at_pointer(lost[0].pointer), Problem::Rewritten,
       fmt::format("no longer follows the formula ={}{}", printable(lost[0].formula),
                   lost.size() > 1 ? fmt::format(", and {} went with it",
                                                 counted(lost.size() - 1, "other formula"))
                                   : ""),
       "undo brings it back"});
}

}  // namespace carom
