// Dear ImGui's field does not wrap. It is given the text with line breaks in place of some spaces,
// which leaves every position the same, and each edit of that is carried over to the text itself.

#include "ui/widgets/wrapping_field.hpp"

#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr std::size_t kMostUndoneTexts = 200;

struct WrappedText {
  FieldMemory::Typing& typing;
  std::string shown;
  float width = 0;
  bool is_undoing = false;
  std::optional<std::string> copied;  ///< the selection, as it was before this frame's keys
};

bool is_same_but_for_breaks(std::string_view a, std::string_view b) {
  const auto flat = [](char letter) { return letter == '\n' ? ' ' : letter; };
  return std::ranges::equal(a, b, {}, flat, flat);
}

/// What was typed or pasted ends at the cursor.
void carry_edit(WrappedText& text, std::string_view edited, std::size_t cursor) {
  std::vector<std::string>& history = text.typing.history;
  std::string& own = text.typing.text;
  history.push_back(own);
  if (history.size() > kMostUndoneTexts) history.erase(history.begin());
  const auto earlier =
      std::find_if(history.rbegin() + 1, history.rend(),
                   [&](const std::string& each) { return is_same_but_for_breaks(each, edited); });
  if (text.is_undoing && earlier != history.rend()) {
    own = *earlier;
    return;
  }
  const std::string before = wrapped_at_spaces(own, text.width);
  std::size_t tail = 0;
  while (tail < std::min(before.size(), edited.size() - cursor) &&
         before[before.size() - 1 - tail] == edited[edited.size() - 1 - tail])
    ++tail;
  std::size_t head = 0;
  while (head + tail < std::min(before.size(), edited.size()) && before[head] == edited[head])
    ++head;
  own.replace(head, before.size() - head - tail, edited.substr(head, edited.size() - head - tail));
}

int keep_wrapped(ImGuiInputTextCallbackData* data) {
  auto& text = *static_cast<WrappedText*>(data->UserData);
  if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
    text.shown.resize(data->BufTextLen);
    data->Buf = text.shown.data();
    return 0;
  }
  const std::string_view buffer(data->Buf, data->BufTextLen);
  const std::string before = text.typing.text;
  if (data->EventFlag == ImGuiInputTextFlags_CallbackEdit ||
      !is_same_but_for_breaks(buffer, before))
    carry_edit(text, buffer, data->CursorPos);
  const auto [first, last] = std::minmax(data->SelectionStart, data->SelectionEnd);
  const std::size_t removed = before.size() - std::min(before.size(), buffer.size());
  text.copied = removed > 0
                    ? before.substr(data->CursorPos, removed)
                    : before.substr(std::min<std::size_t>(first, before.size()), last - first);
  if (const std::string wrapped = wrapped_at_spaces(text.typing.text, text.width);
      wrapped != buffer) {
    std::ranges::copy(wrapped, data->Buf);
    data->BufDirty = true;
  }
  return 0;
}

}  // namespace

void wrapping_field(const Ui& ui, const std::string& id, FieldMemory::Typing& typing, float width,
                    bool takes_breaks) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float room = width - 2 * padding.x - ui.px(8);
  WrappedText text{typing, wrapped_at_spaces(typing.text, room), room,
                   ui.input.was_tapped('z') || ui.input.was_tapped('y')};
  const auto lines = static_cast<float>(std::max<std::ptrdiff_t>(
      std::ranges::count(text.shown, '\n') + (takes_breaks ? 2 : 1), takes_breaks ? 5 : 1));
  const ImGuiInputTextFlags flags =
      ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackEdit |
      ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_NoHorizontalScroll |
      (takes_breaks ? 0 : ImGuiInputTextFlags_CtrlEnterForNewLine);
  const std::string before = typing.text;
  ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, 1);  // it grows instead, a frame later
  ImGui::InputTextMultiline(id.c_str(), text.shown.data(), text.shown.capacity() + 1,
                            {width, lines * ImGui::GetTextLineHeight() + 2 * padding.y}, flags,
                            keep_wrapped, &text);
  ImGui::PopStyleVar();
  if (ui.input.was_tapped(keys::kEsc)) typing.text = before;
  if ((ui.input.was_tapped('c') || ui.input.was_tapped('x')) && text.copied &&
      !text.copied->empty())
    ImGui::SetClipboardText(text.copied->c_str());
}

}  // namespace carom
