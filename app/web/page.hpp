#pragma once

#include "app/loop.hpp"
#include "core/workbench/course.hpp"

namespace carom {

/// The workbench in a web page's canvas. The page's script feeds it, and calls it for each frame.
class Page {
 public:
  /// Throws RunError if there is no WebGL 2.
  Page();

  Workbench& bench() { return bench_; }
  Shell& shell() { return loop_.shell(); }

  const Preferences& preferences() const { return preferences_; }
  const Course& course() const { return course_; }
  /// That of the lesson on screen, or else the user's.
  Language language() const {
    return bench_.shows_lesson() ? bench_.language() : Language(bench_.users_language);
  }

  /// The course's, and then for a student who is not being graded the built-in ones.
  const std::vector<Card>& cards();
  Picture thumbnail(std::size_t card, const glm::ivec2& size);
  void open_card_at(std::size_t card);

  /// Returns whether it drew.
  bool turn(int width, int height, double scale);
  void wake();
  void feed(const InputEvent& event);
  /// Answers the last request for a file.
  void choose(const std::string& path);
  /// Acts now on the keys and clicks that are waiting, without drawing.
  void take_input(int most_frames);
  /// Keeps all that a reload should find. Returns whether there are unsaved edits.
  bool prepare_to_leave();
  std::string title();
  /// What the dialog and the notices say.
  std::string messages();

  // These throw InputError, and replace the scene undoably.
  /// With spaces between. They become the course.
  void open_bundles(const std::string& text);
  void open_built_in(const std::string& wanted);
  void open_text(const std::string& json);

  /// Restarts with another value. Throws InputError.
  void set_parameter(const std::string& name, double value);

 private:
  struct Context {
    Context();
  };

  void open(SceneFile file, Warnings& warnings);
  Student hosts_student();

  Context context_;
  Preferences preferences_ = load_preferences(config_folder());
  Workbench bench_;
  Recovery recovery_{config_folder()};
  Loop loop_;
  Course course_;
  std::vector<Card> cards_;  ///< made when they are first asked for
  FileQuery query_;
  std::string pasted_;
  glm::ivec2 size_;
  double scale_ = 1;
  bool is_due_ = true;
  bool has_begun_ = false;
};

}  // namespace carom
