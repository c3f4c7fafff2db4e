#include <list>

#include "app/loading.hpp"
#include "app/progress.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/check/judge.hpp"
#include "core/io/scene_files.hpp"

namespace carom {
namespace {

void override_positive(const std::string& text, const char* option, double& value) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number <= 0)
    throw InputError(at_source(option), Problem::Value,
                     fmt::format("\"{}\" is not a number above 0", printable(text)));
  value = *number;
}

Scene reference_scene(const Options& options) {
  Warnings warnings;
  Scene scene = load_draft(options.scenes.at(0), options, warnings).now->scene;
  if (!options.tolerance.empty())
    override_positive(options.tolerance, "--tolerance", scene.assignment.tolerance);
  if (!options.duration.empty())
    override_positive(options.duration, "--time", scene.assignment.duration.emplace());
  return scene;
}

/// A gradebook from an earlier run may match the same wildcard as the submissions.
bool is_gradebook(const FilePath& path) {
  return read_file(path).starts_with(gradebook_heading());
}

}  // namespace

int compare_trajectories(const Options& options) {
  const Scene scene = reference_scene(options);
  std::vector<std::string> names = options.trajectories;
  const Interruptions interruptions;
  std::list<AtomicFile> gradebooks;
  for (const std::string& out : options.outs) {
    if (extension_of(out) != ".csv")
      throw InputError(at_source("--out " + out), Problem::Value, "a gradebook is CSV",
                       "end the name in .csv");
    if (std::erase_if(names, [&](const std::string& name) { return is_same_file(name, out); }) >
            0 &&
        !is_gradebook(out))
      throw InputError(at_source("--out " + out), Problem::Conflict,
                       "that is one of the trajectories", "give the gradebook another name");
    gradebooks.emplace_back(out).write(gradebook_heading());
  }
  int status = 0;
  for (const std::string& name : names) {
    Judge judge(name, scene, [&] { return read_file(name); });
    while (judge.step() < 1) stop_if_interrupted();
    const Comparison& comparison = judge.comparison();
    const Judgement::Result result = comparison.verdict.result;
    print(fmt::format("{}: {}\n{}", source_name(name), summary_of(comparison),
                      details_of(comparison)));
    if (result == Judgement::Result::Unreadable)
      print_error(fmt::format("{}: {}", source_name(name), comparison.verdict.reason));
    for (AtomicFile& gradebook : gradebooks) gradebook.write(gradebook_row(comparison));
    status = std::max(status, result == Judgement::Result::Pass         ? 0
                              : result == Judgement::Result::Unreadable ? kBadInput
                                                                        : 1);
  }
  for (AtomicFile& gradebook : gradebooks) gradebook.commit();
  return status;
}

}  // namespace carom
