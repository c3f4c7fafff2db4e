// Making a run, moving it, and saving it.

#include <fmt/format.h>

#include "app/library/parts.hpp"
#include "core/base/words.hpp"
#include "core/export/sharing.hpp"
#include "core/export/trajectory.hpp"
#include "core/io/scene_files.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/parameters.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

/// Any warning may name the cause, as one of a mistyped field does.
LoggedRun opened_from(const std::string& source, const std::function<SceneFile(Warnings&)>& read) {
  Warnings warnings;
  try {
    Draft draft = open_draft(read(warnings), warnings);
    return {std::move(draft), std::move(warnings)};
  } catch (const InputError& error) {
    std::string message =
        message_of(source.empty() ? error.diagnostic() : error.diagnostic().within(source));
    for (const Diagnostic& warning : warnings) message += "\n" + message_of(warning);
    throw Run::BadInput(message);
  }
}

}  // namespace

void check_seconds(double seconds, const char* call) {
  if (!(seconds >= 0 && seconds <= LoggedRun::kLatestTime))
    throw InputError(at_source(call), Problem::Value,
                     fmt::format("{} is not a number of seconds from 0 to 1e12", seconds));
}

double time_after(double time, double seconds) {
  const double sum = time + seconds;
  const double whole = std::round(sum * 1e9) / 1e9;
  return seconds > 0 && whole >= time &&
                 std::abs(whole - sum) <= 4 * std::numeric_limits<double>::epsilon() * std::abs(sum)
             ? whole
             : sum;
}

Run::Run(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Run::Run(const Run& other)
    : parts_(std::make_unique<Parts>(
          Parts{other.parts_->run, other.parts_->watcher, 0, other.parts_->messages})) {}
Run::Run(Run&& other) noexcept = default;
Run& Run::operator=(Run&& other) noexcept = default;
Run::~Run() = default;

Run& Run::operator=(const Run& other) {
  if (this != &other) *this = Run(other);
  return *this;
}

std::vector<std::string> Run::built_in_scenes() {
  const std::vector<std::string_view> names = built_in_scene_names();
  return {names.begin(), names.end()};
}

Run Run::load(const std::string& source) {
  return Run(
      std::make_unique<Parts>(Parts{opened_from(source_name(source), [&](Warnings& warnings) {
        return load_scene(scene_meant_by(source), warnings);
      })}));
}

Run Run::parse(const std::string& json) {
  return Run(std::make_unique<Parts>(
      Parts{opened_from("", [&](Warnings& warnings) { return read_scene(json, warnings); })}));
}

void Run::watch(std::function<void(double)> watcher) {
  parts_->watcher = std::move(watcher);
}

double Run::time() const {
  return parts_->run.time();
}

void Run::go_to(double time) {
  publicly([&] {
    parts_->run.go_to(
        time, parts_->poll(time < this->time() ? parts_->run.first_time() : this->time(), time));
  });
}

void Run::step(double seconds) {
  publicly([&] { check_seconds(seconds, "step"); });
  go_to(time_after(time(), seconds));
}

std::vector<Run::Parameter> Run::parameters() const {
  std::vector<Parameter> all;
  for (const carom::Parameter& each : parts_->run.cast().parameters)
    all.push_back({each.name, each.value, each.unit});
  return all;
}

void Run::restart(const std::vector<Parameter>& values) {
  warnings();
  parts_->run = opened_from("", [&](Warnings& warnings) {
    Scene start = in_file_form(parts_->run.start());
    start.log = {};
    Constants numbers;
    for (const auto& [name, value, unit] : values) {
      if (!std::isfinite(value))
        throw InputError(at_source(printable(name)), Problem::Value,
                         fmt::format("{} is not a finite number", value));
      warn_if_out_of_range(start.parameters[parameter_index(start, name)], {value, value},
                           warnings);
      numbers.push_back({name, value});
    }
    return SceneFile{with_parameters(start, numbers)};
  });
  parts_->formulas.clear();
}

void Run::set(const std::string& parameter, double value) {
  restart({{parameter, value}});
}

std::string Run::summary() const {
  return publicly([&] { return summary_text(parts_->run.frame(), 0); });
}

const std::vector<std::string>& Run::warnings() const {
  constexpr std::size_t kMostWarnings = 1000;
  std::vector<std::string>& messages = parts_->messages;
  for (const Diagnostic& warning : parts_->run.take_warnings())
    if (std::string message = message_of(warning);
        messages.size() < kMostWarnings && std::ranges::count(messages, message) == 0)
      messages.push_back(std::move(message));
  return messages;
}

std::string Run::scene() const {
  return publicly([&] { return scene_text(view_of(to_file(parts_->run.present()))); });
}

void Run::save(const std::string& path) const {
  publicly([&] { save_scene(to_file(parts_->run.present()), path); });
}

std::string Run::history() const {
  return publicly([&] {
    parts_->run.frame();
    return scene_text(view_of(to_file(parts_->run.history())));
  });
}

std::string Run::link(const std::string& base) const {
  return publicly([&] {
    parts_->run.frame();
    return link_to(to_file(parts_->run.history()), base);
  });
}

}  // namespace carom
