#include "core/check/grading/exercise.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/check/judge.hpp"
#include "core/export/flat_text.hpp"
#include "core/export/recording.hpp"
#include "core/export/trajectory.hpp"
#include "core/io/picture_codec.hpp"
#include "core/io/picture_files.hpp"
#include "core/reflect/pointer.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"

namespace carom {
namespace {

void refuse_spinning_balls(const Scene& start) {
  for (std::size_t i = 0; start.contact.friction > 0 && i < start.balls.size(); ++i)
    if (start.balls[i].spin != Vec3(0))
      throw InputError(at_pointer(child_pointer("/balls", i) + "/spin"), Problem::Conflict,
                       "START.txt cannot hold a ball's spin, which friction would bring into play",
                       "start it with none");
}

std::string start_text_of(const Scene& start, PartOutput output) {
  refuse_spinning_balls(start);
  std::string more;
  const TextSink add = [&](std::string_view line) { more += line; };
  if (output != PartOutput::Motion) {
    write_mobile_lines(start, add);
    write_skin_lines(start, add);
    if (output == PartOutput::Picture) write_view_lines(start, Exercise::kPictureSize, add);
    put_line(add, "output", file_name_of(output));
  }
  std::string text;
  write_flat_text(
      start, [&](std::string_view line) { text += line; }, more);
  return text;
}

std::string right_motion(const Scene& start) {
  const Sampling sampling(*start.assignment.duration, kUsualSampleInterval);
  Simulation simulation(opening_frame(start));
  std::string text(kTrajectoryHeading);
  for (std::uint64_t sample = 0; sample < sampling.count(); ++sample) {
    const double time = start.time + sampling.time_of(sample);
    simulation.advance(time);
    write_trajectory_rows(simulation.sample(time).scene,
                          [&](std::string_view row) { text += row; });
  }
  return text;
}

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
      start_text_(start_text_of(start_, part_.output)) {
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
  if (part_.output == PartOutput::Motion) return right_motion(start_);
  if (part_.output != PartOutput::Picture) return right_table(name_of(part_.output), end_->scene);
  prepare(paint);
  if (pictures_.empty()) throw RunError({}, Problem::System, why_no_pictures_);
  return png_bytes(pictures_[0]);
}

Finding finding_for_marks(const Comparison& comparison) {
  return comparison.judgement.verdict == Verdict::Pass && !comparison.submission.has_velocities
             ? finding_of(Verdict::Inconclusive, "it has no velocities; add vx, vy and vz")
             : finding_of(comparison);
}

std::string file_stem_of(const AssignmentPart& part, std::size_t index) {
  return fmt::format("{}-{}", index + 1, file_safe(part.name));
}

}  // namespace carom
