#include "ui/panels/toasts.hpp"

#include "core/scene/names.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxToasts = 3;

/// A drag repeats one complaint with changing numbers, so a newer one about a place replaces it.
bool supersedes(const Diagnostic& newer, const Diagnostic& older) {
  return newer.place == older.place && (newer.place != Place() || newer.cause == older.cause);
}

void toast_line(const Ui& ui, const Notice& notice, const std::string& words, float width) {
  const bool is_info = notice.level == Notice::Level::Info;
  const ImU32 color = is_info                                ? ui.palette.accent
                      : notice.level == Notice::Level::Error ? ui.palette.error
                                                             : ui.palette.warning;
  text(is_info ? icons::kInfo : icons::kWarning, color);
  ImGui::SameLine(ui.px(34));
  ImGui::PushTextWrapPos(width);
  text(words, ui.palette.text);
  ImGui::PopTextWrapPos();
}

}  // namespace

std::vector<std::string> Toasts::notices() const {
  std::vector<std::string> all(toasts_.size());
  std::ranges::transform(toasts_, all.begin(), &Toast::text);
  return all;
}

void Toasts::update(Ui& ui) {
  const double now = ImGui::GetTime();
  if (std::exchange(tab_, &ui.bench.tab()) != &ui.bench.tab()) toasts_.clear();
  if (std::exchange(opening_, tab_->openings) != tab_->openings) toasts_.clear();
  if (const std::uint64_t revision = ui.bench.document().revision();
      std::exchange(revision_, revision) != revision)
    std::erase_if(toasts_,
                  [](const Toast& toast) { return toast.notice.level == Notice::Level::Error; });
  for (Notice& notice : ui.bench.take_notices()) {
    std::erase_if(toasts_, [&](const Toast& toast) {
      return supersedes(notice.diagnostic, toast.notice.diagnostic);
    });
    const double seconds = notice.level == Notice::Level::Info ? 3 : 9;
    toasts_.push_back(
        {notice, labelled_message(ui.scene(), notice.diagnostic, ui.bench.document().draft().start),
         now + seconds});
    if (toasts_.size() > kMaxToasts) toasts_.erase(toasts_.begin());
  }
  std::erase_if(toasts_, [&](const Toast& toast) { return toast.until < now; });
}

void Toasts::show(Ui& ui, const Area& view) {
  update(ui);
  if (toasts_.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  begin_card(ui, "Notices", view.corner + Vec2(view.size.x / 2, view.size.y - ui.px(44)), {0.5F, 1},
             ImGui::GetStyle().WindowPadding);
  for (const Toast& toast : toasts_)
    toast_line(ui, toast.notice, toast.text,
               std::clamp(static_cast<float>(view.size.x) - ui.px(48), ui.px(200), ui.px(560)));
  if (ImGui::IsWindowHovered() && ImGui::IsMouseReleased(0)) toasts_.clear();
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace carom
