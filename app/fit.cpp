// The verb fit.

#include "core/sim/analysis/fit.hpp"

#include <fmt/format.h>

#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/progress.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/io/data_table.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/sim/analysis/observable.hpp"

namespace carom {
namespace {

/// A formula may hold "=" too, so the column follows the last.
FitCurve curve_from(const std::string& text, const DataTable& table, std::size_t times,
                    const Scene& scene) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos)
    throw InputError({}, Problem::Syntax, "expected FORMULA=COLUMN, as in bob.y=y");
  const Observable compiled(text.substr(0, equals), scene, "");
  return {text.substr(0, equals),
          table.points(times, table.column_named(std::string(trimmed(text.substr(equals + 1)))))};
}

/// The first. If only another is headed as the time, any fit would be nonsense, and is refused.
std::size_t column_of_times(const DataTable& table) {
  for (const char* name : {"t", "time"})
    if (const std::optional<std::size_t> headed = table.column_headed(name); headed > 0U)
      throw InputError(
          {}, Problem::Conflict,
          fmt::format("the first column would be taken as the time, but another is headed \"{}\"",
                      printable(table.columns()[*headed].heading)),
          fmt::format("say which is the time, as in --t {}", *headed + 1));
    else if (headed)
      break;
  return 0;
}

}  // namespace

int fit_scene(const Options& options) {
  const Interruptions interruptions;
  Warnings warnings;
  const Draft draft = load_draft(options.scenes.at(0), options, warnings);
  const DataTable table =
      within(printable(options.data, 300), [&] { return DataTable(read_file(options.data)); });
  const std::size_t times = within("--t", [&] {
    return options.column.empty() ? column_of_times(table) : table.column_named(options.column);
  });
  std::vector<FitCurve> curves;
  curves.reserve(options.ys.size());
  for (const std::string& y : options.ys)
    curves.push_back(
        within("--y " + printable(y), [&] { return curve_from(y, table, times, draft.opening); }));
  Fit fit(draft.start, curves, options.varied);
  ProgressLine progress;
  for (double share = 0; share < 1; share = fit.advance()) {
    stop_if_interrupted();
    progress.show(share);
  }
  const FitResult result = fit.result();
  std::string members;
  for (std::size_t i = 0; i < result.values.size(); ++i)
    members += fmt::format(R"({}"{}": {{"value": {}, "error": {}}})", i > 0 ? ", " : "",
                           result.values[i].name, exact_text(result.values[i].value),
                           exact_text(result.errors[i]));
  print(fmt::format("{{\"parameters\": {{{}}}, \"rms\": {}}}\n", members, exact_text(result.rms)));
  return 0;
}

}  // namespace carom
