#include <list>

#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/painting.hpp"
#include "app/progress.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/check/judge.hpp"
#include "core/io/picture_codec.hpp"
#include "core/io/picture_files.hpp"
#include "core/io/scene_files.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

constexpr int kLargestJudgedPicture = 4096;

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
    override_positive(options.tolerance, "--tolerance", scene.assignment.tolerance.emplace());
  if (!options.duration.empty())
    override_positive(options.duration, "--time", scene.assignment.duration.emplace());
  return scene;
}

/// A gradebook from an earlier run may match the same wildcard as the submissions.
bool is_gradebook(const FilePath& path) {
  return read_file(path).starts_with(gradebook_heading());
}

/// Holds files of any kind against one scene.
class FileJudge {
 public:
  explicit FileJudge(Scene start) : start_(std::move(start)) {}

  /// With its row for a gradebook.
  std::pair<Finding, std::string> judge(const std::string& name) {
    Finding finding;
    try {
      std::string bytes = read_file(name);
      if (is_picture(bytes))
        finding = judge_drawn(bytes);
      else if (const std::string_view kind = table_kind_of(bytes); !kind.empty())
        finding = judge_table(kind, start_, end().scene, std::move(bytes));
      else
        return judge_moving(name, std::move(bytes));
    } catch (const InputError& error) {
      finding = finding_of(Verdict::Unreadable, error.what());
    }
    return {finding, gradebook_row(name, finding)};
  }

 private:
  std::pair<Finding, std::string> judge_moving(const std::string& name, std::string bytes) const {
    Judge judge(name, start_, [&] { return std::move(bytes); });
    while (judge.step() < 1) stop_if_interrupted();
    return {finding_of(judge.comparison()), gradebook_row(judge.comparison())};
  }

  Finding judge_drawn(const std::string& bytes) {
    if (const auto [width, height] = picture_size(bytes);
        std::max(width, height) > kLargestJudgedPicture)
      throw InputError(
          {}, Problem::Limit,
          fmt::format("a side is past the limit of {} pixels", with_commas(kLargestJudgedPicture)),
          "draw it smaller");
    const Picture found = read_picture(bytes);
    if (pictures_.empty() || pictures_[0].width != found.width ||
        pictures_[0].height != found.height)
      pictures_ =
          right_pictures(end(), {found.width, found.height}, style_of(start_.lab), paint_headless);
    return judge_picture(pictures_, found);
  }

  const Frame& end() {
    if (!end_) end_ = end_of(start_);
    return *end_;
  }

  Scene start_;
  std::optional<Frame> end_;
  std::vector<Picture> pictures_;  ///< at the last size asked for
};

/// Takes any earlier gradebook out of `names`.
void check_compare_out(const std::string& out, std::vector<std::string>& names) {
  const bool is_strip = extension_of(out) == ".png";
  if (!is_strip && extension_of(out) != ".csv")
    throw InputError(at_source("--out " + out), Problem::Value,
                     "a gradebook is CSV, and a strip is a PNG", "end the name in .csv or .png");
  if (std::erase_if(names, [&](const std::string& name) { return is_same_file(name, out); }) > 0 &&
      !is_gradebook(out))
    throw InputError(at_source("--out " + out), Problem::Conflict,
                     "that is one of the trajectories or pictures", "give it another name");
  if (is_strip && (names.size() != 1 || extension_of(names[0]) == ".csv"))
    throw InputError(at_source("--out " + out), Problem::Conflict, "a strip shows one picture",
                     "compare one picture at a time");
}

}  // namespace

int compare_files(const Options& options) {
  FileJudge judge(reference_scene(options));
  std::vector<std::string> names = options.trajectories;
  const Interruptions interruptions;
  std::list<AtomicFile> gradebooks;
  std::vector<std::string> strips;
  for (const std::string& out : options.outs) {
    check_compare_out(out, names);
    if (extension_of(out) == ".png")
      strips.push_back(out);
    else
      gradebooks.emplace_back(out).write(gradebook_heading());
  }
  int status = 0;
  for (const std::string& name : names) {
    const auto [finding, row] = judge.judge(name);
    print(fmt::format("{}: {}\n{}", source_name(name), finding.summary,
                      details_text(finding.details)));
    if (finding.verdict == Verdict::Unreadable)
      print_error(fmt::format("{}: {}", source_name(name), finding.reason));
    for (AtomicFile& gradebook : gradebooks) gradebook.write(row);
    for (const std::string& strip : strips)
      if (finding.strip) write_file(strip, png_bytes(*finding.strip));
    status = std::max(status, finding.verdict == Verdict::Pass         ? 0
                              : finding.verdict == Verdict::Unreadable ? kBadInput
                                                                       : 1);
  }
  for (AtomicFile& gradebook : gradebooks) gradebook.commit();
  return status;
}

}  // namespace carom
