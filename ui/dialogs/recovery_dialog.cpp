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

std::string heading_of(const OrphanedCopy& orphan) {
  const std::string file = orphan.file ? printable(orphan.file->filename().string()) : "";
  if (orphan.title.empty()) return file.empty() ? "Untitled" : file;
  return printable(orphan.title) + (file.empty() ? "" : fmt::format(" ({})", file));
}

std::string particulars_of(const OrphanedCopy& orphan, Workbench& bench) {
  return fmt::format("{}  ·  {}, {}{}", date_text(orphan.stamp),
                     bench.tab_of(orphan.lab).lab->about.label, counted(orphan.objects, "object"),
                     orphan.was_downloaded ? "  ·  was downloaded, unless cancelled" : "");
}

/// The old copy goes only once this program has its own.
void recover(Workbench& bench, Recovery& recovery, const OrphanedCopy& orphan) {
  bench.attempt([&] {
    Warnings warnings;
    const Draft draft = within(orphan.copy.string(), [&] {
      return open_draft(load_scene(orphan.copy.string(), warnings), warnings);
    });
    bench.after_asking(bench.tab_of(orphan.lab).lab->about.name,
                       [&bench, &recovery, orphan, draft, warnings] {
                         bench.open(draft, orphan.file);
                         bench.warn(warnings);
                         bench.leave_student_view();
                         bench.document().mark_unsaved();
                         bench.tab().running = false;

                         bench.tab().typed = orphan.typed;
                         bench.finish_typing();
                         if (recovery.keep_now(bench)) Recovery::discard(orphan);
                       });
  });
}

class CopyList {
 public:
  CopyList(Recovery& recovery, std::vector<OrphanedCopy> orphans)
      : recovery_(&recovery), orphans_(std::move(orphans)) {}

  bool operator()(Ui& ui) {
    note(ui, kRecoveryLead);
    ImGui::Dummy({0, ui.px(2)});
    if (ui.input.was_tapped(keys::kDown) && chosen_ + 1 < orphans_.size()) ++chosen_;
    if (ui.input.was_tapped(keys::kUp) && chosen_ > 0) --chosen_;
    const float height = 2 * ImGui::GetTextLineHeight() + ui.px(12);
    ImGui::BeginChild("Copies",
                      {0, static_cast<float>(std::min(orphans_.size(), kMostCopiesInView)) *
                              (height + ImGui::GetStyle().ItemSpacing.y)});
    for (std::size_t i = 0; i < orphans_.size(); ++i) row(ui, i, height);
    ImGui::EndChild();
    const std::optional<std::size_t> pressed = dialog_buttons(ui, {"Discard", "Later", "Recover"});
    if (pressed == 2U) recover(ui.bench, *recovery_, orphans_[chosen_]);
    if (pressed == 2U && orphans_.size() > 1)
      ui.bench.inform("The other copies are under File → Recover unsaved work.");
    if (pressed != 0U) return pressed.has_value();
    Recovery::discard(orphans_[chosen_]);
    orphans_.erase(orphans_.begin() + static_cast<std::ptrdiff_t>(chosen_));
    chosen_ = 0;
    return orphans_.empty();
  }

 private:
  void row(Ui& ui, std::size_t index, float height) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable(fmt::format("##Copy {}", index + 1).c_str(), index == chosen_,
                          ImGuiSelectableFlags_DontClosePopups, {0, height}))
      chosen_ = index;
    draw_text({at.x + ui.px(8), at.y + ui.px(5)}, ui.palette.text, heading_of(orphans_[index]));
    draw_text({at.x + ui.px(8), at.y + ui.px(7) + ImGui::GetTextLineHeight()}, ui.palette.dim,
              particulars_of(orphans_[index], ui.bench));
  }

  Recovery* recovery_;
  std::vector<OrphanedCopy> orphans_;
  std::size_t chosen_ = 0;
};

void offer(Ui& ui, Recovery& recovery, const std::vector<OrphanedCopy>& orphans) {
  std::string message(kRecoveryLead);
  for (const OrphanedCopy& orphan : orphans) {
    message += fmt::format("\n{}: {}", heading_of(orphan), particulars_of(orphan, ui.bench));
    ui.bench.attempt([&] { Recovery::note_offer(orphan); });
  }
  ui.dialogs.open({"Recover your edits?", 560, CopyList(recovery, orphans), message});
}

}  // namespace

void offer_new_copies(Ui& ui, Recovery& recovery) {
  if (const std::vector<OrphanedCopy> orphans = recovery.find_orphans();
      std::ranges::any_of(orphans, &OrphanedCopy::is_news))
    offer(ui, recovery, orphans);
}

void offer_all_copies(Ui& ui, Recovery* recovery) {
  const std::vector<OrphanedCopy> orphans =
      recovery != nullptr ? recovery->find_orphans() : std::vector<OrphanedCopy>();
  orphans.empty() ? ui.bench.inform("There is no unsaved work to recover.")
                  : offer(ui, *recovery, orphans);
}

}  // namespace carom
