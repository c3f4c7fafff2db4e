#include "ui/panels/toasts.hpp"

#include "core/scene/ids.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxToasts = 3;

std::string place_of(const Notice& notice) {
  return notice.text.substr(0, notice.text.find(": "));
}

/// Warnings keep their pointers, since most are about a file's text.
void name_place(Notice& notice, const Scene& scene) {
  if (notice.level != Notice::Level::Error || !notice.text.starts_with('/')) return;
  const std::string pointer = place_of(notice);
  if (const std::string name = place_name(scene, pointer); !name.empty())
    notice.text.replace(0, pointer.size(), name);
}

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

void Toasts::update(Ui& ui) {
  const double now = ImGui::GetTime();
  if (std::exchange(tab_, &ui.bench.tab()) != &ui.bench.tab()) toasts_.clear();
  if (const std::uint64_t revision = ui.bench.document().revision();
      std::exchange(revision_, revision) != revision)
    std::erase_if(toasts_,
                  [](const Toast& toast) { return toast.notice.level == Notice::Level::Error; });
  for (Notice& notice : ui.bench.take_notices()) {
    name_place(notice, ui.scene());
    // A drag repeats one complaint with changing numbers, so a newer one about the same place
    // replaces it.
    std::erase_if(toasts_,
                  [&](const Toast& toast) { return place_of(toast.notice) == place_of(notice); });
    const double seconds = notice.level == Notice::Level::Info ? 3 : 9;
    toasts_.push_back({std::move(notice), now + seconds});
    if (toasts_.size() > kMaxToasts) toasts_.erase(toasts_.begin());
  }
  std::erase_if(toasts_, [&](const Toast& toast) { return toast.until < now; });
}

void Toasts::show(Ui& ui, const Area& view) {
  update(ui);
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
