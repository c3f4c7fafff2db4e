#include "core/check/grading/exercise.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/check/grading/trial_programs.hpp"
#include "core/check/judge.hpp"
#include "core/io/picture_codec.hpp"
#include "core/io/picture_files.hpp"

namespace carom {
namespace {

Finding judge_motion(const Scene& start, std::string bytes,
                     const std::function<void()>& between_steps) {
  Judge judge({}, start, [&] { return std::move(bytes); });
  judge.stop_at_duration();
  while (judge.step() < 1) between_steps();
  Finding finding = finding_for_marks(judge.comparison());
  finding.plots = plots_of(judge.comparison());
  return finding;
}

}  // namespace

Exercise::Exercise(AssignmentPart part, Scene start, LabStyle style)
    : part_(std::move(part)),
      start_(std::move(start)),
      style_(style),
      start_file_(start_file_of(start_, part_)) {
  if (part_.output != PartOutput::Motion) end_ = end_of(start_);
}

void Exercise::prepare(const ListPainter& paint) const {
  if (part_.output != PartOutput::Picture || !pictures_.empty() || !why_no_pictures_.empty())
    return;
  try {
    pictures_ = right_pictures(*end_, kPictureSize, style_, paint);
  } catch (const RunError& error) {
    if (!part_.extra) throw;
    why_no_pictures_ = error.what();
  }
}

Finding Exercise::judge_drawn(const std::string& bytes) const {
  if (pictures_.empty())
    return finding_of(Verdict::Inconclusive,
                      "this machine cannot judge pictures: " + why_no_pictures_);
  const auto wrong_size = [](int width, int height) {
    return finding_of(Verdict::Differs, fmt::format("it is {}×{} pixels, and should be {}×{}",
                                                    width, height, kPictureSize.x, kPictureSize.y));
  };
  const auto [width, height] = is_picture(bytes) ? picture_size(bytes) : std::pair(0, 0);
  if (width > 0 && glm::ivec2(width, height) != kPictureSize) return wrong_size(width, height);
  try {
    const Picture found = read_picture(bytes);  // which its EXIF orientation may have turned
    return found.width == width ? judge_picture(pictures_, found)
                                : wrong_size(found.width, found.height);
  } catch (const InputError& error) {
    return finding_of(Verdict::Unreadable,
                      fmt::format("{} {}", file_name_of(part_.output), error.what()));
  }
}

Finding Exercise::judge(std::string bytes, const ListPainter& paint,
                        const std::function<void()>& between_steps) const {
  if (part_.output == PartOutput::Motion)
    return judge_motion(start_, std::move(bytes), between_steps);
  if (part_.output != PartOutput::Picture)
    return judge_table(name_of(part_.output), start_, end_->scene, std::move(bytes));
  prepare(paint);
  return judge_drawn(bytes);
}

std::string Exercise::right_output(const ListPainter& paint) const {
  if (part_.output == PartOutput::Motion) return right_trajectory(start_, start_file_.wanted);
  if (part_.output != PartOutput::Picture) return right_table(name_of(part_.output), end_->scene);
  prepare(paint);
  if (pictures_.empty()) throw RunError({}, Problem::System, why_no_pictures_);
  return png_bytes(pictures_[0]);
}

Finding finding_for_marks(const Comparison& comparison) {
  if (comparison.judgement.verdict != Verdict::Pass) return finding_of(comparison);
  if (!comparison.submission.has_velocities)
    return finding_of(Verdict::Inconclusive, "it has no velocities; add vx, vy and vz");
  return comparison.judgement.lacks_turning
             ? finding_of(
                   Verdict::Inconclusive,
                   "a body turns, and the file does not say how; add qw, qx, qy, qz, wx, wy and wz")
             : finding_of(comparison);
}

std::string file_stem_of(const AssignmentPart& part, std::size_t index) {
  return fmt::format("{}-{}", index + 1, file_safe(part.name));
}

}  // namespace carom
