#pragma once

#include <map>

#include "core/io/preferences.hpp"
#include "core/sim/analysis/forecast.hpp"
#include "core/view/chart_axes.hpp"
#include "core/view/plots.hpp"
#include "core/workbench/workbench.hpp"
#include "ui/imgui_versions.hpp"
#include "ui/input.hpp"
#include "ui/studio.hpp"
#include "ui/theme.hpp"

namespace carom {

/// What number fields remember between frames.
struct FieldMemory {
  /// The last text that was entered, and how the document stood before it.
  struct Submitted {
    std::string pointer;
    std::string text;
    std::uint64_t revision = 0;
    Timeline timeline;
  };
  std::optional<Submitted> submitted;

  struct Typing {
    std::string before;
    std::string text;
    int frame = 0;  ///< when its field was last shown
    std::vector<std::string>
        history;  ///< of a paragraph, whose own undo would lose which lines were broken
  };

  std::map<ImGuiID, Typing> typing;
  int frames_until_focus = 0;
  double drag_origin = 0;
  bool is_second_click = false;  ///< a slider is typed in only after one, so keys stay with the lab
  bool gesture_has_edited = false;  ///< so that the rest of a drag joins its undo step
};

/// The queue of collisions for the frame on screen, and the entry that the user has picked.
struct Explanation {
  SharedFrame frame;
  std::optional<Forecast> forecast;
  std::optional<std::size_t> picked;  ///< without one, the collision that has just happened
};

/// What the student has typed or chosen, and not yet handed in.
struct AnswerDraft {
  std::string typed;
  std::optional<std::size_t> choice;
  bool wants_focus = false;  ///< after Enter, for another try
};

/// A rectangle of the window, in pixels.
struct Area {
  Vec2 corner;
  Vec2 size;
};

class Dialogs;
struct AssignmentOrder;
class FileActions;

/// What every panel and widget is given.
struct Ui {
  Workbench& bench;
  Preferences& preferences;
  const InputQueue& input;
  Dialogs& dialogs;
  FileActions& files;
  Palette palette{};
  Fonts fonts;
  float scale = 1;
  Language language;  ///< of the student's view, if the window can draw it
  FieldMemory fields;
  bool wants_name_focus = false;  ///< in the inspector
  Studio studio;
  std::map<std::string, unsigned> thumbnails;  ///< textures, by built-in scene
  PlotRequest plot;
  bool shows_own_graphs = false;  ///< the scene's, in place of that plot
  std::map<std::string, std::optional<ChartWindow>> chart_windows;  ///< by what each shows
  std::size_t export_format = 0;                                    ///< the last one chosen
  Explanation explanation;
  std::map<std::size_t, AnswerDraft> answers;         ///< by question
  std::vector<std::pair<Area, Key>> control_buttons;  ///< of the last frame, for fingers
  std::shared_ptr<AssignmentOrder> assignment_order;  ///< kept while its next scene is built
  bool has_sidebar_below = false;  ///< as on a phone, or in a narrow window that is not low
  bool is_phone = false;           ///< the window is too narrow for one panel beside another
  bool is_presenting = false;
  bool is_writing_lesson = false;
  bool is_navigating = false;  ///< the keyboard is moving among the widgets
  bool hosts_lessons = false;  ///< a web page lays out all of the student's view but the scene
  bool shows_caption = true;   ///< while presenting
  bool is_working = false;     ///< something wants another frame at once

  /// Points to pixels.
  float px(float points) const { return std::round(points * scale); }
  Layout& layout() const { return preferences.layout; }
  const Scene& scene() const { return bench.scene(); }

  Selection& selection() const { return bench.document().selection; }

  /// Submits a change that a widget made, as part of the drag in progress if there is one.
  bool submit(Change change) {
    change.continues = fields.gesture_has_edited;
    const bool made = bench.edit(std::move(change));
    fields.gesture_has_edited = (made || fields.gesture_has_edited) && ImGui::IsMouseDown(0);
    return made;
  }
};

/// A menu, a list or a dialog.
inline bool is_popup_open() {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

enum class Side : std::uint8_t { Left, Right, Top, Bottom };

/// Takes a strip off one side of `rest`.
inline Area cut(Area& rest, Side side, double thickness) {
  const int axis = side == Side::Left || side == Side::Right ? 0 : 1;
  Area strip = rest;
  strip.size[axis] = std::floor(std::min(thickness, rest.size[axis]));
  rest.size[axis] -= strip.size[axis];
  if (side == Side::Left || side == Side::Top)
    rest.corner[axis] += strip.size[axis];
  else
    strip.corner[axis] += rest.size[axis];
  return strip;
}

}  // namespace carom
