#include "core/workbench/workbench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/words.hpp"
#include "core/io/platform.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/view/frame_camera.hpp"
#include "core/workbench/assignments.hpp"
#include "core/workbench/companion_edits.hpp"
#include "core/workbench/sweep_job.hpp"

namespace carom {
namespace {

/// A runner may be this many frames ahead of what is shown, so a lesson's end is sought from that
/// far off.
constexpr double kEndingLead = 3;

}  // namespace

Draft built_in_draft(std::string_view name) {
  Warnings none;
  return open_draft(built_in_scene(name), none);
}

Workbench::Workbench(std::vector<Lab> labs, const Runner::Settings& settings)
    : labs_(std::move(labs)), settings_(settings), commands_(workbench_commands(labs_)) {
  for (const Lab& lab : labs_) tabs_.push_back({.lab = &lab, .running = lab.opens_running});
}

Tab& Workbench::tab_of(std::string_view lab) {
  return *std::ranges::find(tabs_, lab, [](const Tab& each) { return each.lab->about.name; });
}

void Workbench::show(std::string_view lab) {
  release_keys();
  current_ = &tab_of(lab) - tabs_.data();
  if (!tab().document) open(built_in_draft(tab().lab->scene), std::nullopt);
}

void Workbench::open(const Draft& draft, std::optional<FilePath> file) {
  release_keys();
  current_ = &tab_of(draft.now->scene.lab) - tabs_.data();
  tab().student_view.reset();
  tab().document = std::make_unique<Document>(draft, std::move(file), settings_);
  tab().modes.reset();
  begin_afresh();
}

void Workbench::open_part(std::shared_ptr<const Assignment> assignment, std::size_t part) {
  Warnings warnings;
  open(draft_of_part(*assignment, part, assignment->seed, warnings), std::nullopt);
  document().set_part(std::move(assignment), part);
  tab().running = false;
  warn(warnings);
}

void Workbench::show_to(const Student& someone) {
  finish_typing();
  const bool is_shown = attempt([&] {
    Homework homework(original().draft().start, someone);
    Change drawing;
    for (const auto& [name, value] : homework.draws())
      drawing.edits.push_back(Edit::set(
          child_pointer("/parameters", parameter_index(homework.start(), name)) + "/value", value));
    Warnings unseen;
    Draft draft =
        drawing.edits.empty() ? original().draft() : changed(original().draft(), drawing, unseen);
    if (homework.hides_results() || (!drawing.edits.empty() && draft.has_left_start()))
      draft = restarted(draft);
    auto trial = std::make_unique<Document>(draft, original().file(), settings_);
    trial->camera = original().camera;
    tab().student_view =
        std::make_unique<StudentView>(StudentView{std::move(homework), std::move(trial)});
  });
  if (!is_shown) return;
  tab().sweeps.clear();
  tab().tool = Tool::Move;
  tab().running = tab().running && !hides_results();
  ++tab().openings;
}

void Workbench::leave_student_view() {
  if (!std::exchange(tab().student_view, nullptr)) return;
  tab().sweeps.clear();
  ++tab().openings;
}

Language Workbench::language() const {
  if (!shows_lesson()) return {};
  const std::string& own = homework().lesson().language;
  return Language(own.empty() ? users_language : own);
}

bool Workbench::release_time() {
  if (hides_results() && may_run()) attempt([&] { homework().close_predictions(); });
  document().is_held = hides_results();
  return !document().is_held;
}

void Workbench::start() {
  if (!release_time()) return;
  if (shows_lesson() && scene().time >= homework().lesson().duration.value_or(kNever))
    document().restart();
  tab().running = true;
}

void Workbench::keep_up_homework() {
  constexpr double kMarkingSlice = 0.02;  // s
  if (!shows_lesson()) return;
  attempt([&] {
    for (const double end = steady_seconds() + kMarkingSlice;
         homework().is_busy() && steady_seconds() < end;)
      homework().work();
  });
  document().is_held = hides_results();
  tab().running = tab().running && !document().is_held;
}

void Workbench::restore_part(const Then& then) {
  const std::optional<OpenPart> part = document().part();
  if (!part || part->physics == document().physics_revision()) return then();
  start_afresh([this, part, then] {
    Warnings seen;
    document().replace("Restore the part",
                       draft_of_part(*part->assignment, part->index, part->assignment->seed, seen));
    document().set_part(part->assignment, part->index);
    inform("The part had been edited, and is as it was set again");
    then();
  });
}

void Workbench::start_afresh(const Then& action) {
  finish_typing();
  const bool asks = original().has_unsaved_edits() &&
                    (tab().lab->is_editor || original().file() || original().is_authored());
  if (!asks) return action();
  after_asking(tab().lab->about.name, [this, action] {
    attempt(action);
    original().mark_saved();  // what was given up is not asked about again
  });
}

void Workbench::load_built_in(std::string_view name, const std::string& label, const Then& then) {
  start_afresh([this, draft = built_in_draft(name), label, then] {
    if (document().part()) inform("The assignment is closed. Undo brings it back.");
    replace(draft, label);
    if (then) then();
  });
}

void Workbench::replace_after_asking(const Draft& draft, const std::string& label,
                                     const Then& then) {
  after_asking(tab_of(draft.now->scene.lab).lab->about.name, [this, draft, label, then] {
    replace(draft, label);
    original().mark_saved();
    if (then) then();
  });
}

void Workbench::replace(Draft draft, const std::string& label) {
  show(draft.now->scene.lab);
  tab().student_view.reset();
  document().replace(label, std::move(draft));
  document().selection = {};
  begin_afresh();
}

void Workbench::begin_afresh() {
  tab().typed.reset();
  tab().comparison.reset();
  tab().sweeps.clear();
  ++tab().openings;
  if (!scene().controls.empty() || scene().look.stopped || reduces_motion) tab().running = false;
  if (scene().lesson) show_to(student);
}

const Command& Workbench::command(std::string_view id) const {
  for (const std::vector<Command>* table : {&tab().lab->commands, &commands_})
    if (const auto found = std::ranges::find(*table, id, &Command::id); found != table->end())
      return *found;
  throw std::logic_error("no command " + std::string(id));
}

const Command* Workbench::command_for(Key key) const {
  for (const std::vector<Command>* table : {&tab().lab->commands, &commands_})
    for (const Command& each : *table)
      if (std::ranges::count(each.keys, key) > 0) return &each;
  return nullptr;
}

void Workbench::run(const Command& command, bool is_repeat, bool is_shifted) {
  if (!is_enabled(command) || (is_repeat && !command.repeats)) return;
  repeating_ = is_repeat;
  shifted_ = is_shifted;
  attempt([&] { command.action(*this); });
  repeating_ = false;
}

bool Workbench::has_control(Key key) const {
  return std::ranges::any_of(scene().controls,
                             [&](const Control& each) { return answers_to(each, key); });
}

void Workbench::steer() {
  attempt([&] {
    Warnings warnings;
    document().steer(
        [&](const Control& control) {
          return std::ranges::any_of(tab().held_keys,
                                     [&](Key key) { return answers_to(control, key); });
        },
        warnings);
    warn(warnings);
  });
}

// A key that is let go over the replay of a game must not cut off the rest of it.
void Workbench::hold(Key key, bool is_down) {
  if (!has_control(key) || (std::erase(tab().held_keys, key) == 0 && !is_down)) return;
  if (is_down) tab().held_keys.push_back(key);
  if (is_down && (shows_title() || scene().time < document().span().high)) tab().running = true;
  if (is_down || document().timeline()->time <= scene().time) steer();
}

void Workbench::release_keys() {
  if (!std::exchange(tab().held_keys, {}).empty() && document().timeline()->time <= scene().time)
    steer();
}

bool Workbench::press(Key key, bool is_repeat) {
  if (has_control(key)) {
    hold(key, true);
    hold(key, false);
    return true;
  }
  const Command* found = command_for(key);
  if (found != nullptr) run(*found, is_repeat, key.shift);
  return found != nullptr;
}

EditStyle Workbench::edit_style() const {
  if (!tab().lab->is_editor) return EditStyle::Handout;
  return tab().running ? EditStyle::Editor : EditStyle::Stopped;
}

bool Workbench::go_where_it_can_be_built() {
  const Draft& draft = document().draft();
  if (edit_style() != EditStyle::Stopped || !draft.has_left_start() || can_begin_here(draft))
    return false;
  document().restart();
  inform(std::string(kBuiltAtItsStart));
  return true;
}

void Workbench::finish_typing() {
  const std::optional<TypedText> typed = std::exchange(tab().typed, std::nullopt);
  const std::optional<View> old = typed ? document().editable(typed->pointer) : std::nullopt;
  if (!old || old->kind() != Kind::Text) return;
  std::any value = old->copy();
  Ref{old->type, old->type->held_by(value)}.text() = typed->text;
  if (!edit({"Change " + lower_case(old->field->label), {Edit::set(typed->pointer, value)}}))
    notify(Notice::Level::Warning,
           {.cause = "This was still being typed: " + printable(typed->text, 400)});
}

void Workbench::tell_of_overlaps() {
  const std::size_t shown = std::exchange(tab().overlapping, document().overlap_count());
  if (shown > 0 && tab().overlapping == 0 && document().draft().as_built)
    notify(Notice::Level::Warning,
           {{},
            Problem::Moved,
            fmt::format("{} overlapped something, and {} moved clear for this run",
                        counted(shown, "object"), shown == 1 ? "was" : "were")});
}

bool Workbench::edit(Change change) {
  change.continues = change.continues || repeating_;

  return attempt([&] {
    Warnings warnings;
    add_companion_edits(document(), change);
    const bool was_planar = scene().planar;
    document().apply(change, warnings, edit_style());
    if (scene().planar != was_planar) document().undo_camera_to(document().camera);
    if (scene().planar && !was_planar)
      document().camera = facing_the_plane(scene(), document().camera, tab().view_size);
    if (was_planar && !scene().planar) document().camera.orthographic = false;
    warn(warnings);
  });
}

bool Workbench::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::runtime_error& error) {
    notify(Notice::Level::Error, diagnostic_of(error));
  } catch (const std::bad_alloc& error) {
    notify(Notice::Level::Error, diagnostic_of(error));
  }
  return false;
}

void Workbench::tick(double seconds) {
  keep_up_homework();
  document().is_stopped =
      edit_style() == EditStyle::Stopped && !scene().lesson && scene().controls.empty();
  const double scene_seconds = tab().step_per_frame ? scene().time_step : seconds * tab().speed;

  if (tab().comparison && tab().compared_revision != document().physics_revision()) {
    tab().comparison.reset();
    notify(Notice::Level::Warning, {{},
                                    Problem::Rewritten,
                                    "The scene has changed, so the comparison was closed",
                                    "compare again to judge the file against it."});
  }
  const double end = scene().lesson ? scene().lesson->duration.value_or(kNever) : kNever;
  if (tab().running && scene().time < end && scene().time + kEndingLead * scene_seconds >= end) {
    tab().running = false;
    document().seek(end);
  }
  if (!tab().held_keys.empty() && document().timeline()->time <= scene().time)
    steer();  // after a restart
  tell_of_overlaps();
  document().play(tab().running ? scene_seconds : 0);
  tell_of_overlaps();
  if (std::optional<SceneStopwatch>& watch = tab().stopwatch;
      watch && watch->started > document().span().high)  // the run has restarted
    watch = watch->is_timing() ? SceneStopwatch{document().span().low} : SceneStopwatch();
  if (const auto job = std::ranges::find_if(tab().sweeps, &SweepJob::is_running);
      job != tab().sweeps.end())
    (*job)->take_turn();
  if (const std::optional<Sphere> bound =
          tab().follows_selection ? bound_of(scene(), document().selection.ids()) : std::nullopt) {
    const Camera world = in_world(document().camera, scene());
    document().camera = in_rest_frame(moved(world, bound->centre - world.target), scene());
  }
  if (const std::optional<Diagnostic>& warning = document().frame().warning;
      std::exchange(warning_, warning) != warning && warning)
    notify(Notice::Level::Warning, *warning);
  if (!document().frame().fault || !tab().running) return;
  tab().running = false;
  notify(Notice::Level::Error, *document().frame().fault);
}

}  // namespace carom
