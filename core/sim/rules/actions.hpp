#pragma once

#include "core/base/random.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// Rules that feed themselves are stopped when this many of the objects that they made are there.
inline constexpr std::size_t kMaxMadeObjects = 2000;

/// The impact that actions answer.
struct Occasion {
  ObjectRefs parties;
  double closing = 0;  ///< m/s
};

/// A moment that rules and controls are changing. Its functions throw InputError.
class RuleEdit {
 public:
  explicit RuleEdit(const Frame& before) : frame_(before), before_(before.scene) {}

  const Frame& frame() const { return frame_; }
  /// For what the solvers do not read.
  Scene& scene() { return frame_.scene; }
  /// For what they do.
  Scene& edit() {
    is_edited_ = true;
    return frame_.scene;
  }
  bool is_edited() const { return is_edited_; }

  double value_of(const FormulaText& formula, const std::string& pointer,
                  const Occasion& occasion = {}) const;
  void carry_out(const ActionList& actions, const std::string& pointer,
                 const Occasion& occasion = {});

  /// The scene, with what was added moved clear of whatever it overlaps.
  Scene finish();

 private:
  ObjectRefs chosen(const Selector& selector, const Occasion& occasion) const;
  void perform(const AddAction& action, const std::string& pointer, const Occasion& occasion);
  void perform(const RemoveAction& action, const std::string& pointer, const Occasion& occasion);
  void perform(const SplitAction& action, const std::string& pointer, const Occasion& occasion);
  void perform(const SetAction& action, const std::string& pointer, const Occasion& occasion);
  void make_room(double count, const std::string& pointer) const;
  /// Returns the number of a new copy.
  std::size_t copy_of(const std::string& prototype, double tumble, Random& random);
  void add_one(const AddAction& action, const Object& source);
  void split_one(const SplitAction& action, const Object& whole, const Vec3& angular_momentum);

  Frame frame_;
  Scene before_;
  bool is_edited_ = false;
  bool may_overlap_ = false;
};

/// Carries out a scene's setup, and drops it. Throws InputError.
Scene set_up(Scene scene);

}  // namespace carom
