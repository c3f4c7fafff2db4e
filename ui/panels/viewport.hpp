#pragma once

#include "core/base/rotation.hpp"
#include "core/view/artist.hpp"
#include "core/view/mobile_graph.hpp"
#include "core/view/picking.hpp"
#include "ui/context.hpp"
#include "ui/panels/handles.hpp"
#include "ui/panels/instrument_handles.hpp"

namespace carom {

/// What the view says of the last key.
struct KeyEcho {
  std::string text;
  double time = -kInfinity;
};

/// The mouse over the scene. The picture itself is drawn behind this, straight to the window.
class Viewport {
 public:
  /// The picture is wider than the area by the `covered` pixels that the sidebar lies over. It
  /// keeps its scale, and slides so that its middle stays in view.
  void show(Ui& ui, const Area& area, double covered);
  /// In place of `show`, while something else has its area. Nothing is drawn.
  void set_aside(const Area& area) {
    area_ = {};
    visible_ = area;
  }
  bool is_moving_camera() const { return is_moving_camera_; }
  /// Whether a key would pull the scene from under a drag. While time runs, the lab's keys do not.
  bool is_disturbed_by(Key key) const {
    return handles_.is_held() || (is_carrying_ && (key.ctrl || key.code >= keys::function(1)));
  }
  const Area& area() const { return area_; }
  const Area& visible_area() const { return visible_; }
  Viewpoint viewpoint(const Ui& ui) const;
  std::optional<PlateProbe> plate_under_mouse(const Ui& ui) const;

  KeyEcho echo;

 private:
  /// A plain drag slides the view of a planar scene, where it would orbit another.
  enum class Drag : std::uint8_t { Orbit, Slide, Pan, Lamp, Object, Handle, Lasso, Measuring };

  Vec2 mouse() const { return imgui::vec(ImGui::GetIO().MousePos) - area_.corner; }
  Camera shown_camera(const Ui& ui) const;
  Lens lens(const Ui& ui) const;

  bool take_selected_part(const Ui& ui);
  void press(Ui& ui);
  void drag(Ui& ui);
  void click(Ui& ui) const;
  void drag_object(Ui& ui, const Vec3& travel);
  void release(Ui& ui, bool is_still);
  void hover(Ui& ui) const;
  Sight sight(const Ui& ui) const {
    return {lens(ui), area_.corner, matrix_from_angles(ui.scene().box.rotation), ui.scene().planar};
  }
  void join(Ui& ui) const;
  void show_tether(const Ui& ui) const;
  void show_probe(const Ui& ui) const;
  void show_modes(const Ui& ui) const;
  void select_picked(Ui& ui) const;
  void offer_menu(Ui& ui) const;

  Area area_;
  Area visible_;
  Drag drag_ = Drag::Orbit;
  Camera camera_at_press_;
  double hold_ = 0;     ///< 1 while an object is dragged, when the view stays put; then eases to 0
  Vec3 grabbed_point_;  ///< the point being dragged, in the world, when the button went down
  Vec2 mouse_at_press_;
  Pick picked_;  ///< under the mouse when the button went down
  Handles handles_;
  std::optional<InstrumentHandle> instrument_handle_;  ///< under the mouse then
  bool has_moved_ = false;
  bool is_carrying_ = false;
  bool is_moving_camera_ = false;
};

}  // namespace carom
