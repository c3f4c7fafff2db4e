#include "app/script.hpp"

#include <fmt/format.h>

#include "app/arguments.hpp"
#include "app/loading.hpp"
#include "app/output.hpp"
#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/pointer.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

/// Adds its lifetime to a total.
class Stopwatch {
 public:
  explicit Stopwatch(double& seconds) : seconds_(seconds) {}
  ~Stopwatch() { seconds_ += steady_seconds() - start_; }

 private:
  double& seconds_;
  double start_ = steady_seconds();
};

}  // namespace

std::vector<Script::Press> Script::parse_presses(const std::string& text) {
  const std::string option = "--key " + printable(text);
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos)
    throw InputError(at_source(option), Problem::Syntax,
                     "expected T:KEY or T0-T1:KEY, as in 0.5:+ or 1-2:Space");
  const std::optional<Key> key = parse_key(text.substr(colon + 1));
  if (!key)
    throw InputError(
        at_source(option), Problem::Unknown, "no such key",
        "give one character, or Space, Tab, Esc, Left, Right, Up, Down, PageUp, PageDown, Home, "
        "End, Insert, Delete, Enter, Backspace or F1 to F12, after an optional Shift+ or Ctrl+");
  const std::string times = text.substr(0, colon);
  std::size_t dash = times.find('-', 1);
  while (dash != std::string::npos && (times[dash - 1] == 'e' || times[dash - 1] == 'E'))
    dash = times.find('-', dash + 1);
  const double first = parse_seconds(times.substr(0, dash), option);
  if (dash == std::string::npos) return {{first, *key}};
  const double last = parse_seconds(times.substr(dash + 1), option);
  if (last < first)
    throw InputError(at_source(option), Problem::Value, "it is let go before it is pressed",
                     "put the earlier time first");
  return {{first, *key, true}, {last, *key, false}};
}

Script::Script(const Options& options)
    : duration_(parse_seconds(options.time, "--time")),
      bench_(all_labs(), {Runner::Mode::Inline, 0,
                          [this](double time) {
                            report(run_mark_ + (time - scene_mark_) / bench_.tab().speed);
                          },
                          options.verb == Verb::Render}) {
  for (const std::string& text : options.keys) {
    const std::vector<Press> parsed = parse_presses(text);
    presses_.insert(presses_.end(), parsed.begin(), parsed.end());
    if (parsed[0].time > duration_)
      print_warning(fmt::format("--key {}: comes after the run ends at {} s, so it is not pressed",
                                text, duration_));
  }
  std::ranges::stable_sort(presses_, {}, &Press::time);
  Warnings warnings;
  const std::string& source = options.scenes.at(0);
  bench_.open(load_draft(source, options, warnings), is_built_in(source) || source == "-"
                                                         ? std::nullopt
                                                         : std::optional<FilePath>(source));
  if (!options.ui) bench_.leave_student_view();
  bench_.tab().running = true;
  scene_mark_ = bench_.scene().time;
  interruptions_.emplace();
}

void Script::report(double seconds) {
  stop_if_interrupted();
  progress_.show(seconds / duration_);
}

void Script::record(std::span<const OpenRecording> recordings, double interval) {
  if (std::ranges::any_of(recordings, &Recording::takes_samples)) {
    const Sampling sampling = within("--every", [&] { return Sampling(duration_, interval); });
    for (const OpenRecording& recording : recordings)
      recording->expect(sampling.count(), bench_.scene());
    for (std::uint64_t sample = 0; sample < sampling.count() && !has_quit_; ++sample) {
      advance_to(sampling.time_of(sample));
      for (const OpenRecording& recording : recordings) recording->add(frame());
      report(sampling.time_of(sample));
    }
  }
  advance_to(duration_);
  stop_if_interrupted();
  for (const OpenRecording& recording : recordings) recording->finish(frame());
}

void Script::advance_to(double seconds) {
  for (; !has_quit_ && !presses_.empty() && presses_.front().time <= seconds;
       presses_.pop_front()) {
    simulate_to(presses_.front().time);
    press(presses_.front());
  }
  if (!has_quit_) simulate_to(seconds);
}

// Times are measured from the last key, not added up, so that they do not depend on the sampling.
void Script::simulate_to(double seconds) {
  const Stopwatch stopwatch(solver_seconds_);
  const double target = scene_mark_ + (seconds - run_mark_) * bench_.tab().speed;
  if (bench_.tab().running && target > bench_.scene().time) bench_.document().seek(target);
  if (frame().warning && std::exchange(warning_, frame().warning) != frame().warning)
    print_warning(message_of(*warning_));
  if (frame().fault) throw RunError(*frame().fault);
}

void Script::press(const Press& press) {
  const Stopwatch stopwatch(solver_seconds_);
  const std::string option = fmt::format("--key {}:{}", press.time, key_name(press.key));
  if (press.is_down && bench_.has_control(press.key))
    bench_.hold(press.key, *press.is_down);
  else if (press.is_down.value_or(true) && !bench_.press(press.key))
    print_warning(fmt::format("{}: does nothing in the {} lab", option, bench_.scene().lab));
  for (const Notice& notice : bench_.take_notices())
    if (notice.level != Notice::Level::Info)
      print_warning(message_of(notice.diagnostic.within(option)));
  for (const Request request : bench_.take_requests()) {
    if (request == Request::Quit)
      has_quit_ = true;
    else
      requests_.push_back(request);
  }
  run_mark_ = press.time;
  scene_mark_ = bench_.scene().time;
}

}  // namespace carom
