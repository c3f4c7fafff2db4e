#include <fmt/format.h>

#include <sstream>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxMatches = 12;

/// Every command of the lab on show, and one for each switch of its look and each built-in scene.
std::vector<Command> offered_commands(const Workbench& bench) {
  std::vector<Command> all = bench.tab().lab->commands;
  for (Command command : bench.common_commands()) {
    if (command.id.starts_with("place-")) command.label = "Add → " + command.label;
    if (command.id.starts_with("lab-")) command.label += " lab";
    all.push_back(std::move(command));
  }
  for (const Field& field : find_value(view_of(bench.scene()), "/look")->type->fields) {
    if (field.type->kind != Kind::Flag) continue;
    const std::string label = fmt::format("Switch {}", lower_case(field.label));
    all.push_back(
        {"",
         label,
         std::string(field.help),
         {},
         [label, pointer = child_pointer("/look", field.name)](Workbench& in) {
           in.edit({label,
                    {Edit::set(pointer, find_value(view_of(in.scene()), pointer)->number() == 0)}});
         }});
  }
  for (const std::string_view name : built_in_scene_names()) {
    const SceneFile scene = built_in_scene(name);
    all.push_back({"", "Scene: " + scene.title, scene.description, {}, [name](Workbench& in) {
                     in.replace_after_asking(built_in_draft(name), fmt::format("Load {}", name));
                   }});
  }
  return all;
}

/// Lower is better: the label begins with the words, holds them all, or does so with the help.
std::optional<int> rank_of(const Command& command, const std::string& typed) {
  const std::string label = lower_case(command.label);
  const std::string wanted = lower_case(trimmed(typed));
  if (label.starts_with(wanted)) return label == wanted ? 0 : 1;
  int rank = 2;
  std::istringstream words(wanted);
  for (std::string word; words >> word;) {
    if (label.find(word) != std::string::npos) continue;
    if (lower_case(command.help).find(word) == std::string::npos) return std::nullopt;
    rank = 3;
  }
  return rank;
}

class CommandFinder {
 public:
  bool operator()(Ui& ui) {
    if (commands_.empty()) commands_ = offered_commands(ui.bench);
    if (!ImGui::IsWindowAppearing() && std::exchange(wants_focus_, false)) focus_next_field(ui);
    const std::string before = typed_;
    live_text_field("Command", typed_, ImGui::GetContentRegionAvail().x);
    const std::vector<const Command*> found = matches(ui);
    if (typed_ != before) current_ = 0;
    if (ui.input.was_tapped(keys::kDown) && current_ + 1 < found.size()) ++current_;
    if (ui.input.was_tapped(keys::kUp) && current_ > 0) --current_;
    const Command* chosen = rows(ui, found);
    if (ui.input.was_tapped(keys::kEnter) && current_ < found.size()) chosen = found[current_];
    if (chosen != nullptr) ui.bench.run(*chosen);
    return chosen != nullptr || ui.input.was_tapped(keys::kEnter);
  }

 private:
  std::vector<const Command*> matches(const Ui& ui) const {
    std::vector<const Command*> found;
    for (int rank = 0; rank < 4; ++rank)
      for (const Command& command : commands_)
        if (found.size() < kMaxMatches && rank_of(command, typed_) == rank &&
            ui.bench.is_enabled(command))
          found.push_back(&command);
    return found;
  }

  const Command* rows(const Ui& ui, const std::vector<const Command*>& found) const {
    const Command* clicked = nullptr;
    ImGui::BeginChild("Matches", {0, (kMaxMatches + 3) * ImGui::GetTextLineHeightWithSpacing()});
    ImGui::Spacing();
    for (std::size_t i = 0; i < found.size(); ++i) {
      const std::string keys = keys_text(*found[i]);
      const Vec2 end = imgui::vec(ImGui::GetCursorScreenPos()) +
                       Vec2(ImGui::GetContentRegionAvail().x - width_of(keys) - ui.px(4), 0);
      ImGui::PushID(static_cast<int>(i));
      if (list_row(ui, found[i]->label, i == current_)) clicked = found[i];
      ImGui::PopID();
      draw_text(imgui::vec(round(end)), ui.palette.dim, keys);
    }
    ImGui::Separator();
    note(ui, current_ < found.size() ? printable(found[current_]->help, 150)
                                     : "Nothing has those words.");
    ImGui::EndChild();
    return clicked;
  }

  std::vector<Command> commands_;
  std::string typed_;
  std::size_t current_ = 0;
  bool wants_focus_ = true;
};

}  // namespace

Dialog palette_dialog() {
  return {"Find a command", 540, CommandFinder()};
}

}  // namespace carom
