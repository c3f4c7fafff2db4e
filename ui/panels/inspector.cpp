#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/experiments.hpp"
#include "core/workbench/outline.hpp"
#include "core/workbench/peers.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/number.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

using FieldNames = std::initializer_list<std::string_view>;

void named_fields(Ui& ui, const std::string& pointer, FieldNames names) {
  for (const std::string_view name : names) field(ui, child_pointer(pointer, name));
}

/// The fields that have not been shown, folded.
void more_fields(Ui& ui, const std::string& pointer, FieldNames shown) {
  if (section(ui, "More", false))
    fields_of(ui, pointer, [&](const Field& member) {
      return member.name != "name" && std::ranges::count(shown, member.name) == 0;
    });
}

/// Its name, which can be typed over if it may have one of its own, and a way to let go of it.
void heading(Ui& ui, const std::string& pointer, const std::string& title) {
  const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - ui.px(10);
  const float right = ImGui::GetCursorPosX() + width + ui.px(6);
  ImGui::PushFont(ui.fonts.bold);
  if (const std::optional<View> name = ui.bench.document().editable(pointer + "/name")) {
    if (std::exchange(ui.wants_name_focus, false)) focus_next_field(ui);
    ImGui::PushID(pointer.c_str());
    const std::string shown = name->text().empty() ? title : name->text();
    const std::optional<std::string> typed =
        text_field(ui, "Name", shown, width, ImGuiInputTextFlags_AutoSelectAll);
    if (const std::string so_far = text_being_typed(ui, "Name").value_or(shown); so_far != shown)
      ui.bench.tab().typed = {pointer + "/name", so_far};
    ImGui::PopID();
    if (typed) ui.submit({"Rename", {Edit::set(pointer + "/name", std::string(trimmed(*typed)))}});
  } else {
    ImGui::AlignTextToFramePadding();
    text(title, ui.palette.text);
  }
  ImGui::PopFont();
  tooltip(ui, title, ui.bench.document().editable(pointer + "/name") ? "Click to rename it." : "");
  ImGui::SameLine(right);
  if (icon_button(ui, icons::kClose, "Deselect", "Select nothing.")) ui.selection() = {};
}

void others_note(const Ui& ui, std::size_t count) {
  if (count > 1)
    note(ui,
         fmt::format("Changes go to all {} selected. A dot marks a value that differs among them.",
                     with_commas(count)));
}

void inspect_object(Ui& ui, const std::string& pointer) {
  const ObjectRef id = ui.selection().primary();
  heading(ui, pointer, object_name(ui.scene(), id));
  others_note(ui, ui.selection().ids().size());
  named_fields(ui, pointer,
               {"mass", "radius", "shape", "position", "velocity", "color", "material", "locked",
                "tumbles"});
  if (const std::optional<std::size_t> index = object_with(ui.scene(), id);
      index && ui.scene().time > 0) {
    const Object& object = object_at(ui.scene(), *index);
    constexpr std::string_view kHelp =
        "Its value at the moment on screen. The fields above are for the start, and changing them "
        "restarts the run.";
    readout(ui, "Position now", shown_vector(object.position, 2) + " m", kHelp);
    readout(ui, "Velocity now", shown_vector(object.velocity, 2) + " m/s", kHelp);
  }
  more_fields(ui, pointer,
              {"mass", "radius", "shape", "position", "velocity", "color", "material", "locked",
               "tumbles", "forces"});
  field(ui, pointer + "/forces");
}

bool snap_switch(Ui& ui, bool& snaps) {
  row_label(ui, "Can snap");
  return ImGui::Checkbox("##Can snap", &snaps);
}

void inspect_springs(Ui& ui) {
  bool snaps = ui.scene().springs.snap != kNeverSnaps;
  fields_of(ui, "/springs", [&](const Field& member) { return snaps || member.name != "snap"; });
  const double threshold = std::max(handout_springs().snap, 2 * ui.scene().springs.stressed - 1);
  if (snap_switch(ui, snaps))
    ui.submit({"Change snapping", {Edit::set("/springs/snap", snaps ? threshold : kNeverSnaps)}});
}

void inspect_link(Ui& ui, const std::string& pointer, const Link& link) {
  note(ui, fmt::format("Joins {} and {}.", object_name(ui.scene(), link.ends[0]),
                       object_name(ui.scene(), link.ends[1])));
  readout(ui, "Length now", shown_number(length_of(link, ui.scene())) + " m",
          "The distance between the centres of its balls.");
  named_fields(ui, pointer, {"stiffness", "relaxed", "color"});
  const double usual = ui.scene().springs.snap;
  if (bool snaps = link.snap.value_or(usual) != kNeverSnaps; snap_switch(ui, snaps)) {
    std::optional<double> threshold;
    if (snaps != (usual != kNeverSnaps)) threshold = snaps ? handout_springs().snap : kNeverSnaps;
    View value = *ui.bench.document().editable(pointer + "/snap");
    value.data = &threshold;
    ui.submit({"Change snapping", edits_throughout(ui.bench.document(), pointer + "/snap", value)});
  }
  more_fields(ui, pointer, {"stiffness", "relaxed", "color"});
}

void joint_readouts(const Ui& ui, std::size_t index) {
  constexpr std::string_view kNow = "Its value at the moment on screen.";
  const Joint& joint = ui.scene().joints[index];
  if (joint_as<SpanJoint>(joint) != nullptr)
    readout(ui, "Length now", shown_number(length_of(joint, ui.scene())) + " m", kNow);
  if (const auto* hinge = std::get_if<HingeJoint>(&joint))
    readout(ui, "Angle", fmt::format("{:.1f}°", hinge->angle), kNow);
  if (const auto* slider = std::get_if<SliderJoint>(&joint))
    readout(ui, "Travel", fmt::format("{:.3f} m", slider->travel), kNow);
  const std::optional<JointLoad> load = joint_load(ui.bench.document().frame(), index);
  if (!load) return;
  const auto size_of = [](const Vec3& vector) {
    return shown_number(length(vector) < 1e-6 ? 0 : length(vector));
  };
  readout(ui, "Force", size_of({force_in(joint, *load), 0, 0}) + " N",
          "The force on its last object, as the arrow shows.");
  if (joint_as<PointJoint>(joint) != nullptr && !std::holds_alternative<PivotJoint>(joint))
    readout(ui, "Torque", size_of(load->torque) + " N·m",
            "The torque on its second end, about the joint's point.");
}

void inspect_joint(Ui& ui, const std::string& pointer, std::size_t index) {
  note(ui, fmt::format("It joins {}. {}", ends_text(ui.scene(), ui.scene().joints[index]),
                       kind_of(ui.scene().joints[index]).help));
  joint_readouts(ui, index);
  const std::initializer_list<std::string_view> first{
      "length", "limits", "motor", "stiffness", "damping", "relaxed", "ratio", "friction", "path"};
  named_fields(ui, pointer, first);
  more_fields(ui, pointer, first);
}

/// Its angle from the level is what a ramp is usually given by.
void inspect_plane(Ui& ui, const std::string& pointer, const Vec3& normal) {
  constexpr FieldInfo kSlope{"",
                             "Slope",
                             "°",
                             "Its angle from the level. It keeps facing the same way.",
                             Effect::Physics,
                             {0, 180}};
  const Vec3 level = normal * Vec3(1, 0, 1);
  if (double slope = std::atan2(length(level), normal.y) / kDegree; number_row(ui, kSlope, slope)) {
    const Vec3 tilted = std::sin(slope * kDegree) * unit_or(level, Vec3(1, 0, 0)) +
                        Vec3(0, std::cos(slope * kDegree), 0);
    ui.submit({"Change slope", {Edit::set(pointer + "/normal", round(tilted * 1e15) / 1e15)}});
  }
  named_fields(ui, pointer, {"size", "point", "color", "material"});
  more_fields(ui, pointer, {"size", "point", "color", "material"});
}

/// What has no row of its own in the tree is here too, so that it can be added.
void inspect_scene(Ui& ui) {
  named_fields(ui, "", {"title", "description"});

  if (!section(ui, "More", false)) return;
  fields_of(ui, "", [&](const Field& member) {
    const bool needs_links = member.name == "head" || member.name == "tail";
    return member.name != "title" && member.name != "description" && member.name != "balls" &&
           member.name != "bodies" && member.name != "joints" &&
           (!needs_links || !ui.scene().links.empty()) &&
           !is_in_outline(ui.scene(), child_pointer("", member.name));
  });
}

void inspect_part(Ui& ui, const std::string& pointer, View part) {
  const std::vector<std::size_t> link = items_in({pointer}, "/links", ui.scene().links.size());
  if (pointer.empty()) return inspect_scene(ui);
  if (pointer == "/camera") return camera_fields(ui);
  if (const std::optional<std::size_t> soft = soft_with_pointer(ui.scene(), pointer))
    return soft_inspector(ui, *soft);
  if (!link.empty()) return inspect_link(ui, pointer, Link(ui.scene().links[link[0]]));
  if (const std::vector<std::size_t> plane =
          items_in({pointer}, "/planes", ui.scene().planes.size());
      !plane.empty())
    return inspect_plane(ui, pointer, normalize(ui.scene().planes[plane[0]].normal));
  if (const std::vector<std::size_t> joint =
          items_in({pointer}, "/joints", ui.scene().joints.size());
      !joint.empty())
    return inspect_joint(ui, pointer, joint[0]);
  if (pointer == "/joints")
    return note(ui, "Click a joint to see its force and to change it. The Joint tool makes more.");
  if (part.kind() == Kind::Variant) note(ui, part.type->choices[part.choice()].help);
  if (pointer == "/links") inspect_springs(ui);
  if (pointer == "/links" && !section(ui, "Each link", false)) return;
  if (part.kind() == Kind::Optional) return field(ui, pointer);
  fields_of(ui, pointer, [](const Field& member) { return member.name != "name"; });
}

/// The pointer of what the inspector shows.
std::optional<std::string> inspected(const Ui& ui) {
  const Selection& selection = ui.selection();
  const Document& document = ui.bench.document();
  if (!selection.group().empty() && document.editable(selection.group())) return selection.group();
  if (std::optional<std::string> object = pointer_to(ui.scene(), selection.primary()))
    return object;
  if (selection.parts().empty() || !document.editable(selection.parts().back()))
    return std::nullopt;
  return selection.parts().back();
}

}  // namespace

bool has_selection(const Ui& ui) {
  return inspected(ui).has_value();
}

void inspector(Ui& ui) {
  const std::optional<std::string> pointer = inspected(ui);
  if (!pointer)
    return ui.scene().mobile
               ? plate_inspector(ui)
               : note(ui, "Click anything in the scene or in the list to see and change it.");
  if (id_at(ui.scene(), *pointer)) {
    inspect_object(ui, *pointer);
  } else {
    const Scene& owner =
        pointer->starts_with("/make") ? ui.bench.document().draft().start : ui.scene();
    heading(ui, *pointer, pointer->empty() ? "Scene" : place_name(owner, *pointer));
    others_note(ui, ui.selection().parts().size());
    if (const std::optional<View> part = ui.bench.document().editable(*pointer))
      inspect_part(ui, *pointer, *part);
  }
  if (measured_thing(ui.bench).subject != Subject::OfScene) measuring_buttons(ui);
  if (ui.bench.is_enabled(ui.bench.command("delete")))
    command_faces(ui, {{"duplicate", "Duplicate"}, {"delete", "Delete"}});
}

}  // namespace carom
