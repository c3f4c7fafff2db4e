#include "core/workbench/document.hpp"

#include "core/io/scene_files.hpp"
#include "core/scene/pointer.hpp"

namespace carom {
namespace {

/// The history keeps at least this many steps, and more while they hold few objects in all.
constexpr std::size_t kFewestSteps = 4;
constexpr std::size_t kMostObjectsKept = 2'000'000;

}  // namespace

Document::Document(Draft draft, std::optional<FilePath> file, Runner::Mode mode)
    : camera(draft.now->scene.camera),
      state_{std::move(draft), std::move(file)},
      runner_(mode, state_.draft.now) {}

std::optional<View> Document::editable(const std::string& pointer) const {
  if (effect_of(view_of(scene()), pointer) == Effect::Initial)
    for (const Scene* start : {&draft().start, &draft().opening})
      if (const std::optional<std::string> twin = twin_pointer(scene(), pointer, *start))
        return find_value(view_of(*start), *twin);
  return find_value(view_of(scene()), pointer);
}

void Document::apply(const Change& change, Warnings& warnings) {
  if (change.is_selection)
    return go_to({changed(draft(), change, warnings), file(), state_.revision}, true);
  commit({change.label,
          state_,
          {changed(draft(), change, warnings), file()},
          is_look_only(draft(), change)},
         change.continues);
}

void Document::replace(std::string label, Draft draft) {
  const bool was_unsaved = has_unsaved_edits();
  const Camera next_camera = draft.now->scene.camera;
  commit({std::move(label), state_, {std::move(draft)}, false, next_camera}, false);
  swap_camera(done_.back());
  if (!was_unsaved)
    saved_revision_ = done_.back().before.revision = state_.revision;  // nothing to lose either way
}

void Document::make_this_the_start() {
  Scene start = scene();
  start.time = 0;
  commit({"Make this the start", state_, {restarted({start, start, draft().now}), file()}}, false);
}

void Document::restart() {
  go_to({restarted(draft()), file(), state_.revision}, false);
}

void Document::commit(Step step, bool continues) {
  step.after.revision = ++last_revision_;
  go_to(step.after, step.is_look);
  undone_.clear();
  if (continues && !done_.empty() && done_.back().label == step.label) {
    done_.back().after = std::move(step.after);
    return;
  }
  done_.push_back(std::move(step));
  while (done_.size() >
         kFewestSteps + kMostObjectsKept / (object_count(scene()) + scene().links.size() + 100))
    done_.pop_front();
}

void Document::go_to(const State& state, bool is_look) {
  const SharedFrame present = draft().now;
  state_ = state;
  if (!is_look) return runner_.start_from(draft().now);
  Frame styled = *present;
  copy_looks(draft().now->scene, styled.scene);
  state_.draft.now = std::make_shared<const Frame>(std::move(styled));
  runner_.restyle(draft().now);
}

void Document::swap_camera(Step& step) {
  if (step.other_camera) std::swap(camera, *step.other_camera);
}

std::optional<std::string> Document::undo_label() const {
  return done_.empty() ? std::nullopt : std::optional(done_.back().label);
}

std::optional<std::string> Document::redo_label() const {
  return undone_.empty() ? std::nullopt : std::optional(undone_.back().label);
}

void Document::undo() {
  Step& step = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  if (!step.other_camera) step.before.file = file();
  step.after.file = file();
  go_to(step.before, step.is_look);
  swap_camera(step);
}

void Document::redo() {
  Step& step = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  if (!step.other_camera) step.after.file = file();
  step.before.file = file();
  go_to(step.after, step.is_look);
  swap_camera(step);
}

SceneFile Document::as_file() const {
  SceneFile file = to_file(draft());
  file.camera = camera;
  if (file.start) file.start->camera = camera;
  return file;
}

SceneFile Document::start_as_file() const {
  SceneFile file{draft().start};
  file.camera = camera;
  return file;
}

void Document::save(const FilePath& path) {
  save_scene(as_file(), path);
  state_.file = path;
  saved_revision_ = state_.revision;
}

void Document::show_newest() {
  state_.draft.now = runner_.frame();
}

void Document::play(double seconds) {
  show_newest();
  if (seconds > 0) runner_.play(seconds);
}

void Document::step(double seconds) {
  runner_.step(seconds);
  show_newest();
}

void Document::run_to(double time) {
  runner_.run_to(time);
  show_newest();
}

}  // namespace carom
