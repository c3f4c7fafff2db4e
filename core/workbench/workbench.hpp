#pragma once

#include <any>
#include <utility>

#include "core/lesson/homework.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/command.hpp"
#include "core/workbench/document.hpp"
#include "core/workbench/joining.hpp"
#include "core/workbench/lab.hpp"

namespace carom {

/// What a command needs from the world outside the core.
enum class Request : std::uint8_t {
  Quit,
  New,
  Open,
  Recover,
  Save,
  SaveAs,
  SaveStartAs,
  CopyLink,
  SavePage,
  SetHomework,
  MakeAssignment,
  Help,
  About,
  ToggleTheme,
  Preferences,
  Gallery,
  Palette,
  Present,
  Enlarge,
  Shrink,
  UsualSize,
  Copy,
  Cut,
  Paste,
  Export,
  Compare,
  Plots,
  Explain,
  Ledger,
  Sidebar,
  Rename,
  OwnGraphs,
  NormalModes,
  LessonPage,
  WriteLesson,
  NextPanel,
  PreviousPanel
};

/// What the mouse does to the selection.
enum class Tool : std::uint8_t { Move, Rotate, Velocity, Link, Join, Pin };

struct Notice {
  enum class Level : std::uint8_t { Info, Warning, Error };

  Level level = Level::Info;
  Diagnostic diagnostic;
};

struct Comparison;
class SweepJob;

/// It reads the scene's time, and so follows the timeline back and forth.
struct SceneStopwatch {
  std::optional<double> started;
  std::optional<double> stopped;

  bool is_timing() const { return started && !stopped; }
  void press(double now) {
    *this = is_timing() ? SceneStopwatch{started, now} : SceneStopwatch{now};
  }
  double reading(double now) const {
    return started ? std::max(std::min(now, stopped.value_or(now)) - *started, 0.0) : 0;
  }
};

/// What is in a text field that still has the keyboard.
struct TypedText {
  std::string pointer;
  std::string text;

  bool operator==(const TypedText&) const = default;
};

/// A lesson as a student sees it. They try things on a copy, which leaves the lesson as it is.
struct StudentView {
  Homework homework;
  std::unique_ptr<Document> trial;
};

/// One lab's document, and how the user is looking at it.
struct Tab {
  const Lab* lab = nullptr;
  std::unique_ptr<Document> document;  ///< made when the tab is first shown
  bool running = true;
  bool step_per_frame = false;
  double speed = 1;
  Tool tool = Tool::Move;
  Joining joining;
  bool snaps = false;
  bool follows_selection = false;
  std::vector<Key> held_keys;  ///< those that its scene's controls answer to
  std::unique_ptr<StudentView> student_view;
  std::optional<SceneStopwatch> stopwatch;
  std::vector<std::shared_ptr<SweepJob>> sweeps;
  std::uint64_t openings = 0;                    ///< counts the scenes that it has had
  Vec2 view_size = kUsualView;                   ///< that framing fills
  std::shared_ptr<const Comparison> comparison;  ///< whose trajectory plays as ghosts
  std::uint64_t compared_revision = 0;           ///< of the physics that it was judged by
  std::optional<TypedText> typed;
  std::size_t overlapping = 0;  ///< how many objects were last shown so
  std::any modes;               ///< whatever the lab's keys remember between presses

  bool has_unsaved_work() const { return document && (typed || document->has_unsaved_edits()); }
};

/// The whole program without a screen: a tab for each lab, and the commands that act on them.
class Workbench {
 public:
  using Then = std::function<void()>;

  Workbench(std::vector<Lab> labs, const Runner::Settings& settings);
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  const std::vector<Tab>& tabs() const { return tabs_; }
  Tab& tab() { return tabs_[current_]; }
  const Tab& tab() const { return tabs_[current_]; }
  Tab& tab_of(std::string_view lab);
  /// The one on screen, which in the student's view is a copy.
  Document& document() { return shows_lesson() ? *tab().student_view->trial : *tab().document; }
  const Document& document() const {
    return shows_lesson() ? *tab().student_view->trial : *tab().document;
  }
  /// The one that is saved and shared.
  Document& original() const { return *tab().document; }
  const Scene& scene() const { return document().scene(); }

  bool shows_lesson() const { return tab().student_view != nullptr; }
  Homework& homework() const { return tab().student_view->homework; }
  /// Whether a prediction is still open.
  bool hides_results() const { return shows_lesson() && homework().hides_results(); }
  /// Shows the lesson as someone sees it, or says why it cannot.
  void show_to(const Student& someone);
  void leave_student_view();
  /// The lesson's, or else the user's. Outside the student's view it is English.
  Language language() const;

  /// Who does the lessons that are opened.
  Student student = passing_student("");
  std::string users_language;
  /// Scenes then open stopped, and a slider starts nothing.
  bool reduces_motion = false;

  /// The current lab's own modes, of the type that it chooses.
  template <class Modes>
  Modes modes() const {
    const auto* held = std::any_cast<Modes>(&tab().modes);
    return held != nullptr ? *held : Modes{};
  }

  /// One of these two must come before anything else.
  void show(std::string_view lab);
  void open(const Draft& draft, std::optional<FilePath> file);

  /// Opens the scene of one part, and keeps the assignment with its tab. Throws InputError.
  void open_part(std::shared_ptr<const Assignment> assignment, std::size_t part);
  /// Takes back, undoably, any edit to the physics of an assignment's part, and goes on.
  void restore_part(const Then& then);

  /// Replaces the scene in the tab of its lab, undoably, and without asking.
  void replace(Draft draft, const std::string& label);
  /// The same, once any unsaved work there has been saved or given up.
  void replace_after_asking(const Draft& draft, const std::string& label, const Then& then = {});
  /// For a lab's own way of starting afresh, which must not ask after every try of its controls.
  /// It asks only if the tab has a file, or holds something that was built or written.
  void start_afresh(const Then& action);
  /// Loads a built-in scene in that way.
  void load_built_in(std::string_view name, const std::string& label, const Then& then = {});

  /// Goes on once the unsaved work in a lab's tab has been saved or given up. The window sets this.
  std::function<void(std::string_view lab, const Then& then)> after_asking =
      [](std::string_view /*lab*/, const Then& then) { then(); };

  const std::vector<Command>& common_commands() const { return commands_; }
  const Command& command(std::string_view id) const;
  const Command* command_for(Key key) const;
  bool is_enabled(const Command& command) const {
    return !command.enabled || command.enabled(*this);
  }
  void run(const Command& command, bool is_repeat = false, bool is_shifted = false);
  /// Whether Shift is down for the command being run.
  bool is_shifted() const { return shifted_; }
  /// Returns whether the key means anything here.
  bool press(Key key, bool is_repeat = false);

  /// Whether the scene has a control for a key, which then means nothing to the lab.
  bool has_control(Key key) const;
  /// Tells the scene's controls that a key has gone down or come up.
  void hold(Key key, bool is_down);
  void release_keys();
  /// Whether a scene that has controls is waiting for its player to begin.
  bool shows_title() const {
    return !scene().controls.empty() && scene().time == 0 && !tab().running;
  }

  /// Whether time may pass, which it may not until every prediction has had an answer.
  bool may_run() const { return !shows_lesson() || homework().may_run(); }
  /// Lets time pass if it may. In the student's view a run that is over begins again.
  void start();
  /// Makes the predictions final if they have all been made, and returns whether time may pass.
  bool release_time();
  /// The same as `start`, where the user has only opened a scene or moved a slider.
  void start_unasked() { tab().running = !reduces_motion && !hides_results(); }

  EditStyle edit_style() const;
  /// Goes back to the start if this moment cannot be built on, and returns whether it did.
  bool go_where_it_can_be_built();
  /// Makes an edit of any text that is still being typed.
  void finish_typing();
  /// Returns whether the change was made; if not, a notice says why.
  bool edit(Change change);
  /// Runs `work`, turning an InputError or RunError into a notice. Returns whether there was none.
  bool attempt(const std::function<void()>& work);

  /// Lets `seconds` of the user's time pass for the tab on show.
  void tick(double seconds);

  Runner::Mode mode() const { return settings_.mode; }
  /// For scenes opened from now on.
  void set_snapshot_budget(std::size_t bytes) { settings_.snapshot_bytes = bytes; }

  /// Whether the panel that a request shows or hides is showing. The window sets this.
  std::function<bool(Request)> is_showing = [](Request /*request*/) { return false; };
  void post(Request request) { requests_.push_back(request); }
  void notify(Notice::Level level, Diagnostic diagnostic) {
    notices_.push_back({level, std::move(diagnostic)});
  }
  void inform(std::string news) { notify(Notice::Level::Info, {.cause = std::move(news)}); }
  void warn(const Warnings& warnings) {
    for (const Diagnostic& warning : warnings)
      notify(warning.kind == Problem::None ? Notice::Level::Info : Notice::Level::Warning, warning);
  }
  std::vector<Request> take_requests() { return std::exchange(requests_, {}); }
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

 private:
  void begin_afresh();
  void keep_up_homework();
  void steer();
  void tell_of_overlaps();

  std::vector<Lab> labs_;
  Runner::Settings settings_;
  std::vector<Command> commands_;
  std::vector<Tab> tabs_;
  std::size_t current_ = 0;
  bool repeating_ = false;
  bool shifted_ = false;
  std::optional<Diagnostic> warning_;  ///< the solver's last
  std::vector<Request> requests_;
  std::vector<Notice> notices_;
};

Draft built_in_draft(std::string_view name);

/// The action of a command that only asks for something.
inline Command::Action posting(Request request) {
  return [request](Workbench& bench) { bench.post(request); };
}

}  // namespace carom
