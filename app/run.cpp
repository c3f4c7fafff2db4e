#include "app/arguments.hpp"
#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/script.hpp"
#include "app/verbs.hpp"
#include "core/export/trajectory.hpp"
#include "core/io/scene_files.hpp"

namespace carom {
namespace {

OpenRecording open_output(const std::string& out, Script& script, const Options& options) {
  if (options.orientation && extension_of(out) == ".csv")
    return record_trajectory(out, TrajectoryKind::WithOrientation);
  if (extension_of(out) != ".json")
    return format_for(ExportFormat::Group::Motion, extension_of(out), "--out " + out).open(out, {});
  return record_last(out, [&script](const Frame& /*last*/, AtomicFile& file) {
    write_scene_to(script.bench().document().as_file(), file);
  });
}

OpenRecording open_table(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos)
    throw InputError(at_source("--table " + setting), Problem::Syntax,
                     "expected KIND=FILE, as in links=links.csv");
  return format_for(ExportFormat::Group::Table, setting.substr(0, equals), "--table " + setting)
      .open(setting.substr(equals + 1), {});
}

}  // namespace

int run_scene(const Options& options) {
  Script script(options);
  const double interval = parse_interval(options.every, kUsualSampleInterval);

  std::vector<OpenRecording> recordings;  // opened before the run, so that a bad name fails at once
  for (const std::string& out : options.outs)
    recordings.push_back(open_output(out, script, options));
  for (const std::string& table : options.tables) recordings.push_back(open_table(table));
  script.record(recordings, interval);
  if (!script.take_requests().empty())
    print_warning("a --key asked for something that only the window can do, and was passed over");
  print(summary_text(script.frame(), script.solver_seconds()) + "\n");
  return 0;
}

}  // namespace carom
