#pragma once

#include <memory>

#include "core/io/platform.hpp"
#include "core/io/preferences.hpp"
#include "core/view/artist.hpp"
#include "core/workbench/workbench.hpp"
#include "ui/input.hpp"
#include "ui/studio.hpp"

namespace carom {

enum class Cursor : std::uint8_t { Arrow, Text, Sideways, UpDown, Hand };

enum class HostScreen : std::uint8_t { Gallery, Welcome };
enum class GraphTool : std::uint8_t { Save, Import, Fit };

class Recovery;

struct Clipboard {
  std::function<const char*()> get;
  std::function<void(const char*)> set;
};

/// Everything in the window but the picture of the scene. It takes events and sizes as plain data,
/// so it runs the same in a window, off screen and in tests. Only one can exist at a time.
class Shell {
 public:
  enum class Output : bool { None, OpenGl };

  /// With OpenGL, a context must be current for as long as the shell lives.
  Shell(Workbench& bench, Preferences& preferences, Output output);
  ~Shell();

  void use_clipboard(Clipboard clipboard);
  void use_file_chooser(FileChooser chooser);
  void use_studio(Studio studio);
  /// It must outlive the shell.
  void use_recovery(Recovery& recovery);
  /// Leaves the student's view, the gallery and the welcome to a web page, but for the scene
  /// itself.
  void use_host(std::function<void(HostScreen)> show);
  /// Offers the ways in, on a first visit.
  void welcome();
  /// What the host's buttons for a graph do.
  void use_graph_tool(GraphTool tool, std::size_t graph);
  void new_sandbox();
  void feed(const InputEvent& event);
  /// As when the window is closed: any dialog is given up, and unsaved edits are asked about.
  void ask_to_quit();
  /// Shows a message until it is closed.
  void tell(std::string title, std::string message);

  /// Takes input and lays out one frame of `size` pixels, `seconds` after the last.
  void frame(const glm::ivec2& size, double scale, double seconds);
  /// Lets the user's time pass for the scene. Call between `frame` and drawing.
  void tick(double seconds);
  /// Differs whenever the panels of a frame would look different.
  std::size_t fingerprint() const;
  /// Draws that frame into the bound framebuffer.
  void paint();

  /// Where the scene is to be drawn, and how.
  glm::ivec2 view_corner() const;
  Viewpoint viewpoint() const;

  std::string title() const;
  Cursor cursor() const;
  std::vector<std::string> notices() const;
  /// The title and any message of the dialog that is open.
  std::string dialog_text() const;
  bool has_input_waiting() const;
  bool has_quit() const;
  bool is_presenting() const;
  /// Whether a text field has the keyboard.
  bool is_typing() const;
  /// Whether the keyboard is moving among the widgets.
  bool is_navigating() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace carom
