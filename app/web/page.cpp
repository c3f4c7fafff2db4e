#include "app/web/page.hpp"

#include <emscripten/html5_webgl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/platform/web/host.hpp"
#include "core/base/words.hpp"
#include "core/io/assets.hpp"
#include "core/io/bundle.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/parameters.hpp"

namespace carom {

namespace {

/// Returns the name that it takes, which is none of the user's other files'.
std::string add_asset(const std::string& wanted, const std::string& bytes) {
  std::string name = wanted;
  for (int n = 2; path_exists(home_folder() / name) && read_file(home_folder() / name) != bytes;
       ++n)
    name = fmt::format("{}-{}", n, wanted);
  host().call<void>("addAsset", name,
                    emscripten::typed_memory_view(
                        bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
  return name;
}

}  // namespace

// The script has made the context already, with its own attributes.
Page::Context::Context() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  const auto context = emscripten_webgl_create_context("#view", &attributes);
  if (context == 0) throw RunError({}, Problem::System, "the browser gave no WebGL 2 context");
  emscripten_webgl_make_context_current(context);
  emscripten_webgl_enable_extension(context, "WEBGL_debug_renderer_info");
}

Page::Page() : bench_(all_labs(), {Runner::Mode::Sliced}), loop_(bench_, preferences_, recovery_) {
  bench_.show(bench_.tabs()[0].lab->about.name);
  shell().use_clipboard(
      {[this] { return (pasted_ = host().call<std::string>("clipboard")).c_str(); },
       [](const char* text) { host().call<void>("copy", std::string(text)); }});
  shell().use_file_chooser([this](FileQuery query) {
    query_ = std::move(query);
    host().call<void>("pick", fmt::format("{}", fmt::join(query_.extensions, ",")));
  });
}

bool Page::turn(int width, int height, double scale) {
  has_begun_ = true;
  if (const glm::ivec2 size(width, height); std::exchange(size_, size) != size) wake();
  if (!std::exchange(is_due_, false) && loop_.is_idle() &&
      steady_seconds() < loop_.last_turn() + Loop::kIdleWait)
    return false;
  return loop_.turn({.size = size_}, scale, true);
}

void Page::wake() {
  loop_.wake();
  is_due_ = true;
}

void Page::feed(const InputEvent& event) {
  shell().feed(event);
  wake();
}

void Page::choose(const std::string& path) {
  if (const auto on_chosen = std::exchange(query_, {}).on_chosen) on_chosen(path);
  wake();
}

bool Page::prepare_to_leave() {
  loop_.save_changed_preferences();
  recovery_.keep_now(bench_);
  return std::ranges::any_of(bench_.tabs(), [](const Tab& tab) {
    return tab.document && tab.document->has_unsaved_edits();
  });
}

std::string Page::title() {
  const Document& document = bench_.document();
  if (document.file() || document.scene().title.empty()) return shell().title();
  return fmt::format("{}{} - Carom", document.has_unsaved_edits() ? "*" : "",
                     printable(document.scene().title, 200));
}

std::string Page::messages() {
  return fmt::format("{}\n{}", shell().dialog_text(), fmt::join(shell().notices(), "\n"));
}

/// Before the first frame there is nothing for Undo to go back to.
void Page::open(SceneFile file, Warnings& warnings) {
  make_paths_whole(file, home_folder());
  const Draft draft = open_draft(std::move(file), warnings);
  has_begun_ ? bench_.replace(draft, "Load scene") : bench_.open(draft, std::nullopt);
  bench_.warn(warnings);
  wake();
}

void Page::open_bundle(const std::string& text) {
  Warnings warnings;
  Bundle bundle = unpack(text, warnings);
  std::map<std::string, std::string> paths;
  for (const auto& [name, bytes] : bundle.assets) paths[name] = add_asset(name, bytes);
  change_paths(bundle.file, [&](const std::string& name) { return paths.at(name); });
  open(std::move(bundle.file), warnings);
}

void Page::open_built_in(const std::string& name) {
  if (!is_built_in(name))
    throw InputError(
        {}, Problem::Unknown, fmt::format("no built-in scene is called \"{}\"", printable(name)),
        fmt::format("the nearest is \"{}\"", nearest_word(name, built_in_scene_names())));
  Warnings warnings;
  open(built_in_scene(name), warnings);
}

void Page::open_text(const std::string& json) {
  Warnings warnings;
  open(read_scene(json, warnings), warnings);
}

// What a course's page sets is no work of the user's, so it leaves nothing to save.
void Page::set_parameter(const std::string& name, double value) {
  Document& document = bench_.document();
  const std::string pointer = child_pointer("/parameters", parameter_index(document.scene(), name));
  const bool was_saved = !document.has_unsaved_edits();
  Warnings warnings;
  document.apply({"Change " + name, {Edit::set(pointer + "/value", value)}}, warnings);
  if (was_saved) document.mark_saved();
  bench_.warn(warnings);
  wake();
}

}  // namespace carom
