#pragma once

#include "core/check/grading/assignment.hpp"
#include "core/export/trajectory.hpp"

namespace carom {

/// What a program is given for one part.
struct StartFile {
  std::string name;  ///< START.txt, or START.json if flat text cannot hold the scene
  std::string text;
  TrajectoryKind wanted = TrajectoryKind::Plain;

  bool is_json() const { return name.ends_with(".json"); }
};

/// `start` is the part's scene, opened. Throws InputError if no program could follow it.
StartFile start_file_of(const Scene& start, const AssignmentPart& part);

/// Between the samples of a program that takes whole steps of this length, as the starters do.
double sample_interval_for(double step);
/// Calls `look` with the true motion at each sample of an assignment, until that returns false.
void for_each_sample(const Scene& start, const std::function<bool(const Scene&)>& look);

/// Whether a body can meet anything that its shape would matter to.
bool needs_shapes(const Scene& scene);
/// About its own axes.
Mat3 inertia_tensor_of(Scene scene, std::size_t object);
bool is_diagonal(const Mat3& tensor);

}  // namespace carom
