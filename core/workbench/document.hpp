#pragma once

#include <deque>

#include "core/io/files.hpp"
#include "core/reflect/field.hpp"
#include "core/sim/analysis/history.hpp"
#include "core/workbench/draft.hpp"
#include "core/workbench/runner.hpp"
#include "core/workbench/selection.hpp"
#include "core/workbench/timeline.hpp"

namespace carom {

struct Assignment;

/// The part of an assignment that a scene is.
struct OpenPart {
  std::shared_ptr<const Assignment> assignment;
  std::size_t index = 0;
  std::uint64_t physics = 0;  ///< the revision at which it is as the part has it
};

/// How edits reach a start.
enum class EditStyle : std::uint8_t {
  Handout,  ///< overlaps are resolved at once, and the start stays the start
  Editor,   ///< overlaps are kept
  Stopped,  ///< the same, and building makes the moment on screen the start
};

inline constexpr std::string_view kBuiltAtItsStart =
    "Sliders place things in this scene, so it has gone back to its start to be built on.";

/// One open scene: its start, its run, its file and its undo history.
class Document {
 public:
  Document(const Draft& draft, std::optional<FilePath> file, const Runner::Settings& settings);

  /// The moment on screen. It changes only when this document is told to do something.
  const Frame& frame() const { return shows_as_built() ? draft().as_built->frame : *draft().now; }
  /// Those that will be moved apart as soon as time passes.
  ObjectRefs overlapping() const {
    return shows_as_built() ? draft().as_built->overlapping : ObjectRefs();
  }
  std::vector<std::size_t> overlapping_soft_bodies() const {
    return shows_as_built() ? draft().as_built->soft_bodies : std::vector<std::size_t>();
  }
  std::size_t overlap_count() const {
    return overlapping().size() + overlapping_soft_bodies().size();
  }
  const Scene& scene() const { return frame().scene; }
  const Draft& draft() const { return state_.draft; }
  const std::optional<FilePath>& file() const { return state_.file; }
  /// For what is exported: its file's path or its title, with no extension.
  FilePath suggested_stem() const;
  bool has_unsaved_edits() const { return state_.revision != saved_revision_; }

  /// Whether something was built or written in it since it was opened or saved.
  bool is_authored() const { return origin_.is_authored; }
  const std::optional<OpenPart>& part() const { return origin_.part; }
  /// Makes the scene as it is now a part of an assignment; or with none, of nothing.
  /// Makes the last step take the camera back to this, if it is undone.
  void undo_camera_to(const Camera& before) { done_.back().other_camera = before; }
  void set_part(std::shared_ptr<const Assignment> assignment, std::size_t index);

  /// The value that an edit at `pointer` would replace: the start's for an initial field.
  std::optional<View> editable(const std::string& pointer) const;

  /// Of a number that the start has as one.
  std::optional<std::string> formula_at(const std::string& pointer) const;

  /// Throws InputError, having changed nothing.
  void apply(const Change& change, Warnings& warnings, EditStyle style = EditStyle::Handout);
  /// Holds the controls that `is_down` picks and lets go of the rest. That goes in the timeline,
  /// but is nothing to save, nor to undo unless it cuts off what was played later. Throws
  /// InputError.
  void steer(const std::function<bool(const Control&)>& is_down, Warnings& warnings);
  /// Swaps in another scene, undoably. The document becomes untitled.
  void replace(std::string label, Draft draft);
  /// Swaps in what the document's own file now holds, undoably.
  void reload(const Draft& draft);
  /// Returns, undoably, to the scene as it was opened, swapped in or last saved.
  void reset();
  void make_this_the_start(Warnings& warnings, EditStyle style);
  void restart();
  /// Begins a new timeline from some state of the same objects, as Restart does from the start.
  void restart_from(Scene state);

  /// The label of the step that undo or redo would take, if there is one.
  std::optional<std::string> undo_label() const;
  std::optional<std::string> redo_label() const;
  void undo();
  void redo();

  SceneFile as_file() const;
  SceneFile start_as_file() const;
  /// Throws RunError, leaving the old file and the unsaved mark.
  void save(const FilePath& path);

  /// Shows the runner's newest frame, then lets `seconds` more of the scene pass if they can.
  void play(double seconds);
  void step(double seconds);
  /// Goes to any moment of the timeline, or on past its end.
  void seek(double time);
  void step_to_impact();
  const Timeline& timeline() const { return state_.timeline; }
  const History& history() const { return history_; }
  /// That of the run before a parameter was last changed, or null.
  const History* last_run() const { return last_run_.get(); }
  void forget_last_run() { last_run_.reset(); }
  /// The first moment of the timeline, and the latest that has been shown.
  Interval span() const {
    return {history_.moments().front().time, history_.moments().back().time};
  }
  /// Differs after every edit, undo and redo, but for a way of looking that is not worth saving.
  std::uint64_t revision() const { return state_.revision; }
  /// The same, but for edits of looks.
  std::uint64_t physics_revision() const { return state_.physics; }
  /// After an edit that nobody would want to be asked about.
  void mark_saved() { saved_revision_ = state_.revision; }
  /// For a scene that differs from its file from the outset.
  void mark_unsaved() { saved_revision_ = ~std::uint64_t{0}; }
  /// Whether something else has changed the file since it was opened, saved or last asked about.
  bool take_change_on_disk();
  double solver_seconds() const { return runner_.solver_seconds(); }
  bool is_busy() const { return runner_.is_busy() || runner_.frame() != draft().now; }

  /// Moving the camera is not an edit, so it lives here and joins the scene on saving.
  Camera camera;
  /// Likewise, whether it is being built with time stopped.
  bool is_stopped = false;
  /// While this is set, time does not pass.
  bool is_held = false;
  /// Selecting is no edit either. The history follows these objects before any others.
  Selection selection;

 private:
  struct State {
    Draft draft;
    std::optional<FilePath> file;
    std::uint64_t revision = 0;
    Timeline timeline;
    std::uint64_t physics = 0;
  };
  /// What Reset returns to.
  struct Origin {
    Draft draft;
    Camera camera;
    std::uint64_t revision = 0;
    std::optional<OpenPart> part;
    bool is_authored = false;
  };

  struct Step {
    std::string label;
    State before;
    State after;
    bool is_look = false;                ///< undone where the run is now, not at its own moment
    std::optional<Camera> other_camera;  ///< of the scene that a reset or a replacement swapped out
    std::optional<Origin> other_origin;  ///< of one that a replacement swapped out, with its file
  };

  /// It gets a new revision, unless it is given the one whose contents it has.
  void commit(Step step, bool continues, std::optional<std::uint64_t> revision = {});
  void apply_to_motion(const Change& change, Warnings& warnings, EditStyle style);
  bool shows_as_built() const {
    return draft().as_built && !draft().has_left_start() && !draft().now->fault;
  }
  void take_as_origin(const Draft& draft) { origin_ = {draft, camera, revision(), origin_.part}; }
  bool is_worth_saving(const Change& look) const;
  /// How the state that is gone to relates to the one on screen.
  enum class Move : std::uint8_t { Look, Onward, Back };

  void go_to(const State& state, Move move);
  Draft draft_before_later_edits(Warnings& warnings) const;
  void swap_setting(Step& step);
  void retrace(Step& step, State& to, State& from);
  void show_newest();
  void replay();

  State state_;
  Origin origin_;
  Runner runner_;
  History history_;
  std::shared_ptr<const History> last_run_;
  FileStamp stamp_;
  std::deque<Step> done_;
  std::deque<Step> undone_;
  std::uint64_t last_revision_ = 0;
  std::uint64_t saved_revision_ = 0;
};

}  // namespace carom
