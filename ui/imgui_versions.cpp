#include "ui/imgui_versions.hpp"

#include <imgui_internal.h>

#include "core/base/key.hpp"

namespace carom::imgui {
namespace {

struct KeyPair {
  char32_t ours;
  ImGuiKey theirs;
};

/// The keys that text fields and the focus use.
constexpr std::array<KeyPair, 18> kKeys{{{keys::kTab, ImGuiKey_Tab},
                                         {keys::kSpace, ImGuiKey_Space},
                                         {keys::kEsc, ImGuiKey_Escape},
                                         {keys::kLeft, ImGuiKey_LeftArrow},
                                         {keys::kRight, ImGuiKey_RightArrow},
                                         {keys::kUp, ImGuiKey_UpArrow},
                                         {keys::kDown, ImGuiKey_DownArrow},
                                         {keys::kHome, ImGuiKey_Home},
                                         {keys::kEnd, ImGuiKey_End},
                                         {keys::kDelete, ImGuiKey_Delete},
                                         {keys::kEnter, ImGuiKey_Enter},
                                         {keys::kBackspace, ImGuiKey_Backspace},
                                         {'a', ImGuiKey_A},
                                         {'c', ImGuiKey_C},
                                         {'v', ImGuiKey_V},
                                         {'x', ImGuiKey_X},
                                         {'y', ImGuiKey_Y},
                                         {'z', ImGuiKey_Z}}};

}  // namespace

#if IMGUI_VERSION_NUM < 18700

void set_up_input() {
  for (const KeyPair& key : kKeys) ImGui::GetIO().KeyMap[key.theirs] = key.theirs;
}
void set_key(char32_t code, bool down) {
  for (const KeyPair& key : kKeys)
    if (key.ours == code) ImGui::GetIO().KeysDown[key.theirs] = down;
}
void set_modifiers(bool shift, bool ctrl) {
  ImGui::GetIO().KeyShift = shift;
  ImGui::GetIO().KeyCtrl = ctrl;
}
void set_mouse_position(const Vec2& position) {
  ImGui::GetIO().MousePos = vec(position);
}
void set_mouse_button(int button, bool down) {
  ImGui::GetIO().MouseDown[button] = down;
}
void add_wheel(double notches) {
  ImGui::GetIO().MouseWheel += static_cast<float>(notches);
}
void push_tab_stops() {
  ImGui::PushItemFlag(ImGuiItemFlags_Inputable, true);
}
constexpr ImGuiNavMoveFlags kTabbing = ImGuiNavMoveFlags_Tabbing;

#else

void set_up_input() {
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
  ImGui::GetIO().ConfigMacOSXBehaviors = false;  // Cmd has been turned into Ctrl already
}
void set_key(char32_t code, bool down) {
  for (const KeyPair& key : kKeys)
    if (key.ours == code) ImGui::GetIO().AddKeyEvent(key.theirs, down);
}
void set_modifiers(bool shift, bool ctrl) {
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, ctrl);
}
void set_mouse_position(const Vec2& position) {
  ImGui::GetIO().AddMousePosEvent(vec(position).x, vec(position).y);
  ImGui::GetIO().MousePos = vec(position);  // a file may be dropped here before the next frame
}
void set_mouse_button(int button, bool down) {
  ImGui::GetIO().AddMouseButtonEvent(button, down);
}
void add_wheel(double notches) {
  ImGui::GetIO().AddMouseWheelEvent(0, static_cast<float>(notches));
}
void push_tab_stops() {
  ImGui::PushItemFlag(ImGuiItemFlags_NoTabStop, false);
}
constexpr ImGuiNavMoveFlags kTabbing = ImGuiNavMoveFlags_IsTabbing | ImGuiNavMoveFlags_Activate;

#endif

void begin_child(const char* name, const ImVec2& size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM < 19090
  ImGui::BeginChild(name, size, {}, flags | ImGuiWindowFlags_NavFlattened);
#else
  ImGui::BeginChild(name, size, ImGuiChildFlags_NavFlattened, flags);
#endif
}

void show_focus(bool is_shown) {
#if IMGUI_VERSION_NUM < 19140
  ImGui::GetCurrentContext()->NavDisableHighlight = !is_shown;
#else
  ImGui::SetNavCursorVisible(is_shown);
#endif
}

void request_tab(int direction) {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  ImGui::NavMoveRequestSubmit(
      ImGuiDir_None, direction < 0 ? ImGuiDir_Up : ImGuiDir_Down, kTabbing,
      ImGuiScrollFlags_KeepVisibleEdgeX | ImGuiScrollFlags_KeepVisibleEdgeY);
  context.NavTabbingDir = direction;
  context.NavTabbingCounter = -1;
  context.NavTabbingResultFirst.Clear();
}

MouseOnly::MouseOnly() {
  ImGui::PushItemFlag(ImGuiItemFlags{ImGuiItemFlags_NoTabStop} | ImGuiItemFlags_NoNav, true);
}

MouseOnly::~MouseOnly() {
  ImGui::PopItemFlag();
}

void build_fonts() {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 19200
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
  if (!io.Fonts->IsBuilt()) io.Fonts->Build();
#endif
}

}  // namespace carom::imgui
