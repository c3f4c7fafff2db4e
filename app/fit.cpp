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

void warn_if_times_are_elsewhere(const DataTable& table) {
  for (const DataTable::Column& column : table.columns()) {
    const std::string heading =
        lower_case(trimmed(column.heading.substr(0, column.heading.find_first_of("([/"))));
    if (heading != "t" && heading != "time") continue;
    if (&column != table.columns().data())
      print_warning(
          fmt::format("the first column is taken as the time, though another is headed \"{}\"; "
                      "choose that with --t",
                      printable(column.heading)));
    return;
  }
}

}  // namespace

int fit_scene(const Options& options) {
  const Interruptions interruptions;
  Warnings warnings;
  const Draft draft = load_draft(options.scenes.at(0), options, warnings);
  const DataTable table =
      within(printable(options.data, 300), [&] { return DataTable(read_file(options.data)); });
  const std::size_t times = options.column.empty()
                                ? 0
                                : within("--t", [&] { return table.column_named(options.column); });
  if (options.column.empty()) warn_if_times_are_elsewhere(table);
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
