#include "core/check/grading/exercise.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/check/judge.hpp"
#include "core/export/flat_text.hpp"
#include "core/export/recording.hpp"
#include "core/io/picture_files.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"

namespace carom {
namespace {

std::string start_text_of(const Scene& start, PartOutput output) {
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
  constexpr double kUsualInterval = 0.02;
  const Sampling sampling(*start.assignment.duration, kUsualInterval);
  Simulation simulation(opening_frame(start));
  std::string text = "time,id,x,y,z,vx,vy,vz\n";
  for (std::uint64_t sample = 0; sample < sampling.count(); ++sample) {
    const double time = start.time + sampling.time_of(sample);
    simulation.advance(time);
    const Scene scene = simulation.sample(time).scene;
    for (std::size_t i = 0; i < object_count(scene); ++i)
      if (const auto [x, v, unused] = state_of(scene, i); is_present(scene, i))
        text += fmt::format("{:.12g},{},{:.9g},{:.9g},{:.9g},{:.9g},{:.9g},{:.9g}\n", time,
                            object_at(scene, i).id, x.x, x.y, x.z, v.x, v.y, v.z);
  }
  return text;
}

Finding judge_motion(const Scene& start, std::string bytes) {
  Judge judge({}, start, [&] { return std::move(bytes); });
  judge.stop_at_duration();
  while (judge.step() < 1) continue;
  Finding finding = finding_of(judge.comparison());
  finding.plots = plots_of(judge.comparison());
  if (finding.verdict == Verdict::Pass && !judge.comparison().submission.has_velocities)
    return finding_of(Verdict::Inconclusive, "it has no velocities; add vx, vy and vz");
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

const std::vector<Picture>& Exercise::pictures(const ListPainter& paint) const {
  const std::scoped_lock lock(mutex_);
  if (pictures_.empty()) pictures_ = right_pictures(*end_, kPictureSize, style_, paint);
  return pictures_;
}

Finding Exercise::judge(std::string bytes, const ListPainter& paint) const {
  if (part_.output == PartOutput::Motion) return judge_motion(start_, std::move(bytes));
  if (part_.output != PartOutput::Picture)
    return judge_table(name_of(part_.output), start_, end_->scene, std::move(bytes));
  try {
    const Picture found = read_picture(bytes);
    return judge_picture(pictures(paint), found);
  } catch (const InputError& error) {
    return finding_of(Verdict::Unreadable,
                      fmt::format("{} {}", file_name_of(part_.output), error.what()));
  }
}

std::string Exercise::right_output(const ListPainter& paint) const {
  if (part_.output == PartOutput::Motion) return right_motion(start_);
  return part_.output == PartOutput::Picture ? png_bytes(pictures(paint)[0])
                                             : right_table(name_of(part_.output), end_->scene);
}

std::string file_stem_of(const AssignmentPart& part, std::size_t index) {
  return fmt::format("{}-{}", index + 1, file_safe(part.name));
}

}  // namespace carom
