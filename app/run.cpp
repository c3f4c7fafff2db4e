#include <list>

#include "app/loading.hpp"
#include "app/script.hpp"
#include "app/verbs.hpp"
#include "core/io/scene_files.hpp"
#include "core/io/trajectory.hpp"

namespace carom {
namespace {

constexpr double kUsualInterval = 0.02;
constexpr double kMostSamples = 1e9;

enum class Format : std::uint8_t { Scene, Csv, Xyz };

Format format_of(const FilePath& path) {
  const std::string extension = extension_of(path);
  if (extension == ".json") return Format::Scene;
  if (extension == ".csv") return Format::Csv;
  if (extension == ".xyz") return Format::Xyz;
  throw InputError("--out " + path.string(),
                   "run cannot write that format; end the name in .json, .csv or .xyz");
}

/// Opened before the run, so that a bad name fails at once.
struct Output {
  Format format;
  AtomicFile file;

  explicit Output(const FilePath& path) : format(format_of(path)), file(path) {
    if (format == Format::Csv) file.write(kCsvHeader);
  }
};

double interval_of(const Options& options, double duration) {
  const bool samples = std::ranges::any_of(
      options.outs, [](const std::string& out) { return format_of(out) != Format::Scene; });
  const double interval =
      options.every.empty() ? kUsualInterval : parse_seconds(options.every, "--every");
  if (interval == 0 || (samples && duration / interval > kMostSamples))
    throw InputError("--every",
                     "that is more than the limit of a billion samples; use a longer interval");
  return interval;
}

void record(Script& script, double interval, std::list<Output>& outputs) {
  for (std::uint64_t sample = 0;; ++sample) {
    const double due = static_cast<double>(sample) * interval;
    const bool is_last = due >= script.duration() - 1e-9 * interval;
    script.advance_to(is_last ? script.duration() : due);
    for (Output& output : outputs) {
      if (output.format == Format::Csv) write_csv_sample(script.frame().scene, output.file);
      if (output.format == Format::Xyz) write_xyz_sample(script.frame().scene, output.file);
    }
    if (is_last || script.has_quit()) return;
  }
}

}  // namespace

int run_scene(const Options& options) {
  Script script(options);
  const double interval = interval_of(options, script.duration());
  std::list<Output> outputs(options.outs.begin(), options.outs.end());
  if (std::ranges::any_of(outputs,
                          [](const Output& output) { return output.format != Format::Scene; }))
    record(script, interval, outputs);
  script.advance_to(script.duration());
  if (!script.take_requests().empty())
    print_warning("a --key asked for something that only the window can do, and was passed over");
  for (Output& output : outputs) {
    if (output.format == Format::Scene)
      write_scene_to(script.bench().document().as_file(), output.file);
    output.file.commit();
  }
  print(summary_text(script.frame(), script.solver_seconds()) + "\n");
  return 0;
}

}  // namespace carom
