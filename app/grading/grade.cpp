#include <random>

#include "app/grading/whole_class.hpp"
#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/painting.hpp"
#include "app/progress.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"

namespace carom {
namespace {

/// Short enough to type again.
std::int64_t fresh_seed() {
  std::random_device random;
  return std::uniform_int_distribution<std::int64_t>(1'000, 999'999'999)(random);
}

/// Before any program runs, so that a slip costs no time.
void check_grade_outs(const Options& options) {
  for (const std::string& out : options.outs) {
    const std::string ending = extension_of(out);
    if (ending != ".json" && ending != ".xml" && ending != ".csv" && ending != ".html")
      throw InputError(at_source("--out " + out), Problem::Value,
                       "that format cannot be written here",
                       "end the name in .json, .xml, .csv or .html");
    if (ending == ".json" && !options.submissions.empty())
      throw InputError(at_source("--out " + out), Problem::Conflict,
                       "Gradescope's results are for one program",
                       "use .csv, .xml or .html for a class");
    if (is_same_file(out, options.scenes[0]) || is_same_file(out, options.roster))
      throw InputError(at_source("--out " + out), Problem::Conflict,
                       "that is the assignment or the roster", "give the results another name");
    const AtomicFile can_be_written(out);
  }
  if (!options.roster.empty() && std::ranges::none_of(options.outs, [](const std::string& out) {
        return extension_of(out) == ".csv";
      }))
    throw InputError(at_source("--roster"), Problem::Conflict, "the filled roster needs a name",
                     "add --out marks.csv");
}

void write_results(const Results& results, const std::optional<Roster>& roster,
                   const Options& options) {
  for (const std::string& out : options.outs) {
    const std::string ending = extension_of(out);
    write_file(out, ending == ".json"   ? gradescope_json(results, results.programs[0])
                    : ending == ".xml"  ? junit_xml(results)
                    : ending == ".html" ? results_html(results)
                    : roster            ? roster->text()
                                        : results_csv(results));
  }
}

int status_of(const Results& results) {
  return std::ranges::all_of(results.programs,
                             [&](const Marks& marks) { return results.has_full_marks(marks); })
             ? 0
             : 1;
}

/// Only what an earlier run left there is removed, or it would be taken for this one's.
FilePath keeping_folder(const FilePath& folder, const std::vector<Exercise>& exercises) {
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    const FilePath own = folder / file_stem_of(exercises[i].part(), i);
    write_start(exercises[i], own);
    if (is_plain_file(output_path(exercises[i], own))) remove_path(output_path(exercises[i], own));
  }
  return whole_path(folder);
}

/// The current folder, without the assignment or earlier results.
void copy_own_work(const FilePath& folder, const Options& options) {
  const FilePath here = resolved_path(".");
  if (lies_within(resolved_path(folder), here))
    throw InputError(at_source("--confined"), Problem::Conflict,
                     "the current folder holds the temporary one, and cannot be copied there",
                     "run this in the program's own folder");
  copy_path(here, folder);
  for (const FilePath& secret : secrets_of(options))
    if (lies_within(secret, here)) remove_path(folder / secret.lexically_relative(here));
}

int grade_one(const Assignment& assignment, std::int64_t seed,
              const std::vector<Exercise>& exercises, const Options& options) {
  const ScratchFolder scratch;
  const Marker marker(exercises, options);
  const FilePath folder = options.confined ? scratch.path() / "work" : FilePath();
  if (options.confined) copy_own_work(folder, options);
  const std::array marks{marker.mark(
      {}, folder, options.keep.empty() ? scratch.path() : keeping_folder(options.keep, exercises))};
  const Results results{assignment, seed, marks};
  write_results(results, std::nullopt, options);
  print(results_text(results, marks[0]));
  return status_of(results);
}

int grade_class(const Assignment& assignment, std::int64_t seed,
                const std::vector<Exercise>& exercises, const Options& options) {
  std::optional<Roster> roster;
  if (!options.roster.empty())
    within(source_name(options.roster), [&] {
      roster.emplace(
          read_file(options.roster),
          RosterColumn{options.column, assignment.title, full_marks(assignment), options.out_of});
    });
  const std::vector<HandIn> hand_ins =
      within(source_name(options.submissions), [&] { return hand_ins_of(options.submissions); });
  for (const Exercise& exercise : exercises)
    exercise.prepare(paint_headless);  // on this thread, and before any time is spent
  const std::vector<Marks> all = mark_all(hand_ins, Marker(exercises, options));
  const Results results{assignment, seed, all};
  const auto was_judged = [](const Marks& marks) {
    return std::ranges::any_of(marks.parts, &PartMark::was_judged);
  };
  if (roster && std::ranges::none_of(all, was_judged))
    throw InputError(
        at_source("--run"), Problem::Value,
        "no submission wrote anything to judge, so no marks were written: " +
            first_failure(results, all[0]),
        options.unconfined
            ? "check the commands"
            : "check the commands, and give --allow for any of your folders that they read");
  const std::string unmatched = roster ? fill_roster(*roster, hand_ins, results) : "";
  write_results(results, roster, options);
  if (!options.reports.empty()) write_reports(results, options.reports);
  for (const Marks& marks : all) {
    const std::string failure = first_failure(results, marks);
    print(fmt::format("{}: {}{}\n", printable(marks.name, 200), results.score_text(marks),
                      failure.empty() ? "" : "; " + failure));
  }
  print(fmt::format("{}, with seed {}\n{}", counted(all.size(), "submission"), seed, unmatched));
  return status_of(results);
}

}  // namespace

int grade_programs(const Options& options) {
  const Interruptions interruptions;
  const Assignment assignment =
      with_tolerances(options.scenes[0], load_assignment_with(options.scenes[0], options));
  const std::int64_t seed = options.seed ? *options.seed : fresh_seed();
  const std::vector<Exercise> exercises = load_exercises(options.scenes[0], assignment, seed);
  check_grade_outs(options);
  return (options.submissions.empty() ? grade_one : grade_class)(assignment, seed, exercises,
                                                                 options);
}

}  // namespace carom
