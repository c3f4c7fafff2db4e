#include "app/web/page.hpp"

#include <emscripten/html5_webgl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "app/platform/web/host.hpp"
#include "core/base/words.hpp"
#include "core/export/sharing.hpp"
#include "core/io/assets.hpp"
#include "core/io/bundle.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/parameters.hpp"

namespace carom {

namespace {

/// Its assets go in a folder of their own.
SceneFile unpacked_scene(const std::string& text, Warnings& warnings) {
  Bundle bundle = unpack(text, warnings);
  const FilePath folder = host().call<std::string>("newFolder");
  for (const auto& [name, bytes] : bundle.assets)
    host().call<void>("addFile", (folder / name).string(),
                      emscripten::typed_memory_view(
                          bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
  make_paths_whole(bundle.file, folder);
  return std::move(bundle.file);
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
  bench_.student = hosts_student();
  bench_.users_language = system_language();
  bench_.show(bench_.tabs()[0].lab->about.name);
  shell().use_host([](HostScreen screen) {
    host().call<void>("show", std::string(screen == HostScreen::Gallery ? "gallery" : "welcome"));
  });
  shell().use_clipboard(
      {[this] { return (pasted_ = host().call<std::string>("clipboard")).c_str(); },
       [](const char* text) { host().call<void>("copy", std::string(text)); }});
  shell().use_file_chooser([this](FileQuery query) {
    query_ = std::move(query);
    host().call<void>("pick", fmt::format("{}", fmt::join(query_.extensions, ",")));
  });
}

Student Page::hosts_student() {
  const emscripten::val record = host()["record"];
  return {record["student"].as<std::string>(), record["isGraded"].as<bool>(),
          [record](const std::string& key) { return record.call<std::string>("load", key); },
          [this, record](const std::string& key, const std::string& progress) {
            record.call<void>("save", key, progress);
            const Score score = course_.score_for(bench_.student);
            record.call<void>("report", score.points, score.out_of, score.is_finished);
          }};
}

const std::vector<Card>& Page::cards() {
  if (!cards_.empty()) return cards_;
  cards_ = course_.cards();
  if (!bench_.student.is_graded)
    std::ranges::move(built_in_cards(bench_), std::back_inserter(cards_));
  return cards_;
}

Picture Page::thumbnail(std::size_t card, const glm::ivec2& size) {
  constexpr double kPointsWide = 420;
  Picture picture(size.x, size.y);
  bench_.attempt([&] {
    picture = thumbnail_of(cards().at(card),
                           {.size = size,
                            .pixels_per_point = size.x / kPointsWide,
                            .background = shell().viewpoint().background},
                           loop_.screen().studio().paint);
  });
  return picture;
}

void Page::open_card_at(std::size_t card) {
  bench_.attempt([&] { open_card(bench_, cards().at(card)); });
  wake();
}

bool Page::turn(int width, int height, double scale) {
  has_begun_ = true;
  scale_ = scale;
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

void Page::take_input(int most_frames) {
  for (int frame = 0; frame < most_frames && has_begun_ && shell().has_input_waiting(); ++frame)
    shell().frame(size_, scale_, 1e-3);
}

bool Page::prepare_to_leave() {
  constexpr int kMostFrames = 200;  // keys that were just typed reach their field one to a frame
  if (shell().is_typing()) take_input(kMostFrames);
  loop_.save_changed_preferences();
  recovery_.keep_now(bench_);
  return std::ranges::any_of(bench_.tabs(), &Tab::has_unsaved_work);
}

std::string Page::title() {
  const Document& document = bench_.original();
  if (document.file() || document.scene().title.empty()) return shell().title();
  return fmt::format("{}{} - Carom", document.has_unsaved_edits() ? "*" : "",
                     printable(document.scene().title, 200));
}

std::string Page::messages() {
  return fmt::format("{}\n{}", shell().dialog_text(), fmt::join(shell().notices(), "\n"));
}

/// Before the first frame there is nothing to ask about, or for Undo to go back to.
void Page::open(SceneFile file, Warnings& warnings) {
  const Draft draft = open_draft(std::move(file), warnings);
  if (has_begun_) {
    bench_.replace_after_asking(draft, "Load scene", [this, warnings] { bench_.warn(warnings); });
  } else {
    bench_.open(draft, std::nullopt);
    bench_.warn(warnings);
  }
  wake();
}

void Page::open_bundles(const std::string& text) {
  Warnings warnings;
  std::vector<SceneFile> scenes;
  std::istringstream bundles(text);
  for (std::string bundle; std::getline(bundles, bundle, ' ') || scenes.empty();) {
    if (scenes.size() == kMaxSharedScenes)
      throw InputError({}, Problem::Limit,
                       fmt::format("it is past the limit of {} scenes", kMaxSharedScenes));
    scenes.push_back(unpacked_scene(bundle, warnings));
  }
  Course course(std::move(scenes));
  open(course.next_for(bench_.student).scene, warnings);
  course_ = std::move(course);
  cards_.clear();
}

void Page::open_built_in(const std::string& wanted) {
  const std::string name = scene_meant_by(wanted);
  if (!is_built_in(name))
    throw InputError(
        {}, Problem::Unknown, fmt::format("no built-in scene is called \"{}\"", printable(name)),
        fmt::format("the nearest is \"{}\"", nearest_word(name, built_in_scene_names())));
  Warnings warnings;
  open(built_in_scene(name), warnings);
}

// A script goes on at once, so unsaved work is set aside where a person would be asked.
void Page::open_text(const std::string& json) {
  Warnings warnings;
  SceneFile file = read_scene(json, warnings);
  make_paths_whole(file, home_folder());
  const Draft draft = open_draft(std::move(file), warnings);
  if (const Tab& tab = bench_.tab_of(draft.now->scene.lab); tab.has_unsaved_work()) {
    recovery_.set_aside(tab, Recovery::Reason::Replaced);
    bench_.inform("The page loaded another scene. Yours is under File → Recover unsaved work.");
  }
  has_begun_ ? bench_.replace(draft, "Load scene") : bench_.open(draft, std::nullopt);
  bench_.original().mark_saved();
  bench_.warn(warnings);
  wake();
}

// What a course's page sets is no work of the user's, so it leaves nothing to save.
void Page::set_parameter(const std::string& name, double value) {
  Document& document = bench_.document();
  const std::string pointer = child_pointer("/parameters", parameter_index(document.scene(), name));
  const bool was_saved = !document.has_unsaved_edits();
  Warnings warnings;
  document.apply({"Change " + name, {Edit::set(pointer + "/value", value)}}, warnings,
                 bench_.edit_style());
  if (was_saved) document.mark_saved();
  bench_.warn(warnings);
  wake();
}

}  // namespace carom
