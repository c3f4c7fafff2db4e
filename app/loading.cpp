#include "app/loading.hpp"

#include <fmt/format.h>

#include "app/output.hpp"
#include "app/progress.hpp"
#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "core/lesson/draws.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/parameters.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

/// An object that a recipe makes can be reached only once the recipe has made it.
bool needs_recipes_expanded(const Scene& scene, const std::vector<std::string_view>& steps) {
  if (scene.make.empty() || steps.size() < 2 || same_word(steps[0], "make") ||
      same_word(steps[0], "forces") || same_word(steps[0], "joints") || !parse_index(steps[1]))
    return false;
  const std::optional<View> list = find_value(view_of(scene), steps[0]);
  return list && *parse_index(steps[1]) >= list->size();
}

/// Into its pointer and its value.
std::pair<std::string, std::string> split_setting(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos || equals == 0)
    throw InputError({}, Problem::Syntax, "expected /pointer=VALUE, as in /seed=7");
  return {(setting[0] == '/' ? "" : "/") + setting.substr(0, equals), setting.substr(equals + 1)};
}

/// A saved moment holds the numbers that its parameters gave, which a new value would not change.
void check_changed_parameters(const SceneFile& file, const SharedList<Parameter>& before,
                              Warnings& warnings) {
  for (const Parameter& parameter : file.parameters) {
    const Parameter* old = std::ranges::find(before, parameter.name, &Parameter::name);
    if (old == before.end() || old->value == parameter.value) continue;
    if (file.start && is_computed_from(*file.start, parameter.name))
      throw InputError(
          {}, Problem::Conflict,
          fmt::format("\"{}\" sets up the start, and this file is a later moment", parameter.name),
          "add --from start, or use --with");
    warn_if_out_of_range(parameter, {parameter.value, parameter.value}, warnings);
  }
}

void apply_set(SceneFile& file, const std::string& setting, Warnings& warnings) {
  const auto [pointer, text] = split_setting(setting);
  if (same_word(pointer, "/version"))
    throw InputError({}, Problem::Conflict, "the version decides how the file is read",
                     "write it in the file");
  const SharedList<Parameter> parameters = file.parameters;
  Scene& scene = file;
  if (needs_recipes_expanded(scene, split_pointer(pointer))) {
    scene = from_file_form(scene);
    validate(scene);
    scene = in_file_form(expand_recipes(scene));
  }

  const bool is_record =
      trimmed(text).starts_with('{');  // which keeps the members that it does not name
  if (file.has_formulas && !is_record) unbind_all(ref_of(file), pointer);
  file.has_formulas = set_from_text(ref_of(file), pointer, text, warnings) || file.has_formulas;
  if (is_record && !pointer.starts_with("/parameters") && text.find("\"=") == std::string::npos)
    drop_stale_formulas(file);
  evaluate_formulas(file);
  check_changed_parameters(file, parameters, warnings);
  // Like an edit in the window, a setting that is not about one object reaches the start too.
  const std::optional<View> twin =
      file.start ? find_value(view_of(*file.start), pointer) : std::nullopt;
  const std::optional<View> value = find_value(view_of(scene), pointer);
  const std::string list = lower_case(split_pointer(pointer).at(0));
  if (twin && value && twin->field == value->field &&
      effect_of(view_of(scene), pointer) != Effect::Initial && list != "balls" &&
      list != "bodies" && list != "links" && list != "skins" &&
      (list != "joints" || split_pointer(pointer).size() > 2)) {
    resolve(ref_of(*file.start), pointer).assign(*value);
    drop_stale_formulas(*file.start);
  }
}

void apply_sets(SceneFile& file, const std::vector<std::string>& settings, Warnings& warnings) {
  const auto is_random = [&] {
    return std::ranges::any_of(file.make,
                               [](const Recipe& recipe) { return yield_of(recipe).is_random; });
  };
  bool seed_is_idle = false;
  for (const std::string& setting : settings) {
    const std::int64_t seed = file.seed;
    within("--set " + printable(setting), [&] { apply_set(file, setting, warnings); });
    seed_is_idle = (seed_is_idle || file.seed != seed) && !is_random();
  }
  if (seed_is_idle)
    warnings.push_back({at_pointer("/seed"), Problem::Conflict,
                        "no recipe here is random, so the seed changes no starting object",
                        file.start ? "try --from start" : ""});
}

void apply_withs(Scene& scene, const std::vector<std::string>& settings, Warnings& warnings) {
  Constants values;
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    const std::optional<double> value =
        equals == std::string::npos ? std::nullopt : parse_number(setting.substr(equals + 1));
    within("--with " + printable(setting), [&] {
      if (!value) throw InputError({}, Problem::Syntax, "expected NAME=NUMBER, as in angle=45");
      values.push_back({std::string(trimmed(setting.substr(0, equals))), *value});
      warn_if_out_of_range(scene.parameters[parameter_index(scene, values.back().name)],
                           {*value, *value}, warnings);
    });
  }
  if (!values.empty()) scene = with_parameters(scene, values);
}

Draft load_unnamed(const std::string& source, const Options& options, Warnings& warnings) {
  if (names_assignment(source))
    throw InputError({}, Problem::Conflict, "this is an assignment in parts, and not one scene",
                     "use carom grade, or a part's scene.json from carom assign");
  SceneFile file = load_scene(scene_meant_by(source), warnings);
  if ((options.from == "start" || !options.withs.empty() || !options.student.empty() ||
       options.verb == Verb::Sweep) &&
      file.start)
    file = SceneFile{start_of(file)};
  apply_sets(file, options.sets, warnings);
  if (!options.student.empty() && options.verb != Verb::Workbench) {
    check_parameters(file);
    Scene& scene = file;
    scene = with_parameters(scene, draws_for(scene, options.student));
  }
  apply_withs(file, options.withs, warnings);
  return open_draft(std::move(file), warnings);
}

template <class Load>
auto reporting(const std::string& source, Warnings& warnings, const Load& load) {
  const auto print_warnings = [&] {
    for (const Diagnostic& warning : warnings)
      print_warning(message_of(warning.within(source_name(source))));
  };
  try {
    auto loaded = load();
    print_warnings();
    return loaded;
  } catch (const InputError& error) {
    print_warnings();  // a mistyped field is often the cause
    throw InputError(error.diagnostic().within(source_name(source)));
  }
}

AssignmentTrial finished(AssignmentTrial trial) {
  ProgressLine progress;
  for (double share = 0; share < 1; progress.show(share)) {
    stop_if_interrupted();
    share = trial.advance();
  }
  return trial;
}

}  // namespace

Draft load_draft(const std::string& source, const Options& options, Warnings& warnings) {
  return reporting(source, warnings, [&] { return load_unnamed(source, options, warnings); });
}

Assignment load_assignment_with(const std::string& source, const Options& options) {
  Warnings warnings;
  return reporting(source, warnings, [&] {
    Assignment assignment = load_assignment(source, warnings);
    for (const std::string& setting : options.sets)
      within("--set " + printable(setting), [&] {
        const auto [pointer, text] = split_setting(setting);
        unbind_all(ref_of(assignment), pointer);
        set_from_text(ref_of(assignment), pointer, text, warnings);
      });
    assignment.seed = options.seed.value_or(assignment.seed);
    check_assignment(assignment);
    return assignment;
  });
}

std::vector<Exercise> load_exercises(const std::string& source, const Assignment& assignment,
                                     std::int64_t seed) {
  Warnings warnings;
  return reporting(source, warnings, [&] { return exercises_of(assignment, seed, warnings); });
}

Assignment with_tolerances(const std::string& source, const Assignment& assignment) {
  Warnings warnings;
  return reporting(source, warnings, [&] {
    return finished({assignment, PartTrial::Extent::Tolerances}).assignment();
  });
}

Handout try_assignment(const std::string& source, const Assignment& assignment) {
  Warnings warnings;
  return reporting(source, warnings, [&] {
    return finished({assignment, PartTrial::Extent::Whole}).handout(warnings);
  });
}

}  // namespace carom
