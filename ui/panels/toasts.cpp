#include "ui/panels/toasts.hpp"

#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr std::size_t kMostToasts = 3;

void toast_line(const Ui& ui, const Notice& notice, float width) {
  const bool is_info = notice.level == Notice::Level::Info;
  const ImU32 color = is_info                                ? ui.palette.accent
                      : notice.level == Notice::Level::Error ? ui.palette.error
                                                             : ui.palette.warning;
  text(is_info ? icons::kInfo : icons::kWarning, color);
  ImGui::SameLine(ui.px(34));
  ImGui::PushTextWrapPos(width);
  text(notice.text, ui.palette.text);
  ImGui::PopTextWrapPos();
}

}  // namespace

std::vector<Notice> Toasts::notices() const {
  std::vector<Notice> all(toasts_.size());
  std::ranges::transform(toasts_, all.begin(), &Toast::notice);
  return all;
}

void Toasts::show(Ui& ui, const Area& view) {
  const double now = ImGui::GetTime();
  if (std::exchange(tab_, &ui.bench.tab()) != &ui.bench.tab()) toasts_.clear();
  for (Notice& notice : ui.bench.take_notices()) {
    // A drag repeats one complaint with changing numbers, so a newer one about the same place
    // replaces it.
    const auto place = [](const Notice& of) { return of.text.substr(0, of.text.find(": ")); };
    std::erase_if(toasts_,
                  [&](const Toast& toast) { return place(toast.notice) == place(notice); });
    const double seconds = notice.level == Notice::Level::Info ? 3 : 9;
    toasts_.push_back({std::move(notice), now + seconds});
    if (toasts_.size() > kMostToasts) toasts_.erase(toasts_.begin());
  }
  std::erase_if(toasts_, [&](const Toast& toast) { return toast.until < now; });
  if (toasts_.empty()) return;
  ImGui::SetNextWindowPos(imgui::vec(view.corner + Vec2(view.size.x / 2, view.size.y - ui.px(12))),
                          0, {0.5F, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin("Notices", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  for (const Toast& toast : toasts_)
    toast_line(ui, toast.notice,
               std::clamp(static_cast<float>(view.size.x) - ui.px(48), ui.px(200), ui.px(560)));
  if (ImGui::IsWindowHovered() && ImGui::IsMouseReleased(0)) toasts_.clear();
  ImGui::End();
  ImGui::PopStyleVar(2);
}

}  // namespace carom
