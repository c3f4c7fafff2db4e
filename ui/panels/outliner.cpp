#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

bool has_selection(const Ui& ui) {
  return pointer_to(ui.scene(), ui.bench.document().selection.primary()).has_value();
}

void part_row(Ui& ui, const std::string& face, const std::string& pointer, std::string_view help) {
  ImGui::TableNextColumn();
  const bool is_shown =
      !has_selection(ui) && ui.inspected.value_or(ui.scene().mobile ? "/" : "") == pointer;
  if (button(ui, face, face, ImGui::GetContentRegionAvail().x, is_shown)) {
    ui.inspected = pointer;
    ui.bench.document().selection.select(kNoObject);
  }
  tooltip(ui, face, help);
}

void part_rows(Ui& ui) {
  if (!ImGui::BeginTable("parts", 4, ImGuiTableFlags_NoClip)) return;
  part_row(ui, "Scene", "", "The seed, the solver and the time step.");
  for (const Field& part : view_of(ui.scene()).type->fields) {
    const bool is_listed_below = part.name == "balls" || part.name == "bodies";
    if (is_compound(*part.type) && part.style != Style::Bookkeeping && !is_listed_below)
      part_row(ui, std::string(part.label), child_pointer("", part.name), part.help);
  }
  ImGui::EndTable();
}

std::string title_of(const Ball& ball) {
  return fmt::format("Ball {}{}", ball.id, ball.locked ? fmt::format("  {}", icons::kLock) : "");
}

std::string title_of(const Body& body) {
  return fmt::format("{} {}{}", view_of(body.shape).type->choices[body.shape.index()].label,
                     body.id, body.enabled ? "" : "  (off)");
}

/// Ctrl adds or drops one row, and Shift takes all from the last one chosen.
template <class Kind>
void select_row(Ui& ui, const SharedList<Kind>& objects, std::size_t row) {
  const std::optional<std::size_t> anchor = index_in<Kind>(ui.scene(), ui.selection().primary());
  if (ImGui::GetIO().KeyCtrl) return ui.selection().toggle(objects[row].id);
  ObjectRefs ids{objects[row].id};
  while (anchor && ImGui::GetIO().KeyShift && row != *anchor)
    ids.push_back(objects[row < *anchor ? ++row : --row].id);
  ui.selection() = Selection(std::move(ids));
}

/// Lays out only the rows in view, so a long list costs no more than a short one.
template <class Kind>
void object_rows(Ui& ui, const SharedList<Kind>& objects, std::string_view heading) {
  if (objects.empty()) return;
  ImGui::Separator();
  text(heading, ui.palette.dim);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(objects.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const Kind& object = objects[row];
      if (list_row(ui, title_of(object), ui.selection().contains(object.id), packed(object.color)))
        select_row(ui, objects, row);
    }
  }
}

template <class Kind>
void inspect_object(Ui& ui, const SharedList<Kind>& objects) {
  const std::optional<std::size_t> index =
      index_in<Kind>(ui.scene(), ui.bench.document().selection.primary());
  if (!index) return;
  const Kind& object = objects[*index];  // not used once a field may have edited the scene
  bold_text(ui, object_name(ui.scene(), object.id));
  if (const std::size_t others = ui.selection().ids().size() - 1; others > 0) {
    ImGui::SameLine();
    text(fmt::format("and {} more", with_commas(others)), ui.palette.accent);
    tooltip(ui, "Several objects",
            "Changes to anything but position and rotation go to all of them.");
  }
  readout(ui, "Position now", shown_vector(object.position) + " m",
          "Where it is at the moment on screen.");
  readout(ui, "Velocity now", shown_vector(object.velocity) + " m/s",
          "How it moves at the moment on screen.");
  ImGui::Separator();
  note(ui, "Motion below is at the start; changing it restarts.");
  fields_of(ui, pointer_to(ui.scene(), object.id).value());
  command_faces(ui, {{"duplicate", "Duplicate"}, {"delete", "Delete"}});
}

void inspect_part(Ui& ui) {
  const std::string pointer = ui.inspected.value_or("");
  const std::optional<View> part = ui.bench.document().editable(pointer);
  if (!part) return;
  bold_text(ui, part->field != nullptr ? part->field->label : "Scene");
  note(ui, part->field != nullptr
               ? part->field->help
               : "Pick a part or an object above, or click an object in the view.");
  if (pointer == "/camera")
    camera_fields(ui);
  else if (part->kind() == Kind::Optional)
    field(ui, pointer);
  else
    fields_of(ui, pointer);
  if (pointer.empty() && !ui.scene().description.empty()) note(ui, ui.scene().description);
}

}  // namespace

void outliner(Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui.px(1), ui.px(1)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ui.px(2)});
  part_rows(ui);
  ImGui::PopStyleVar(2);
  if (ui.scene().mobile) plate_tree(ui);
  object_rows(ui, ui.scene().bodies, counted(ui.scene().bodies.size(), "body", "bodies"));
  object_rows(ui, ui.scene().balls, counted(ui.scene().balls.size(), "ball"));
}

void inspector(Ui& ui) {
  if (!has_selection(ui))
    return ui.scene().mobile && !ui.inspected ? plate_inspector(ui) : inspect_part(ui);
  inspect_object(ui, ui.scene().bodies);
  inspect_object(ui, ui.scene().balls);
}

}  // namespace carom
