#include "app/grading/whole_class.hpp"

#include <atomic>
#include <mutex>
#include <set>

#include "app/progress.hpp"
#include "core/base/parallel.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

/// Returns why not, if it cannot.
std::string copy_hand_in(const HandIn& hand_in, const FilePath& folder) {
  make_folders(folder);
  try {
    for (const HandIn::File& file : hand_in.files) copy_path(file.source, folder / file.name);
  } catch (const RunError& error) {
    return printable(error.what(), 400);
  }
  const std::vector<FilePath> entries = list_folder(folder).entries;
  const auto is_archive = [](const FilePath& entry) { return extension_of(entry) == ".zip"; };
  return !entries.empty() && std::ranges::all_of(entries, is_archive)
             ? "the submission is a zip file; unzip it into a folder of the same name"
             : "";
}

/// What a student has that keeps a mark from being filled in; empty if nothing.
std::string obstacle_to_marking(const std::vector<std::size_t>& submissions, const Results& results,
                                const std::string& old_mark) {
  if (submissions.empty()) return "no submission that is surely theirs";
  if (submissions.size() > 1) return counted(submissions.size(), "submission");
  if (!results.programs[submissions[0]].was_opened) return "a submission that could not be opened";
  return old_mark.empty() || reading_of(old_mark)
             ? ""
             : fmt::format("the mark \"{}\"", printable(old_mark));
}

}  // namespace

// All are copied first: a program that is started while another is being copied would hold it open.
std::vector<Marks> mark_all(const std::vector<HandIn>& hand_ins, const Marker& marker) {
  const std::vector<ScratchFolder> scratches(hand_ins.size());
  const auto folder_of = [&](std::size_t i) { return scratches[i].path(); };
  std::vector<std::string> failures;
  for (std::size_t i = 0; i < hand_ins.size(); ++i)
    failures.push_back(copy_hand_in(hand_ins[i], folder_of(i) / "work"));
  std::vector<Marks> all(hand_ins.size());
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t done = 0;
  ProgressLine progress;
  parallel_for(hand_ins.size(), [&](std::size_t /*chunk*/) {
    for (std::size_t i = next++; i < all.size();
         i = next++) {  // programs differ too much in time to be dealt out beforehand
      stop_if_interrupted();
      all[i] = failures[i].empty()
                   ? marker.mark(hand_ins[i].label(), folder_of(i) / "work", folder_of(i), i)
                   : marker.failed_marks(hand_ins[i].label(), {failures[i]});
      all[i].was_opened = failures[i].empty();
      remove_path(folder_of(i));
      const std::scoped_lock lock(mutex);
      progress.show(static_cast<double>(++done) / static_cast<double>(all.size()));
    }
  });
  return all;
}

std::string fill_roster(Roster& roster, const std::vector<HandIn>& hand_ins,
                        const Results& results) {
  std::string unmatched;
  std::size_t replaced = 0;
  std::vector<std::vector<std::size_t>> by_student(roster.size());
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    const Roster::Owners owners = roster.owners_of(hand_ins[i]);
    for (const std::size_t student : owners.students) by_student[student].push_back(i);
    if (owners.students.empty())
      unmatched += fmt::format("unmatched: the submission \"{}\" {}\n",
                               printable(hand_ins[i].label(), 200), owners.why_none);
  }
  for (std::size_t student = 0; student < roster.size(); ++student) {
    const std::vector<std::size_t>& own = by_student[student];
    if (const std::string obstacle = obstacle_to_marking(own, results, roster.mark_of(student));
        !obstacle.empty()) {
      unmatched += fmt::format("unmatched: the student \"{}\" has {}, and was left as they were\n",
                               printable(roster.name_of(student), 200), obstacle);
      continue;
    }
    const Marks& marks = results.programs[own[0]];
    replaced += roster.mark_of(student).empty() ? 0 : 1;
    roster.fill(student, results.score(marks), first_failure(results, marks));
  }
  return fmt::format("the marks are in the column \"{}\", {}{}\n{}",
                     printable(roster.marks_heading(), 200), roster.scale_text(),
                     replaced > 0 ? ", in place of " + counted(replaced, "earlier one") : "",
                     unmatched);
}

void write_reports(const Results& results, const FilePath& folder) {
  make_folders(folder);
  std::set<std::string> taken;
  for (const Marks& marks : results.programs) {
    std::string stem = file_safe(marks.name);
    while (stem.empty() || !taken.insert(stem).second) stem += '_';
    write_file(folder / (stem + ".html"),
               results_html({results.assignment, results.seed, {&marks, 1}}));
  }
}

}  // namespace carom
