#include "ui/dialogs/data_dialogs.hpp"

#include <fmt/format.h>

#include <set>

#include "core/export/charts.hpp"
#include "core/io/data_table.hpp"
#include "core/reflect/pointer.hpp"
#include "core/sim/analysis/fit.hpp"
#include "core/view/graphs.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr std::size_t kPreviewRows = 5;
constexpr std::size_t kPreviewColumns = 60;  // Dear ImGui's tables have at most 64

struct ColumnChoice {
  std::size_t graph = 0;
  std::string file;
  std::shared_ptr<const DataTable> table;
  std::size_t x = 0;
  std::size_t y = 1;
};

void preview(const Ui& ui, const ColumnChoice& choice) {
  const std::vector<DataTable::Column>& columns = choice.table->columns();
  const std::size_t count = std::min(columns.size(), kPreviewColumns);
  if (!ImGui::BeginTable(
          "Preview", static_cast<int>(count),
          ImGuiTableFlags_ScrollX | ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_PadOuterX,
          {0, ImGui::GetTextLineHeightWithSpacing() * (kPreviewRows + 1)}))
    return;
  for (std::size_t i = 0; i < count; ++i) {
    ImGui::TableNextColumn();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui.px(2)});
    bold_text(ui, printable(columns[i].heading));
    for (const double value :
         std::span(columns[i].values).first(std::min(columns[i].values.size(), kPreviewRows)))
      text(std::isnan(value) ? " " : shown_number(value),
           i == choice.x || i == choice.y ? ui.palette.accent : ui.palette.dim);
    ImGui::PopStyleVar();
  }
  ImGui::EndTable();
}

bool choose_columns(Ui& ui, ColumnChoice& choice) {
  note(ui, fmt::format("{} has {}.", choice.file,
                       counted(choice.table->columns()[0].values.size(), "row")));
  preview(ui, choice);
  std::vector<std::string> labels;
  for (const DataTable::Column& column : choice.table->columns()) {
    std::erase(
        labels.emplace_back(fmt::format("{}: {}", labels.size() + 1, printable(column.heading))),
        '#');  // which would end a label
  }
  std::vector<Choice> choices;
  choices.reserve(labels.size());
  for (const std::string& label : labels)
    choices.push_back({label, label, "A column of the file."});
  drop_down(ui, "Column of x", choices, choice.x, row_label(ui, "Across"));
  drop_down(ui, "Column of y", choices, choice.y, row_label(ui, "Up"));
  const std::optional<std::size_t> pressed = dialog_buttons(ui, {"Cancel", "Import"});
  if (pressed != 1) return pressed.has_value();
  return ui.bench.attempt([&] {
    SharedList<Vec2> data;
    data.edit() = within(choice.file, [&] { return choice.table->points(choice.x, choice.y); });
    ui.bench.edit(
        {"Import data", {Edit::set(child_pointer("/graphs", choice.graph) + "/data", data)}});
  });
}

Dialog fitted_dialog(const FitResult& result, double end, Workbench& bench) {
  const Scene& scene = bench.scene();
  std::string words;
  Change change{"Fit"};
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    const std::size_t index = parameter_index(scene, result.values[i].name);
    const Parameter& parameter = scene.parameters[index];
    words += fmt::format("{} = {} ± {} {}\n", label_of(parameter),
                         shown_number(result.values[i].value, 5), shown_number(result.errors[i], 2),
                         printable(parameter.unit));
    change.edits.push_back(
        Edit::set(child_pointer("/parameters", index) + "/value", result.values[i].value));
  }
  return question(
      "The best fit",
      fmt::format("{}\nEach ± is one standard error. The root mean square of the residuals is {}.",
                  words, shown_number(result.rms, 3)),
      {{"Cancel"}, {"Use these values", [&bench, change, end] {
                      if (!bench.edit(change)) return;
                      bench.tab().running = false;
                      bench.document().seek(end);  // so that the fitted curve is drawn
                    }}});
}

Dialog fitting_dialog(const Scene& start, const CurveGraph& graph,
                      const std::set<std::string>& names) {
  const auto fit = std::make_shared<Fit>(
      start,
      std::vector<FitCurve>{{graph.curves[0].y.text, {graph.data.begin(), graph.data.end()}}},
      std::vector(names.begin(), names.end()));
  const double end = std::ranges::max(graph.data, {}, [](const Vec2& point) { return point.x; }).x;
  return progress_dialog("Fitting", [fit, end](Ui& ui) {
    const double share = fit->advance();
    if (share >= 1) ui.dialogs.open(fitted_dialog(fit->result(), end, ui.bench));
    return share;
  });
}

bool choose_parameters(Ui& ui, const CurveGraph& graph, std::set<std::string>& names) {
  note(ui, fmt::format("Choose the parameters to adjust, so that {} fits the {}. The search begins "
                       "from their present values.",
                       printable(graph.curves[0].y.text), counted(graph.data.size(), "point")));
  for (std::size_t i = 0; i < ui.scene().parameters.size(); ++i) {
    const Parameter& parameter = ui.scene().parameters[i];
    if (ui.bench.document().formula_at(child_pointer("/parameters", i) + "/value")) continue;
    bool is_varied = names.contains(parameter.name);
    if (ImGui::Checkbox(fmt::format("##Vary {}", parameter.name).c_str(), &is_varied) &&
        names.erase(parameter.name) == 0)
      names.insert(parameter.name);
    ImGui::SameLine();
    text(label_of(parameter), ui.palette.text);
  }
  const std::optional<std::size_t> pressed = dialog_buttons(ui, {"Cancel", "Find the fit"});
  if (pressed != 1) return pressed.has_value();
  return !names.empty() && ui.bench.attempt([&] {
    ui.dialogs.open(fitting_dialog(ui.bench.document().draft().start, graph, names));
  });
}

Dialog import_dialog(std::size_t graph, const FilePath& path) {
  const std::string file = printable(path.filename().string());
  ColumnChoice choice{graph, file, within(file, [&] {
                        return std::make_shared<const DataTable>(read_file(path));
                      })};
  return {"Import data", 480, [choice](Ui& ui) mutable { return choose_columns(ui, choice); }};
}

FilePath folder_of_scene(const Ui& ui) {
  return ui.bench.document().file().value_or("").parent_path();
}

}  // namespace

/// The frame is kept for the chart's theory.
void save_chart(Ui& ui, const Chart& chart, const std::optional<ChartWindow>& window,
                const std::string& name) {
  const ChartShot shot{.window = window, .paint = ui.studio.paint};
  ui.dialogs.choose_file({"Save the graph as CSV, SVG or PNG",
                          true,
                          {".csv", ".svg", ".png"},
                          folder_of_scene(ui) / (name + ".csv"),
                          [&bench = ui.bench, chart, shot,
                           frame = ui.bench.document().draft().now](const FilePath& path) {
                            bench.attempt([&] {
                              check_chart_name(path);
                              AtomicFile out(path);
                              write_chart(chart, shot, out);
                              out.commit();
                              bench.inform("Saved " + printable(path.filename().string()));
                            });
                          }});
}

void import_points(Ui& ui, std::size_t graph) {
  ui.dialogs.choose_file({"Import points",
                          false,
                          {".csv", ".tsv", ".txt"},
                          folder_of_scene(ui) / "",
                          [&bench = ui.bench, &dialogs = ui.dialogs, graph](const FilePath& path) {
                            bench.attempt([&] { dialogs.open(import_dialog(graph, path)); });
                          }});
}

Dialog fit_dialog(const Scene& scene, std::size_t graph) {
  return {"Fit", 440,
          [plot = std::get<CurveGraph>(scene.graphs[graph]),
           names = std::set{scene.parameters[0].name}](Ui& ui) mutable {
            return choose_parameters(ui, plot, names);
          }};
}

}  // namespace carom
