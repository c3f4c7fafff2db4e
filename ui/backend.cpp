#include "ui/backend.hpp"

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

#include "ui/imgui_versions.hpp"

namespace carom {

Backend::Backend(Shell::Output output) : paints_(output == Shell::Output::OpenGl) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  imgui::set_up_input();
  if (paints_) ImGui_ImplOpenGL3_Init(is_in_browser() ? "#version 300 es" : "#version 330 core");
}

Backend::~Backend() {
  if (paints_) ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Backend::use_clipboard(Clipboard clipboard) {
  clipboard_ = std::move(clipboard);
  ImGuiIO& io = ImGui::GetIO();
  io.ClipboardUserData = &clipboard_;
  io.GetClipboardTextFn = [](void* ours) { return static_cast<Clipboard*>(ours)->get(); };
  io.SetClipboardTextFn = [](void* ours, const char* text) {
    static_cast<Clipboard*>(ours)->set(text);
  };
}

Fonts Backend::reload_fonts(float scale) const {
  const Fonts fonts = load_fonts(scale);
#if IMGUI_VERSION_NUM < 19200
  // Only the texture: version 1.86 draws nothing once all its objects have been made anew.
  if (!paints_) return fonts;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
  return fonts;
}

void Backend::begin_frame(const glm::ivec2& size, double seconds) const {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = imgui::vec(Vec2(max(size, 1)));
  io.DeltaTime = static_cast<float>(std::max(seconds, 1e-5));
  if (paints_) ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Backend::paint() const {
  if (paints_) ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace carom
