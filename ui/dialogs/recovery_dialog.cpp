#include "ui/dialogs/recovery_dialog.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr std::string_view kRecoveryLead =
    "Carom kept these copies of work that may not be saved. Choose one to open.";
constexpr std::size_t kMostCopiesInView = 6;

std::string heading_of(const Stray& stray) {
  const std::string file = stray.file ? printable(stray.file->filename().string()) : "";
  if (stray.title.empty()) return file.empty() ? "Untitled" : file;
  return printable(stray.title) + (file.empty() ? "" : fmt::format(" ({})", file));
}

std::string particulars_of(const Stray& stray, Workbench& bench) {
  return fmt::format("{}  ·  {}, {}{}", date_text(stray.stamp),
                     bench.tab_of(stray.lab).lab->about.label, counted(stray.objects, "object"),
                     stray.was_downloaded ? "  ·  was downloaded, unless cancelled" : "");
}

/// The old copy goes only once this program has its own.
void recover(Workbench& bench, Recovery& recovery, const Stray& stray) {
  bench.attempt([&] {
    Warnings warnings;
    const Draft draft = within(stray.copy.string(), [&] {
      return open_draft(load_scene(stray.copy.string(), warnings), warnings);
    });
    bench.after_asking(bench.tab_of(stray.lab).lab->about.name,
                       [&bench, &recovery, stray, draft, warnings] {
                         bench.open(draft, stray.file);
                         bench.warn(warnings);
                         bench.leave_student_view();
                         bench.document().mark_unsaved();
                         bench.tab().running = false;

                         bench.tab().typed = stray.typed;
                         bench.finish_typing();
                         if (recovery.keep_now(bench)) Recovery::discard(stray);
                       });
  });
}

class CopyList {
 public:
  CopyList(Recovery& recovery, std::vector<Stray> strays)
      : recovery_(&recovery), strays_(std::move(strays)) {}

  bool operator()(Ui& ui) {
    note(ui, kRecoveryLead);
    ImGui::Dummy({0, ui.px(2)});
    if (ui.input.was_tapped(keys::kDown) && chosen_ + 1 < strays_.size()) ++chosen_;
    if (ui.input.was_tapped(keys::kUp) && chosen_ > 0) --chosen_;
    const float height = 2 * ImGui::GetTextLineHeight() + ui.px(12);
    ImGui::BeginChild("Copies",
                      {0, static_cast<float>(std::min(strays_.size(), kMostCopiesInView)) *
                              (height + ImGui::GetStyle().ItemSpacing.y)});
    for (std::size_t i = 0; i < strays_.size(); ++i) row(ui, i, height);
    ImGui::EndChild();
    const std::optional<std::size_t> pressed = dialog_buttons(ui, {"Discard", "Later", "Recover"});
    if (pressed == 2U) recover(ui.bench, *recovery_, strays_[chosen_]);
    if (pressed == 2U && strays_.size() > 1)
      ui.bench.inform("The other copies are under File → Recover unsaved work.");
    if (pressed != 0U) return pressed.has_value();
    Recovery::discard(strays_[chosen_]);
    strays_.erase(strays_.begin() + static_cast<std::ptrdiff_t>(chosen_));
    chosen_ = 0;
    return strays_.empty();
  }

 private:
  void row(Ui& ui, std::size_t index, float height) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable(fmt::format("##Copy {}", index + 1).c_str(), index == chosen_,
                          ImGuiSelectableFlags_DontClosePopups, {0, height}))
      chosen_ = index;
    draw_text({at.x + ui.px(8), at.y + ui.px(5)}, ui.palette.text, heading_of(strays_[index]));
    draw_text({at.x + ui.px(8), at.y + ui.px(7) + ImGui::GetTextLineHeight()}, ui.palette.dim,
              particulars_of(strays_[index], ui.bench));
  }

  Recovery* recovery_;
  std::vector<Stray> strays_;
  std::size_t chosen_ = 0;
};

void offer(Ui& ui, Recovery& recovery, const std::vector<Stray>& strays) {
  std::string message(kRecoveryLead);
  for (const Stray& stray : strays) {
    message += fmt::format("\n{}: {}", heading_of(stray), particulars_of(stray, ui.bench));
    ui.bench.attempt([&] { Recovery::note_offer(stray); });
  }
  ui.dialogs.open({"Recover your edits?", 560, CopyList(recovery, strays), message});
}

}  // namespace

void offer_new_copies(Ui& ui, Recovery& recovery) {
  if (const std::vector<Stray> strays = recovery.find_strays();
      std::ranges::any_of(strays, &Stray::is_news))
    offer(ui, recovery, strays);
}

void offer_all_copies(Ui& ui, Recovery* recovery) {
  const std::vector<Stray> strays =
      recovery != nullptr ? recovery->find_strays() : std::vector<Stray>();
  strays.empty() ? ui.bench.inform("There is no unsaved work to recover.")
                 : offer(ui, *recovery, strays);
}

}  // namespace carom
