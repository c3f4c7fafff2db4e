#pragma once

#include "core/check/comparison.hpp"
#include "core/check/grading/start_file.hpp"
#include "core/check/graphics/graphics.hpp"

namespace carom {

/// One part with one seed: what a program is given, and how its output is judged. Once it is
/// prepared, any number of threads may use one.
class Exercise {
 public:
  static constexpr glm::ivec2 kPictureSize{480, 360};

  /// `start` is the part's scene, opened. Throws InputError if no program could follow it.
  Exercise(AssignmentPart part, Scene start, LabStyle style);

  const AssignmentPart& part() const { return part_; }
  const Scene& start() const { return start_; }
  const StartFile& start_file() const { return start_file_; }

  /// Paints the right pictures, if it needs them and has not yet. If that fails it throws RunError,
  /// unless the part is extra credit, which is then inconclusive. The next two prepare it too.
  void prepare(const ListPainter& paint) const;
  /// `between_steps` is called often, and may throw to give up.
  Finding judge(std::string bytes, const ListPainter& paint,
                const std::function<void()>& between_steps) const;
  /// What a right program writes.
  std::string right_output(const ListPainter& paint) const;

 private:
  Finding judge_drawn(const std::string& bytes) const;

  AssignmentPart part_;
  Scene start_;
  LabStyle style_;
  StartFile start_file_;
  std::optional<Frame> end_;  ///< for a table or a picture
  mutable std::string why_no_pictures_;
  mutable std::vector<Picture> pictures_;
};

/// For marks, a trajectory must have velocities too, and the orientation of a body that turns.
Finding finding_for_marks(const Comparison& comparison);

/// A part's name as a file's: "2-one-wall".
std::string file_stem_of(const AssignmentPart& part, std::size_t index);

}  // namespace carom
