#include "core/workbench/document.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"
#include "core/workbench/soft_editing.hpp"
#include "core/workbench/start_formulas.hpp"

namespace carom {
namespace {

/// The history keeps at least this many steps, and more while they hold few objects in all.
constexpr std::size_t kFewestSteps = 4;
constexpr std::size_t kMaxObjectsKept = 2'000'000;

std::vector<std::size_t> list_sizes(const Draft& draft) {
  std::vector<std::size_t> sizes{draft.start.make.size()};
  for (const char* list : kPartLists)
    sizes.push_back(find_value(view_of(draft.now->scene), list)->size());
  return sizes;
}

/// More than trying out a lab's controls.
bool is_authoring(const Change& change) {
  constexpr auto kWritten = std::to_array<std::string_view>(
      {"title", "description", "lesson", "parameters", "measures", "graphs", "instruments", "rules",
       "controls", "prototypes", "counters", "banners", "setup"});
  return std::ranges::any_of(change.edits, [&](const Edit& edit) {
    return change.purpose == Purpose::Building ||
           std::ranges::count(kWritten, split_pointer(edit.pointer).at(0)) > 0;
  });
}

Overlaps overlaps_in(EditStyle style) {
  return style == EditStyle::Handout ? Overlaps::Resolve : Overlaps::Keep;
}

}  // namespace

Document::Document(const Draft& draft, std::optional<FilePath> file,
                   const Runner::Settings& settings)
    : camera(draft.now->scene.camera),
      state_{draft, std::move(file), 0, new_timeline(draft)},
      origin_{draft, camera},
      runner_(settings, state_.timeline, draft.now),
      stamp_(stamp_of(state_.file.value_or(""))) {
  history_.follow_graphs(scene());
  history_.record(frame(), {});
}

std::optional<View> Document::editable(const std::string& pointer) const {
  if (effect_of(view_of(scene()), pointer) == Effect::Initial)
    for (const Scene* start : {&draft().start, &draft().opening})
      if (const std::optional<std::string> twin = twin_pointer(scene(), pointer, *start))
        return find_value(view_of(*start), *twin);
  return find_value(view_of(scene()), pointer);
}

std::optional<std::string> Document::formula_at(const std::string& pointer) const {
  const Scene& start = draft().start;
  const std::optional<std::string> twin =
      start.has_formulas ? twin_pointer(scene(), pointer, start) : std::nullopt;
  return twin ? carom::formula_at(view_of(start), *twin) : std::nullopt;
}

void Document::set_part(std::shared_ptr<const Assignment> assignment, std::size_t index) {
  origin_.part.reset();
  if (assignment) origin_.part = {std::move(assignment), index, state_.physics};
}

void Document::apply(const Change& change, Warnings& warnings, EditStyle style) {
  if (change.purpose == Purpose::Selecting)
    return go_to(
        {changed(draft(), change, warnings), file(), state_.revision, timeline(), state_.physics},
        Move::Look);
  if (is_look_only(draft(), change))
    commit(
        {change.label, state_, {changed(draft(), change, warnings), file(), 0, timeline()}, true},
        change.continues, is_worth_saving(change) ? std::nullopt : std::optional(revision()));
  else
    apply_to_motion(change, warnings, style);
  origin_.is_authored = origin_.is_authored || is_authoring(change);
}

void Document::apply_to_motion(const Change& change, Warnings& warnings, EditStyle style) {
  Draft before = draft_before_later_edits(warnings);
  const bool builds_later =
      style == EditStyle::Stopped && change.purpose == Purpose::Building && before.has_left_start();
  if (builds_later && can_begin_here(before)) {
    warnings.push_back(
        {.cause = fmt::format("The moment at {} s is now the start. Undo brings the old one back.",
                              shown_number(scene().time))});
    before = begun_here(before, warnings, Overlaps::Keep);
  }
  Change made = change;
  if (scene().glide && scene().glide->holds &&
      timeline()->time > scene().time)  // the letting go is left behind
    made.passing.insert(made.passing.begin(), Edit::set("/glide/holds", false));
  if (const std::vector<Edit> releases = release_edits(scene()); timeline()->time > scene().time)
    made.passing.insert(made.passing.begin(), releases.begin(), releases.end());
  Draft after = changed(before, made, warnings, overlaps_in(style));
  if (builds_later && after.has_left_start()) {
    warnings.push_back({.cause = std::string(kBuiltAtItsStart)});
    after = restarted(after);
  }
  const bool tries_a_value = std::ranges::any_of(
      change.edits, [](const Edit& edit) { return edit.pointer.starts_with("/parameters/"); });
  if (tries_a_value && !change.continues && span().high > span().low)
    last_run_ = std::make_shared<const History>(history_);
  commit({change.label,
          state_,
          {after, file(), 0,
           after.has_restarted || builds_later ? new_timeline(after)
                                               : branched(timeline(), before, made, after)}},
         change.continues);
}

void Document::steer(const std::function<bool(const Control&)>& is_down, Warnings& warnings) {
  Change change;
  for (std::size_t i = 0; i < scene().controls.size(); ++i) {
    const bool is_pressed = is_down(scene().controls[i]);
    if (is_pressed == scene().controls[i].is_held) continue;
    change.passing.push_back(Edit::set(child_pointer("/controls", i) + "/held", is_pressed));
    if (is_pressed)
      change.passing.push_back(Edit::set(child_pointer("/controls", i) + "/pressed", true));
  }
  if (change.passing.empty()) return;
  const bool cuts_off = timeline()->time > scene().time;
  const Draft before = draft_before_later_edits(warnings);
  Warnings unseen;
  const Draft after = changed(before, change, unseen);
  const State steered{after, file(), revision(), branched(timeline(), before, change, after),
                      state_.physics};
  if (!cuts_off) return go_to(steered, Move::Onward);
  commit({"Play on from here", state_, steered}, false, revision());
}

/// Changing only how a scene with no file is shown leaves nothing to save.
bool Document::is_worth_saving(const Change& look) const {
  const auto is_a_view = [](const Edit& edit) {
    return edit.pointer.starts_with("/look/") || edit.pointer == "/lighting/mode";
  };
  return look.purpose != Purpose::Viewing &&
         (file() || !std::ranges::all_of(look.edits, is_a_view));
}

Draft Document::draft_before_later_edits(Warnings& warnings) const {
  const Timeline present = timeline_until(timeline(), scene().time);
  if (present == timeline()) return draft();
  warnings.push_back(
      {{},
       Problem::Rewritten,
       fmt::format("The timeline branches at {:.4g} s, without the edits that came later. Undo "
                   "brings them back.",
                   scene().time)});
  Draft earlier{present->start, {}, draft().now};
  copy_looks(draft().opening, earlier.start);
  Warnings seen_already;
  earlier.opening = prepare(earlier.start, seen_already);
  return earlier;
}

void Document::replace(std::string label, Draft draft) {
  const bool was_unsaved = has_unsaved_edits();
  const Camera next_camera = draft.now->scene.camera;
  const Timeline fresh = new_timeline(draft);
  commit({std::move(label), state_, {std::move(draft), {}, 0, fresh}, false, next_camera}, false);
  Step& step = done_.back();
  step.other_origin = {state_.draft, next_camera, revision()};
  if (!was_unsaved) {  // nothing to lose either way
    if (origin_.revision == saved_revision_) origin_.revision = revision();
    saved_revision_ = step.before.revision = revision();
  }
  swap_setting(step);
}

void Document::reset() {
  commit({"Reset",
          state_,
          {origin_.draft, file(), 0, new_timeline(origin_.draft)},
          false,
          origin_.camera},
         false, origin_.revision);
  swap_setting(done_.back());
}

void Document::reload(const Draft& draft) {
  commit({"Reload", state_, {draft, file(), 0, new_timeline(draft)}}, false);
  saved_revision_ = state_.revision;
  take_as_origin(draft);
}

void Document::make_this_the_start(Warnings& warnings, EditStyle style) {
  if (shows_as_built()) return;
  const Draft made = begun_here(draft(), warnings, overlaps_in(style));
  commit({"Make this the start", state_, {made, file(), 0, new_timeline(made)}}, false);
}

void Document::restart() {
  const Draft again = restarted(draft());
  go_to({again, file(), state_.revision, new_timeline(again), state_.physics}, Move::Onward);
}

void Document::restart_from(Scene state) {
  copy_looks(scene(), state);
  const Draft again{draft().start, draft().opening,
                    std::make_shared<const Frame>(opening_frame(std::move(state)))};
  go_to({again, file(), state_.revision, new_timeline(again), state_.physics}, Move::Onward);
}

void Document::commit(Step step, bool continues, std::optional<std::uint64_t> revision) {
  step.after.revision = revision.value_or(++last_revision_);
  step.after.physics = step.is_look ? state_.physics : last_revision_;
  go_to(step.after, step.is_look ? Move::Look : Move::Onward);
  undone_.clear();
  if (continues && !done_.empty() && done_.back().label == step.label) {
    done_.back().after = std::move(step.after);
    return;
  }
  done_.push_back(std::move(step));
  while (done_.size() >
         kFewestSteps + kMaxObjectsKept / (object_count(scene()) + scene().links.size() + 100))
    done_.pop_front();
}

void Document::go_to(const State& state, Move move) {
  const SharedFrame present = draft().now;
  const Timeline old = timeline();
  if (state.file != file()) stamp_ = stamp_of(state.file.value_or(""));
  state_ = state;
  const bool lacks_past = history_.follow_graphs(scene());
  if (move != Move::Look) {
    history_.forget_after(std::nextafter(parting_time(old, timeline()), -kNever));
    if (history_.moments().empty())
      history_.record(*segments_of(timeline())[0]->begin(nullptr), selection.ids());
    history_.record(frame(), selection.ids());
    move == Move::Onward ? runner_.start_from(timeline(), draft().now)
                         : runner_.return_to(timeline(), draft().now);
    if (lacks_past) replay();
    return;
  }
  state_.timeline = old;
  Frame styled = *present;
  copy_looks(draft().now->scene, styled.scene);
  state_.draft.now = std::make_shared<const Frame>(std::move(styled));
  runner_.restyle(draft().now);
  if (lacks_past) replay();
}

/// Runs the timeline again up to the moment on screen, for a graph that was not there to see it.
void Document::replay() {
  const double time = scene().time;
  Frame first = *segments_of(timeline())[0]->begin(nullptr);
  copy_looks(scene(), first.scene);
  history_.forget_after(-kNever);
  history_.record(first, selection.ids());
  if (time == first.scene.time) return;
  runner_.return_to(timeline(), std::make_shared<const Frame>(std::move(first)));
  seek(time);
}

void Document::swap_setting(Step& step) {
  if (step.other_camera) last_run_.reset();
  if (step.other_camera) std::swap(camera, *step.other_camera);
  if (step.other_origin) std::swap(origin_, *step.other_origin);
}

std::optional<std::string> Document::undo_label() const {
  return done_.empty() ? std::nullopt : std::optional(done_.back().label);
}

std::optional<std::string> Document::redo_label() const {
  return undone_.empty() ? std::nullopt : std::optional(undone_.back().label);
}

/// Takes a step either way. The file stays what it is now, unless the step replaced the scene.
void Document::retrace(Step& step, State& to, State& from) {
  if (!step.other_origin) to.file = file();
  from.file = file();
  if (&to == &step.before && !step.is_look &&
      parting_time(from.timeline, timeline()) >= from.draft.now->scene.time)
    from.timeline = timeline();  // with the keys that were played since, for Redo
  const auto sizes = list_sizes(draft());
  go_to(to, step.is_look ? Move::Look : Move::Back);
  swap_setting(step);
  if (list_sizes(draft()) != sizes)
    selection = Selection(selection.ids());  // pointers may now mean other things
}

void Document::undo() {
  Step& step = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  retrace(step, step.before, step.after);
}

void Document::redo() {
  Step& step = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  retrace(step, step.after, step.before);
}

FilePath Document::suggested_stem() const {
  if (file()) return FilePath(*file()).replace_extension();
  const std::string stem = file_safe(frame().scene.title);
  return stem.empty() ? "scene" : stem;
}

SceneFile Document::as_file() const {
  if (shows_as_built()) return start_as_file();
  SceneFile file = to_file(draft());
  file.camera = camera;
  file.look.stopped = is_stopped;
  if (file.glide) file.glide->holds = false;  // no mouse will let go of it
  for (const Edit& release : release_edits(file)) apply_edit(release, file);
  release_controls(file);
  if (file.start) file.start->camera = camera;
  return file;
}

SceneFile Document::start_as_file() const {
  SceneFile file{in_file_form(draft().start)};
  file.camera = camera;
  file.look.stopped = is_stopped;
  return file;
}

void Document::save(const FilePath& path) {
  save_for_user(as_file(), path);
  state_.file = path;
  saved_revision_ = state_.revision;
  stamp_ = stamp_of(path);
  take_as_origin(draft());
}

bool Document::take_change_on_disk() {
  const FileStamp stamp = stamp_of(file().value_or(""));
  return stamp != FileStamp() && std::exchange(stamp_, stamp) != stamp;
}

void Document::show_newest() {
  state_.draft.now = runner_.frame();
  for (const SharedFrame& passed : runner_.take_passed()) history_.record(*passed, selection.ids());
  history_.record(frame(), selection.ids());
}

void Document::play(double seconds) {
  show_newest();
  if (seconds > 0 && !is_held) {
    runner_.trace_after(span().high);
    runner_.play(seconds);
  }
  if (runner_.take_turn()) show_newest();
}

void Document::step(double seconds) {
  if (is_held) return;
  runner_.trace_after(span().high);
  runner_.step(seconds);
  show_newest();
}

void Document::step_to_impact() {
  if (is_held) return;
  runner_.trace_after(span().high);
  runner_.step_to_impact();
  show_newest();
}

void Document::seek(double time) {
  if (is_held) return;
  runner_.trace_after(span().high);
  runner_.seek(std::max(time, span().low));
  show_newest();
}

}  // namespace carom
