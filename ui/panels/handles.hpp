#pragma once

#include "core/workbench/editing.hpp"
#include "ui/panels/handle_shapes.hpp"

namespace carom {

/// Drags the selection by its handles: to move it, turn it, aim its velocity, resize a plane or
/// move a joint.
class Handles {
 public:
  /// Draws those of the current tool, and notes the one under the mouse.
  void show(const Ui& ui, const Sight& sight);
  /// Takes hold of the handle under the mouse. Returns false if there is none.
  bool press(const Ui& ui, const Sight& sight);
  /// Takes hold of the selection itself by one of its points, to move it across the view.
  void press_body(const Ui& ui, const Sight& sight, const Vec3& point);
  void drag(Ui& ui);
  bool is_held() const { return held_.has_value(); }
  void release() { held_.reset(); }

 private:
  struct Grab {
    Tool tool = Tool::Move;
    Handle handle = Handle::Free;
    Sight sight;
    Vec2 mouse;
    Vec3 centre;
    double arrow_seconds = 1;
    Scene scene;    ///< as it was
    Scene objects;  ///< the selected ones, likewise
    std::string readout;
  };

  RigidMotion move(const Ui& ui);
  RigidMotion turn(const Ui& ui);
  Change moved_by(const Ui& ui, const RigidMotion& motion, std::string label) const;
  Change aim(const Ui& ui);
  Change resize(const Ui& ui);
  Change move_joint(const Ui& ui);

  std::optional<Handle> pointed_at_;
  std::optional<Grab> held_;
};

}  // namespace carom
