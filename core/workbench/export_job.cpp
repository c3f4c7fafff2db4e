#include "core/workbench/export_job.hpp"

#include <fmt/format.h>

namespace carom {

namespace {

ExportJob::Plan checked(ExportJob::Plan plan, const Document& document) {
  if (plan.from < document.span().low)
    throw InputError({}, Problem::Conflict,
                     fmt::format("the timeline begins at {} s", document.span().low),
                     "give a later time to begin at, or restart");
  if (plan.to < plan.from)
    throw InputError({}, Problem::Conflict, "the end comes before the beginning",
                     "give a later time to stop at");
  return plan;
}

}  // namespace

ExportJob::ExportJob(const Document& document, Plan plan)
    : plan_(checked(std::move(plan), document)),
      sampling_(plan_.format->is_series ? plan_.to - plan_.from : 0, plan_.interval),
      history_(document.history()),
      start_(document.span().low) {
  if (plan_.format->group == ExportFormat::Group::Image && !plan_.paint)
    throw RunError({}, Problem::System, "there is nothing to draw with");
  player_.follow(document.timeline(), nullptr);
  player_.restyle(document.draft().now);
  plan_.viewpoint.history = &history_;
  recording_ = plan_.format->open(
      plan_.path, {[this](const Frame& frame) { return plan_.paint(frame, plan_.viewpoint); },
                   plan_.viewpoint.size, plan_.frames_per_second});
}

double ExportJob::step() {
  constexpr std::size_t kWork = 5000;
  if (player_.go_to(plan_.from + sampling_.time_of(next_), kWork)) {
    const Frame frame = player_.frame();
    history_.record(frame, {});
    recording_->add(frame);
    if (++next_ == sampling_.count()) {
      recording_->finish(frame);
      return 1;
    }
  }
  const double reached = (player_.time() - start_) / (plan_.to - start_ + 1e-9);
  return 0.99 * std::min(1.0, plan_.format->is_series ? static_cast<double>(next_) /
                                                            static_cast<double>(sampling_.count())
                                                      : reached);
}

}  // namespace carom
