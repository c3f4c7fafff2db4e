// File → Make an assignment.

#include <fmt/format.h>

#include "core/check/grading/marks.hpp"
#include "core/check/tolerances.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/assignment_making.hpp"
#include "core/workbench/assignments.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/markdown.hpp"
#include "ui/widgets/number.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {

struct AssignmentOrder {
  Assignment assignment;
  std::size_t chosen = 0;  ///< the part on show
};

namespace {

using SharedOrder = std::shared_ptr<AssignmentOrder>;

Dialog parts_dialog(const SharedOrder& order);

/// The description of a field of a record.
const Field& field_in(View record, std::string_view pointer) {
  return *find_value(record, std::string(pointer))->field;
}

void text_row(Ui& ui, const Field& field, std::string& value) {
  live_text_field(field.label, value, row_label(ui, field.label));
  tooltip(ui, field.label, field.help);
}

void heading(const Ui& ui, std::string_view words) {
  ImGui::Dummy({0, ui.px(4)});
  bold_text(ui, words);
}

bool checkbox(const Ui& ui, std::string_view label, std::string_view help, bool& value) {
  const bool has_changed = ImGui::Checkbox(std::string(label).c_str(), &value);
  tooltip(ui, label, help);
  return has_changed;
}

void integrator_rows(Ui& ui, Scene& scene) {
  Criteria& criteria = scene.assignment;
  const View all = view_of(scene);
  const std::vector<Choice>& methods =
      field_in(all, "/assignment/integrators").type->item_types[0]->choices;
  heading(ui, "Integrators that must pass");
  for (const StepMethod method : kStepMethods) {
    const Choice& about = methods[static_cast<std::size_t>(method)];
    if (method != kStepMethods[0] &&
        width_of(about.label) + 2 * ImGui::GetFrameHeight() <
            ImGui::GetContentRegionMax().x + ImGui::GetWindowPos().x - ImGui::GetItemRectMax().x)
      ImGui::SameLine(0, ui.px(16));
    bool is_accepted = std::ranges::count(criteria.integrators, method) > 0;
    if (!checkbox(ui, about.label, about.help, is_accepted)) continue;
    is_accepted ? criteria.integrators.edit().push_back(method)
                : void(std::erase(criteria.integrators.edit(), method));
    criteria.exactly = criteria.exactly && criteria.integrators.size() == 1;
    criteria.tolerance = criteria.energy_tolerance = std::nullopt;
  }
  if (double step = program_step_of(scene);
      number_row(ui, field_in(all, "/assignment/step"), step)) {
    criteria.step = step;
    if (names_integrators(scene)) criteria.tolerance = criteria.energy_tolerance = std::nullopt;
  }
  if (criteria.integrators.size() == 1)
    checkbox(ui, "No other method may pass", field_in(all, "/assignment/exactly").help,
             criteria.exactly);
  if (names_integrators(scene) && !criteria.tolerance)
    note(ui, "Carom tries these, and sets the tolerance by them.");
  else if (double tolerance = tolerance_of(scene);
           number_row(ui, field_in(all, "/assignment/tolerance"), tolerance))
    criteria.tolerance = tolerance;
}

void variation_rows(Ui& ui, AssignmentPart& part) {
  heading(ui, "What varies each time that work is graded");
  for (Parameter& parameter : part.scene->parameters.edit()) {
    if (!parameter.range) continue;
    const std::string label = printable(parameter.label.empty() ? parameter.name : parameter.label);
    std::array ends{parameter.range->low, parameter.range->high};
    ImGui::PushID(parameter.name.c_str());
    const float width = row_label(ui, label, parameter.unit) - ImGui::GetFrameHeight() -
                        2 * ImGui::GetStyle().ItemSpacing.x;
    if (number_fields(
            ui,
            {"", "Range", parameter.unit, "Each student's value is drawn from between these two."},
            ends, width, false, label))
      parameter.range = Interval{std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
    ImGui::SameLine();
    if (icon_button(ui, icons::kTrash, "Keep the same", "Give every student the same value."))
      parameter.range.reset();
    ImGui::PopID();
  }
  if (button(ui, "Vary a number…", "Vary a number")) ImGui::OpenPopup("Numbers");
  ImGui::SetNextWindowSizeConstraints({ui.px(220), 0}, {ui.px(400), ui.px(320)});
  if (!ImGui::BeginPopup("Numbers")) return;
  const std::vector<Variable> variables = variables_of(part);
  if (variables.empty()) note(ui, "Make a slider in the scene first.");
  for (const Variable& variable : variables)
    if (list_row(ui, printable(variable.label), false)) vary(part, variable);
  ImGui::EndPopup();
}

void part_rows(Ui& ui, AssignmentOrder& order) {
  AssignmentPart& part = order.assignment.parts.edit()[order.chosen];
  const auto about = [&](std::string_view name) -> const Field& {
    return field_in(view_of(order.assignment), fmt::format("/parts/0/{}", name));
  };
  ImGui::PushID(static_cast<int>(order.chosen));
  text_row(ui, about("name"), part.name);
  text_row(ui, about("task"), part.task);
  text_row(ui, about("hint"), part.hint);
  number_row(ui, about("points"), part.points);
  if (std::optional<double>& duration = part.scene->assignment.duration)
    number_row(ui, field_in(view_of(*part.scene), "/assignment/duration"), *duration);
  checkbox(ui, about("extra").label, about("extra").help, part.extra);
  if (part.output == PartOutput::Motion) integrator_rows(ui, *part.scene);
  variation_rows(ui, part);
  ImGui::PopID();
}

void add_part(Ui& ui, AssignmentOrder& order) {
  if (order.assignment.parts.size() == Assignment::kMaxParts) return;
  const AssignmentPart part = part_from(ui.bench.original().draft(), order.assignment);
  order.chosen = order.assignment.parts.size();
  order.assignment.parts.edit().push_back(part);
}

void part_list(Ui& ui, AssignmentOrder& order) {
  SharedList<AssignmentPart>& parts = order.assignment.parts;
  heading(ui, fmt::format("Parts, for {} points", points_text(full_marks(order.assignment))));
  for (std::size_t i = 0; i < parts.size(); ++i)
    if (list_row(ui, fmt::format("{}. {}", i + 1, printable(parts[i].name)), i == order.chosen, 0,
                 ImGuiSelectableFlags_DontClosePopups))
      order.chosen = i;
  if (button(ui, "Add this scene as a part", "Add this scene as a part")) add_part(ui, order);
  tooltip(ui, "Add this scene as a part",
          "To add another scene, close this, build or open it, and come back. The parts are kept "
          "until you quit.");
  if (parts.empty()) return;
  ImGui::SameLine();
  if (!button(ui, "Remove this part", "Remove this part")) return;
  parts.edit().erase(parts.edit().begin() + static_cast<std::ptrdiff_t>(order.chosen));
  order.chosen -= order.chosen > 0 && order.chosen == parts.size() ? 1 : 0;
}

/// What fits between a dialog's title and its buttons.
ImVec2 body_size(const Ui& ui) {
  return {0, std::min(ui.px(560), ImGui::GetIO().DisplaySize.y - ui.px(150))};
}

/// A browser can hand over only the one file.
void save_assignment(Ui& ui, const Handout& handout, const FilePath& path) {
  write_file(path, assignment_text(handout.assignment, path.parent_path()));
  ui.files.has_unsaved_assignment = false;
  if (is_in_browser()) return ui.bench.inform("Saved " + printable(path.filename().string()));
  FilePath folder = path.parent_path() / (path.stem().string() + "-handout");
  for (int copy = 2; path_exists(folder); ++copy)
    folder.replace_filename(fmt::format("{}-handout-{}", path.stem().string(), copy));
  const AtomicFolder written(folder);
  Warnings warnings;
  write_handout(
      handout, written.draft_path(),
      [](const std::vector<DrawList>& /*lists*/) -> std::vector<Picture> {
        throw RunError({}, Problem::System, "`carom assign` paints it");
      },
      warnings);
  written.commit();
  ui.bench.warn(warnings);
  ui.bench.inform(fmt::format("Saved {}, and the folder {} for the class",
                              printable(path.filename().string()),
                              printable(folder.filename().string())));
}

Dialog preview_dialog(const SharedOrder& order, const std::shared_ptr<const Handout>& handout) {
  return {"The handout", 820, [order, handout, text = task_sheet(*handout)](Ui& ui) {
            ImGui::BeginChild("Handout", body_size(ui));
            for (std::size_t i = 0; i < handout->advice.size(); ++i)
              for (const Diagnostic& warning : handout->advice[i].warnings)
                paragraph(fmt::format("In part {}, {}. To mend it, {}.", i + 1, warning.cause,
                                      warning.remedy),
                          ui.palette.warning);
            markdown_view(ui, text);
            ImGui::EndChild();
            const std::optional<std::size_t> pressed = dialog_buttons(ui, {"Back", "Save…"});
            if (pressed == 0) ui.dialogs.open(parts_dialog(order));
            if (pressed == 1)
              ui.dialogs.choose_file(
                  {"Save the assignment",
                   true,
                   {".json"},
                   ui.bench.original().suggested_stem().replace_filename("assignment.json"),
                   [&ui, handout](const FilePath& path) {
                     ui.bench.attempt([&] { save_assignment(ui, *handout, path); });
                   }});
            return pressed.has_value();
          }};
}

/// An unfair part leads back to the form.
Dialog trial_dialog(const SharedOrder& order) {
  return progress_dialog(
      "Trying each integrator",
      [order, trial = std::shared_ptr<AssignmentTrial>()](Ui& ui) mutable {
        try {
          if (!trial)
            trial = std::make_shared<AssignmentTrial>(order->assignment, PartTrial::Extent::Whole);
          const double share = trial->advance();
          if (Warnings shown; share >= 1)
            ui.dialogs.open(
                preview_dialog(order, std::make_shared<const Handout>(trial->handout(shown))));
          return share;
        } catch (const InputError& error) {
          const std::size_t part = trial ? trial->part_in_hand() : order->chosen;
          order->chosen = std::min(part, order->assignment.parts.size() - 1);
          const Diagnostic& why = error.diagnostic();
          ui.dialogs.open(question(
              "This cannot be set as it is",
              fmt::format("{}{}.{}",
                          trial ? fmt::format("In part {}, ", order->chosen + 1) : "Not yet: ",
                          why.cause, why.remedy.empty() ? "" : " To mend it, " + why.remedy + "."),
              {{"Back"}}));
          ui.dialogs.open(parts_dialog(order));
          return 1.0;
        }
      });
}

Dialog parts_dialog(const SharedOrder& order) {
  return {"Make an assignment", 640, [order](Ui& ui) {
            const bool was_typing = !ui.fields.typing.empty() || ImGui::GetIO().WantTextInput;
            Assignment& assignment = order->assignment;
            const Assignment before = assignment;
            ImGui::BeginChild("Parts", body_size(ui));
            text_row(ui, field_in(view_of(assignment), "/title"), assignment.title);
            text_row(ui, field_in(view_of(assignment), "/description"), assignment.description);
            part_list(ui, *order);
            ImGui::Separator();
            if (!assignment.parts.empty()) part_rows(ui, *order);
            ImGui::EndChild();
            ui.files.has_unsaved_assignment =
                !assignment.parts.empty() && (ui.files.has_unsaved_assignment ||
                                              !same_value(view_of(assignment), view_of(before)));
            const std::optional<std::size_t> pressed =
                dialog_buttons(ui, {"Close", "Preview the handout"});
            if ((was_typing && ui.input.was_tapped(keys::kEnter)) ||
                (pressed == 1 && assignment.parts.empty()))
              return false;
            if (pressed == 1) ui.dialogs.open(trial_dialog(order));
            return pressed.has_value();
          }};
}

}  // namespace

// It goes on with the last one that was being made, or with the one that is open.
Dialog assignment_dialog(Ui& ui) {
  const std::optional<OpenPart>& open = ui.bench.document().part();
  if (!ui.assignment_order || ui.assignment_order->assignment.parts.empty() ||
      (open && !ui.files.has_unsaved_assignment)) {
    ui.assignment_order =
        std::make_shared<AssignmentOrder>(open ? AssignmentOrder{*open->assignment, open->index}
                                               : AssignmentOrder{{.title = ui.scene().title}});
    if (!open) add_part(ui, *ui.assignment_order);
  }
  return parts_dialog(ui.assignment_order);
}

}  // namespace carom
