#include "core/workbench/draft.hpp"

#include "core/io/assets.hpp"
#include "core/io/scene_files.hpp"
#include "core/lesson/draws.hpp"
#include "core/lesson/typeset.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/ids.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/named_formulas.hpp"
#include "core/scene/named_refs.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/lab.hpp"
#include "core/workbench/start_formulas.hpp"

namespace carom {
namespace {

SharedFrame share(Frame frame) {
  return std::make_shared<const Frame>(std::move(frame));
}

std::vector<std::size_t> settled_soft_bodies(const Scene& built, const Scene& opening) {
  std::vector<std::size_t> settled;
  for (std::size_t i = 0; i < soft_count(built); ++i)
    if (soft_at(built, i).position != soft_at(opening, i).position ||
        soft_at(built, i).pins.size() != soft_at(opening, i).pins.size())
      settled.push_back(i);
  return settled;
}

/// Rebuilds the opening. A start without recipes or formulas takes its prepared form.
void open_start(Draft& draft, Warnings& warnings, Overlaps overlaps = Overlaps::Resolve) {
  load_assets(draft.start, warnings);
  assign_ids(draft.start);
  validate(draft.start);
  attach_solids(draft.start);
  if (draft.start.mobile)
    draft.start.mobile = prepare(Scene{.mobile = draft.start.mobile}, warnings).mobile;
  const bool keeps = overlaps == Overlaps::Keep;
  Scene prepared = (keeps ? prepare_in_place : prepare)(draft.start, warnings);
  if (draft.start.make.empty() && !draft.start.has_formulas && draft.start.setup.empty())
    draft.start = prepared;
  ObjectRefs overlapping = keeps ? overlapping_objects(prepared) : ObjectRefs();
  Warnings told_at_start;
  draft.opening = keeps ? prepare(draft.start, told_at_start) : prepared;
  std::vector<std::size_t> soft_bodies = settled_soft_bodies(prepared, draft.opening);
  draft.as_built = overlapping.empty() && soft_bodies.empty()
                       ? nullptr
                       : std::make_shared<const AsBuilt>(AsBuilt{opening_frame(std::move(prepared)),
                                                                 std::move(overlapping),
                                                                 std::move(soft_bodies)});
}

Scene moment_as_start(const Draft& draft) {
  Scene start = draft.now->scene;
  reset_clock(start);
  if (start.glide) start.glide->holds = false;
  for (std::size_t i = 0; i < soft_count(start); ++i) edit_soft(start, i).pull.reset();
  return start;
}

/// A measure that was changed in a saved moment has gathered nothing yet.
void forget_changed_measures(SavedProgress& progress, const Scene& now, const Scene& start) {
  const auto definition = [](const Scene& scene, const std::string& name) {
    const Measure* found = std::ranges::find(scene.measures, name, &Measure::name);
    const Measure measure = found != scene.measures.end() ? *found : Measure();
    return std::tuple(measure.formula.text, measure.take, measure.when.text, measure.from);
  };
  std::erase_if(progress.measures.edit(), [&](const SavedMeasure& saved) {
    return definition(now, saved.name) != definition(start, saved.name);
  });
}

bool is_look(const Scene& scene, const Edit& edit) {
  const std::string old_name = name_changed_by(edit, scene);
  return edit.action <= Edit::Action::Remove &&
         effect_of(view_of(scene), edit.pointer) == Effect::Look &&
         !is_named_by_exception(scene, old_name) && !is_named_by_formula(scene, old_name);
}

/// Rods, ropes and springs stay fixed in an object that the edit moves.
void apply_keeping_anchors(const Edit& edit, Scene& scene) {
  const bool moves = !scene.joints.empty() && split_pointer(edit.pointer).size() == 3 &&
                     (edit.pointer.ends_with("/position") || edit.pointer.ends_with("/rotation"));
  const std::optional<ObjectRef> id = moves ? id_at(scene, edit.pointer) : std::nullopt;
  if (!id) return apply_edit(edit, scene);
  const std::size_t object = index_of(scene, *id);
  const Pose before{object_at(scene, object).position,
                    matrix_from_angles(object_at(scene, object).rotation)};
  apply_edit(edit, scene);
  carry_anchors(scene, object, before);
}

/// Measures and graphs go with what they name.
void warn_of_orphans(const Scene& before, const Scene& after, const Change& change,
                     Warnings& warnings) {
  const auto count = [](const Scene& scene) { return scene.measures.size() + scene.graphs.size(); };
  const auto meant = std::ranges::count_if(change.edits, [](const Edit& edit) {
    return edit.pointer.starts_with("/measures") || edit.pointer.starts_with("/graphs");
  });
  if (meant == 0 && count(after) < count(before))
    warnings.push_back(
        {{},
         Problem::Rewritten,
         "The measures and graphs of what was deleted went with it. Undo brings them back."});
}

/// Applies edits, whose pointers are into the scene now, to it and to the start.
class Editor {
 public:
  Editor(Draft& draft, Warnings& warnings, Overlaps overlaps)
      : draft_(draft), warnings_(warnings), overlaps_(overlaps), now_(draft.now->scene) {}

  void apply(Edit edit) {
    const bool is_initial = effect_of(view_of(now_), edit.pointer) == Effect::Initial ||
                            edit.action == Edit::Action::Bind ||
                            (edit.action == Edit::Action::Set &&
                             is_named_by_formula(now_, name_changed_by(edit, now_)));
    evaluates_ =
        evaluates_ || edit.action == Edit::Action::Bind || edit.pointer.starts_with("/parameters");
    renames_ = renames_ || edit.pointer.ends_with("/name");
    give_ids(edit);
    if (touches_a_recipe(edit) || needs_settled_lists(edit)) expand_start();
    const bool has_twin = apply_to(draft_.start, edit);
    if (!has_twin && edit.action == Edit::Action::Bind)
      throw InputError(at_pointer(edit.pointer), Problem::Conflict,
                       "the start does not have this number", "type a plain one first");
    if (is_look(now_, edit)) apply_to(draft_.opening, edit);
    restarts_ = restarts_ || (is_initial && has_twin);
    if (!is_initial || !has_twin) apply_keeping_anchors(edit, now_);
  }

  void apply_in_passing(const Edit& edit) { apply_keeping_anchors(edit, now_); }

  void finish_look() {
    check_formulas(now_);
    if (now_.lesson) check_lesson(now_);
    warn_of_lost_formulas(drop_stale_formulas(draft_.start), warnings_);
    if (renames_)
      for (const Scene* scene : {&now_, &draft_.start}) check_names(*scene);
    Warnings unseen;
    load_assets(now_, warnings_);
    for (Scene* start : {&draft_.start, &draft_.opening}) load_assets(*start, unseen);
    if (draft_.as_built) {
      AsBuilt styled = *draft_.as_built;
      copy_looks(now_, styled.frame.scene);
      draft_.as_built = std::make_shared<const AsBuilt>(std::move(styled));
    }
    Frame frame = *draft_.now;
    frame.scene = std::move(now_);
    draft_.now = share(std::move(frame));
  }

  void finish(const Change& change) {
    const bool start_changed = !change.edits.empty();
    keep_up_formulas(change.purpose);
    if (restarts_ || (start_changed && overlaps_ == Overlaps::Keep && !draft_.has_left_start())) {
      open_start(draft_, warnings_, overlaps_);
      draft_.now = share({std::move(now_)});
      draft_ = restarted(draft_);
      draft_.has_restarted = true;
      return;
    }
    load_assets(now_, warnings_);
    Frame frame =
        edited_frame(*draft_.now, prepare_edit(draft_.now->scene, std::move(now_), warnings_));
    if (start_changed &&
        frame.scene.time == 0) {  // the run begins with that energy, so none is put in
      frame.at_start = frame.totals;
      frame.tally.input = 0;
    }
    draft_.now = share(std::move(frame));
    Warnings unseen;
    if (start_changed) open_start(draft_, unseen, overlaps_);
  }

 private:
  void keep_up_formulas(Purpose purpose) {
    Scene& start = draft_.start;
    if (purpose == Purpose::Building) move_sliders_along(start);
    if (evaluates_ || purpose == Purpose::Building)
      evaluate_formulas(start);
    else
      warn_of_lost_formulas(drop_stale_formulas(start), warnings_);
    for (const Parameter& parameter : start.parameters)
      if (const Parameter* old =
              std::ranges::find(now_.parameters, parameter.name, &Parameter::name);
          old != now_.parameters.end() && old->value != parameter.value) {
        warn_if_out_of_range(parameter, {parameter.value, parameter.value}, warnings_);
        restarts_ = true;
      }
  }

  ObjectRef new_ids(std::size_t count) {
    now_.next_id = std::max(now_.next_id, draft_.start.next_id);
    const ObjectRef first = take_ids(now_, count);
    draft_.start.next_id = now_.next_id;
    return first;
  }

  void give_ids(Edit& edit) {
    if (auto* fragment = std::any_cast<Scene>(&edit.value))
      renumber(*fragment, new_ids(object_count(*fragment)));
    if (edit.action != Edit::Action::Append) return;
    if (auto* ball = std::any_cast<Ball>(&edit.value)) ball->id = new_ids(1);
    if (auto* body = std::any_cast<Body>(&edit.value)) body->id = new_ids(1);
  }

  bool touches_a_recipe(const Edit& edit) const {
    const auto is_made = [&](ObjectRef id) {
      return std::ranges::any_of(draft_.start.make,
                                 [&](const Recipe& recipe) { return base_of(recipe).makes(id); });
    };
    if (const auto* ids = std::any_cast<ObjectRefs>(&edit.value))
      return std::ranges::any_of(*ids, is_made);
    const std::optional<ObjectRef> id = id_at(now_, edit.pointer);
    return id && is_made(*id);
  }

  /// Links and skins have no ids, and their places in the start are settled only once its recipes
  /// are expanded.
  bool needs_settled_lists(const Edit& edit) const {
    if (draft_.start.make.empty()) return false;
    if (const auto* fragment = std::any_cast<Scene>(&edit.value))
      return !fragment->links.empty() || !fragment->skins.empty();
    const std::string_view list = split_pointer(edit.pointer).at(0);
    return list == "links" || list == "skins";
  }

  void expand_start() {
    Warnings unseen;
    Scene expanded =
        (overlaps_ == Overlaps::Keep ? prepare_in_place : prepare)(draft_.start, unseen);
    warn_of_lost_formulas(carry_formulas(draft_.start, expanded), warnings_);
    draft_.start = draft_.opening = std::move(expanded);
    warnings_.push_back({{},
                         Problem::Rewritten,
                         "These objects are no longer one group. Undo brings the group back."});
  }

  /// A joint that is made while the run is under way holds the same places of its objects at the
  /// start.
  Joint as_at_start(const Joint& joint) const {
    Warnings unseen;
    const Scene opening = prepare(draft_.start, unseen);
    const auto is_there = [&](const std::optional<NamedRef>& end) {
      return !end || (object_with(now_, end->id) && object_with(opening, end->id));
    };
    const auto* rope = std::get_if<RopeJoint>(&joint);
    const bool was_there =
        std::ranges::all_of(base_of(joint).ends, is_there) &&
        (rope == nullptr || std::ranges::all_of(rope->over, is_there, &Pulley::object));
    return was_there && !std::holds_alternative<GearJoint>(joint) ? carried(joint, now_, opening)
                                                                  : joint;
  }

  bool apply_to(Scene& start, Edit edit) const {
    const std::optional<std::string> twin = twin_pointer(now_, edit.pointer, start);
    if (!twin) return false;
    edit.pointer = *twin;
    if (auto* joint = std::any_cast<Joint>(&edit.value);
        joint != nullptr && edit.action == Edit::Action::Append)
      *joint = as_at_start(*joint);
    const std::vector<Binding> inner = start.has_formulas && edit.action == Edit::Action::Set
                                           ? bindings_in(*find_value(view_of(start), *twin))
                                           : std::vector<Binding>();
    apply_keeping_anchors(edit, start);
    // A record that is replaced whole comes from a moment, which may have only the numbers.
    for (const Binding& binding : inner)
      if (find_value(view_of(start), *twin + binding.pointer))
        bind(ref_of(start), {*twin + binding.pointer, binding.formula});
      else
        warn_of_lost_formulas({{*twin, binding.formula}}, warnings_);
    return true;
  }

  Draft& draft_;
  Warnings& warnings_;
  Overlaps overlaps_;
  Scene now_;
  bool restarts_ = false;
  bool renames_ = false;
  bool evaluates_ = false;
};

}  // namespace

Draft open_draft(SceneFile file, Warnings& warnings) {
  std::optional<Scene> start = std::exchange(file.start, std::nullopt);
  file.lab = lab_name_for(file.lab);
  const bool has_twin_ids = file.has_twin_ids;
  std::optional<SavedProgress> progress = std::move(file.progress);
  if (file.has_formulas) unbind_all(ref_of(file), "/camera");  // which the user will move
  // Framing the start alone would let the motion leave the view.
  if (file.box.walls == Walls::None && file.camera.eye == file.camera.target &&
      file.look.frame == RestFrame::Laboratory && !file.mobile)
    file.look.follow = true;
  check_log(file.log);
  if (start) within("in /start", [&] { check_log(start->log); });
  Draft draft{from_file_form(static_cast<Scene&&>(file))};
  open_start(draft, warnings);
  Scene now = draft.opening;
  now.camera = placed_camera(now, style_of(now.lab).heading);
  if (start) {
    start->lab = now.lab;
    Warnings of_start;
    within("in /start", [&] {
      if (!has_twin_ids) guess_twin_ids(*start, now);
      draft.start = from_file_form(*start);
      now.next_id = draft.start.next_id = std::max(now.next_id, draft.start.next_id);
      open_start(draft, of_start);
      opening_frame(draft.opening);
    });
    for (const Diagnostic& warning : of_start)
      if (std::ranges::count(warnings, warning) == 0)
        warnings.push_back(warning.within("in /start"));
  }
  if (!progress && start && now.time > start->time &&
      std::ranges::any_of(now.measures, [](const Measure& each) { return each.take != Take::Now; }))
    warnings.push_back(
        {at_pointer("/measures"), Problem::Rewritten,
         "this moment was saved without what they had found, so they cover only what follows it",
         "restart, or use --from start, to measure the whole run"});
  warn_of_prose(now, warnings);
  warn_of_homework(now, warnings);
  if (progress && start) forget_changed_measures(*progress, now, draft.start);
  draft.now =
      share(progress ? resumed_frame(std::move(now), *progress) : opening_frame(std::move(now)));
  return draft;
}

SceneFile to_file(const Draft& draft) {
  SceneFile file{in_file_form(draft.now->scene)};
  Scene start = in_file_form(draft.start);
  start.camera = file.camera;
  if (same_value(view_of(start), view_of(static_cast<const Scene&>(file))))
    return start.has_formulas ? SceneFile{start} : file;
  drop_formulas(file);
  if (file.time > start.time) file.progress = progress_of(*draft.now);
  file.start = std::move(start);
  return file;
}

Draft restarted(Draft draft) {
  Scene scene = draft.opening;
  scene.camera = draft.now->scene.camera;
  // New objects must not repeat old ones, but rules must draw the same at every start.
  if (!has_rules(scene)) scene.draws = std::max(scene.draws, draft.now->scene.draws);
  draft.now = share(opening_frame(std::move(scene)));
  return draft;
}

bool is_look_only(const Draft& draft, const Change& change) {
  const auto looks = [&](const Edit& edit) { return is_look(draft.now->scene, edit); };
  return std::ranges::all_of(change.edits, looks) && std::ranges::all_of(change.passing, looks);
}

Draft changed(Draft draft, const Change& change, Warnings& warnings, Overlaps overlaps) {
  const bool look_only = is_look_only(draft, change);
  draft.has_restarted = false;
  const Scene before = draft.start;
  Editor editor(draft, warnings, overlaps);
  for (const Edit& edit : change.edits) editor.apply(edit);
  for (const Edit& edit : change.passing) editor.apply_in_passing(edit);
  if (look_only)
    editor.finish_look();
  else
    editor.finish(change);
  warn_of_orphans(before, draft.start, change, warnings);
  return draft;
}

Draft begun_here(const Draft& draft, Warnings& warnings, Overlaps overlaps) {
  Draft begun{moment_as_start(draft), {}, draft.now};
  warn_of_lost_formulas(carry_formulas(draft.start, begun.start), warnings);
  open_start(begun, warnings, overlaps);
  return restarted(begun);
}

bool can_begin_here(const Draft& draft) {
  Scene start = moment_as_start(draft);
  return carry_formulas(draft.start, start).empty();
}

}  // namespace carom
