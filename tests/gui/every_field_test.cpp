#include <fmt/format.h>

#include <map>
#include <set>

#include "core/base/words.hpp"
#include "core/io/picture_files.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/sim/settle.hpp"
#include "core/workbench/outline.hpp"
#include "tests/gui/gui.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

const char* const kOneOfEverything =
    R"({"box": {"size": [90, 90, 90]}, "platform": {}, "mobile": {"depth": 3}, "head": 0, "tail": 1, "look": {"free_look": true},
  "balls": [{"position": [0, 5, 0], "forces": [{"type": "planet"}, {"type": "thrust"}, {"type": "tractor", "target": 1}, {"type": "rocket"}, {"type": "push"}]}, {"position": [1, 5, 0]}, {"position": [2, 5, 1]}, {"position": [3, 5, 1], "material": {}}, {"position": [5, 5, 1], "integrator": {}}],
  "springs": {"snap": 1.5}, "links": [{"ends": [0, 1]}], "skins": [{"balls": [0, 1, 2]}], "planes": [{"point": [0, -30, 0]}],
  "forces": [{"type": "gravity"}, {"type": "drag"}, {"type": "well"}, {"type": "source"},
             {"type": "gravitation"}, {"type": "formula"}, {"type": "pair"}, {"type": "liquid", "level": -40}],
  "surfaces": [{"through": [[20, -9], [21, -10], [22, -9]]}],
  "prototypes": [{"type": "ball", "name": "p"}], "contact": {"exceptions": [{"ends": ["#0", "#1"]}]},
  "parameters": [{"name": "a", "range": [0, 9]}, {"name": "b"}, {"name": "c"}], "lesson": {"questions": [{"choices": ["a", "b"], "hints": [{"value": 1}]}]},
  "measures": [{"name": "m", "when": "t"}, {"name": "n"}], "instruments": [{"type": "ruler"}, {"type": "protractor"}],
  "graphs": [{"type": "curves", "data": [[0, 1]]}, {"type": "sweep", "parameter": "b", "measure": "n", "data": [[0, 1]]},
             {"type": "bars", "data": [[0, 1]]}, {"type": "section", "when": "t", "data": [[0, 1]]},
             {"type": "bifurcation", "when": "t", "data": [[0, 1]]}, {"type": "spectrum", "data": [[0, 1]]}],
  "joints": [{"type": "rod", "ends": [null, "#5"]}, {"type": "rope", "ends": [null, "#6"], "over": [{"object": "#13", "radius": 0.1}], "wound": [null, {}]},
             {"type": "spring", "ends": [null, "#7"]}, {"type": "pivot", "ends": [null, "#8"]},
             {"type": "hinge", "name": "h", "ends": [null, "#9"], "motor": {}},
             {"type": "slider", "name": "s", "ends": [null, "#10"], "motor": {}},
             {"type": "weld", "ends": [null, "#11"]}, {"type": "gear", "joints": ["h", "s"]},
             {"type": "track", "ends": [null, "#12"], "through": [[27, 9, 0], [28, 9, 0], [29, 10, 0]]}],
  "bodies": [{"position": [0, 9, 0]}, {"position": [4, 9, 0], "shape": {"type": "tetrahedron"}}, {"position": [8, 9, 0], "shape": {"type": "cone"}}, {"position": [12, 9, 0], "shape": {"type": "sphere"}},
    {"position": [16, 9, 0], "shape": {"type": "torus"}}, {"position": [20, 9, 0], "shape": {"type": "dumbbell"}}, {"position": [24, 9, 0], "shape": {"type": "mesh"}},
             {"position": [28, 9, 0], "shape": {"type": "cylinder"}},
             {"position": [32, 9, 0], "shape": {"type": "capsule"}},
             {"position": [36, 9, 0], "shape": {"type": "compound"}},
             {"position": [40, 9, 0], "shape": {"type": "rock"}}]})";

const char* const kOneOfEachRule = R"({"counters": [{"name": "n"}, {"name": "k"}],
  "prototypes": [{"type": "ball", "name": "a"}, {"type": "body", "name": "b"}, {"type": "ball", "name": "Words"}],
  "controls": [{}], "banners": [{}],
  "rules": [{"type": "collision"}, {"type": "condition"},
            {"type": "timer", "at": 1, "actions": [{"type": "add", "prototype": "a"}, {"type": "remove"},
                                          {"type": "split", "prototype": "a"}, {"type": "set", "counter": "n"}]}]})";

/// Changes each field of a scene through its widget in the inspector, and undoes that.
class EveryField : public Gui {
 protected:
  void walk(const std::string& pointer) {
    const View value = at(pointer);
    if (value.kind() == Kind::Record) return walk_members(pointer, *value.type);
    if (value.kind() == Kind::Variant) return walk_members(pointer, *value.item(0).type);
    if (pointer.ends_with("/wound")) return walk(pointer + "/1");
    for (std::size_t i = 0; is_compound(*value.type) && i < at(pointer).size(); ++i)
      value.kind() == Kind::List
          ? (is_compound(*value.type->item_types[0]) ? walk(child_pointer(pointer, i)) : void())
          : walk_members(pointer, *value.type->item_types[0]);
  }

  void expect_all_changed(const Type& type) {
    for (const Field& field : type.fields) {
      EXPECT_TRUE(changed_.contains(&field) || field.style == Style::Bookkeeping)
          << field.name << ": " << field.help;
      if (field.style != Style::Bookkeeping) expect_all_changed(*field.type);
    }
    for (const Type* item : type.item_types) expect_all_changed(*item);
  }

 private:
  View at(const std::string& pointer) const { return bench->document().editable(pointer).value(); }

  void walk_members(const std::string& pointer, const Type& record) {
    for (const Field& field : record.fields) {
      const std::string place = child_pointer(pointer, field.name);
      // The pair potential in the first scene rules these out, so a later one adds them.
      if (field.style == Style::Bookkeeping ||
          (scene().balls.size() > 0 && (place == "/cloths" || place == "/solids")))
        continue;
      if (changed_.insert(&field).second && field.type->kind != Kind::Record)
        expect_change(place, field);
      walk(place);
    }
  }

  std::string text_at(const std::string& pointer) const {
    const SceneFile file = bench->document().start_as_file();
    const std::optional<View> value = find_value(view_of(file), pointer);
    return value ? json_line(*value) : "";
  }

  void expect_change(const std::string& pointer, const Field& field) {
    show(pointer);
    const std::string before = text_at(pointer);
    use_widget(pointer, field);
    if (field.style == Style::Paragraphs) keys("Ctrl+Enter");
    EXPECT_NE(text_at(pointer), before) << pointer << "\n" << notices();
    while (bench->document().undo_label()) bench->document().undo();
    settle();
  }

  /// Clicks its row in the tree, or else the scene's, and opens whatever folds it away.
  void show(const std::string& pointer) {
    const std::string top = child_pointer("", split_pointer(pointer)[0]);
    const std::optional<ObjectRef> id = id_at(scene(), pointer);
    if (pointer == "/balls" || pointer == "/bodies" || pointer == "/joints") return;
    const bool is_an_item =
        pointer != top &&
        std::set<std::string>{"/make",     "/planes", "/surfaces",    "/joints",   "/parameters",
                              "/measures", "/graphs", "/instruments", "/counters", "/prototypes",
                              "/controls", "/rules",  "/banners",     "/cloths",   "/solids"}
            .contains(top);
    click("##" + (id                            ? object_name(scene(), *id)
                  : is_an_item                  ? place_name(bench->document().draft().start,
                                                             child_pointer(top, split_pointer(pointer)[1]))
                  : is_in_outline(scene(), top) ? place_name(scene(), top)
                                                : "Scene"));
    for (const char* fold : {"More", "Each link"})
      if (is_folded(fold)) click(fold);
    const View whole = at(top);
    if (const std::string fold = fmt::format("{}##{}", whole.field->label, top);
        whole.kind() == Kind::Record && is_folded(fold))
      click(fold);
  }

  /// Fields whose widgets are their own.
  void use_widget(const std::string& pointer, const Field& field) {
    const std::string label(field.label);
    const View value = at(pointer);
    if (pointer == "/balls") return choose({"Add something", "Ball"});
    if (pointer == "/bodies") return choose({"Add something", "Body", "Cone"});
    if (pointer == "/joints") return add_joint();
    if (field.name == "material") return pick_another(pointer, label, "Clay");
    if (value.kind() == Kind::Tuple && value.item(0).kind() == Kind::Text)
      return enter(label + " x", "-x", pointer + "/0");
    if (field.name == "language") return enter(label, "es", pointer);
    if (field.name == "choices") return retype(label, R"(["a", "b", "c"])", pointer);
    if (field.name == "integrators") return use_list(pointer, field, R"(["rk4"])");
    if (field.name == "key") return retype(label, "x", pointer);
    if (field.name == "data") return click("Remove the points");
    if (pointer.starts_with("/instruments/")) return enter("Point 2 z", "1", pointer + "/1");
    const std::map<Style, std::string> names{{Style::ParameterName, "c"},
                                             {Style::MeasureName, "m"},
                                             {Style::PrototypeName, "b"},
                                             {Style::CounterName, "k"}};
    if (names.contains(field.style)) return pick_another(pointer, label, names.at(field.style));
    if (field.name == "wound") return click("Use drum 2", pointer + "/1");
    if (field.name == "through")
      return retype(
          label, pointer.starts_with("/joints") ? "[[27, 9, 0], [30, 9, 0]]" : "[[20, 0], [21, 0]]",
          pointer);
    if (pointer == "/lesson/questions/0/value") {
      bench->edit({"Unmark", {Edit::set("/lesson/questions/0", Question())}});
      settle();
    }
    if (field.type->is_formula) return enter(label, "+2", pointer);
    if (field.name == "points" && value.kind() == Kind::Tuple)
      return click("Use point 2", pointer + "/1");
    if (pointer.starts_with("/camera/")) return use_camera(field);
    if (field.style == Style::PictureFile || field.style == Style::MeshFile)
      return pick_file(pointer, field);
    use_plain_widget(pointer, field);
  }

  void retype(const std::string& label, const std::string& words, const std::string& pointer) {
    click(label, pointer);
    keys("Ctrl+a");
    type(words);
    keys("Enter");
  }

  void use_plain_widget(const std::string& pointer, const Field& field) {
    const std::string label(field.label);
    const View value = at(pointer);
    switch (value.kind()) {
      case Kind::Optional:
        if (field.name == "relaxed" || field.name == "length")
          return enter(label, exact_text(value.item(0).number() + 0.01), pointer);
        if (field.name == "point") return enter("Point z", "1", pointer);
        return click("Use " + lower_case(label), pointer);
      case Kind::Flag:
        return click(label, pointer);
      case Kind::Text:
        return enter(label, field.name == "name" ? "Name" : "Words",
                     field.name == "name" ? "" : pointer);
      case Kind::List:
        return use_list(pointer, field);
      case Kind::Choice:
      case Kind::Variant:
        return pick_another(
            pointer, label,
            std::string(
                value.type
                    ->choices[(value.choice() == 0 ? value.type->choices.size() : value.choice()) -
                              1]
                    .label));
      default:
        return field.style == Style::Swatch ? pick_color() : use_number(pointer, field);
    }
  }

  void use_number(const std::string& pointer, const Field& field) {
    const View whole = at(pointer);
    const View part = whole.size() > 0 ? whole.item(whole.size() - 1) : whole;
    const std::string label =
        std::string(field.label) + (whole.size() == 0   ? ""
                                    : whole.size() == 3 ? " z"
                                                        : fmt::format(" {}", whole.size()));
    if (field.style == Style::Slider) return click_at(find(label, pointer) - Vec2(58, 0));
    enter(
        label,
        exact_text(part.kind() == Kind::Integer ? part.number() + 1 : part.number() * 1.01 + 0.001),
        pointer);
  }

  void add_joint() {
    for (const char* id : {"view-front", "camera-frame"}) bench->run(bench->command(id));
    choose({"Joint tools", "Spring"});
    for (const int body : {1, 8}) click_at(on_screen(scene().bodies[body].position));
    click("Move tool");
  }

  void use_camera(const Field& field) {
    if (field.name == "orthographic") return click("Orthographic", "/camera");
    if (field.name == "fov") return click(std::string(field.label), "/camera");
    enter(field.name == "eye"      ? "Camera x"
          : field.name == "target" ? "Target x"
                                   : "Roll",
          std::to_string(10 + field.name.size()), "/camera");
  }

  void use_list(const std::string& pointer, const Field& field, const char* items = "[2, 1, 0]") {
    const std::string noun = lower_case(field.label.substr(0, field.label.size() - 1));
    const Type& item = *field.type->item_types[0];
    if (!is_compound(item)) {
      if (!has(std::string(field.label), pointer))
        click(fmt::format("{}##{}", field.label, pointer));
      return retype(std::string(field.label), items, pointer);
    }
    if (!has("Add " + noun, pointer)) click(fmt::format("{}##{}", field.label, pointer));
    click("Add " + noun, pointer);
    if (item.kind == Kind::Variant) click(std::string(item.choices[0].label));
  }

  void pick_another(const std::string& pointer, const std::string& label,
                    const std::string& other) {
    if (has(other, pointer)) return click(other, pointer);
    click(label, pointer);
    click(other);
  }

  void pick_color() {
    choose({"ColorButton", "sv"});
    keys("Esc");
  }

  void pick_file(const std::string& pointer, const Field& field) {
    write_file(folder_.path() / "a.png", png_bytes(Picture(2, 2)));
    write_file(folder_.path() / "a.obj",
               "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    click(std::string(field.label), pointer);
    name_file(folder_.path() / "a");
  }

  ScratchFolder folder_;
  std::set<const Field*> changed_;
};

TEST_F(EveryField, CanBeChangedThroughAWidget) {
  size.y = 4200;
  preferences.layout.outliner_height = 2000;
  open(kOneOfEverything);
  click("Open the workbench");
  click("Graphs");
  click("Objects", "pages");
  walk("");
  open(
      R"({"make": [{"type": "gas", "name": "Words"}], "graphs": [{"type": "histogram", "data": [[0, 1]]}]})");
  click("Objects", "pages");
  walk("/graphs");
  open(
      R"({"box": {"walls": "none"}, "forces": [{"type": "wind"}], "solids": [{"position": [3, 0, 0]}],
    "cloths": [{"cells": [2, 2], "pins": [{"within": [[-1, -1, -1], [0, 1, 1]]}]}]})");
  click("Objects", "pages");
  walk("");
  open(kOneOfEachRule);
  click("Objects", "pages");
  for (const char* list : {"/counters", "/prototypes", "/controls", "/rules", "/banners"})
    walk(list);
  for (const char* kind :
       {"gas", "bodies", "beads", "truss", "top", "cloth", "lattice", "bridge"}) {
    open(fmt::format(R"({{"box": {{"size": [90, 90, 90]}}, "make": [{{"type": "{}"}}]}})", kind));
    click("Objects", "pages");
    walk("/make");
  }
  expect_all_changed(*view_of(scene()).type);
}

}  // namespace

}  // namespace carom
