#include "app/library/include/carom/carom.hpp"

#include <fmt/format.h>

#include "core/export/trajectory.hpp"
#include "core/io/scene_files.hpp"
#include "core/scene/described.hpp"
#include "core/scene/parameters.hpp"
#include "core/workbench/document.hpp"

namespace carom {

struct Run::Parts {
  Warnings warnings;
  Document document;
  std::vector<std::string> messages;  ///< of the warnings

  explicit Parts(const std::function<SceneFile(Warnings&)>& read)
      : document(open_draft(read(warnings), warnings), std::nullopt, {}) {
    for (const Diagnostic& warning : warnings) messages.push_back(message_of(warning));
  }
};

Run::Run(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Run::Run(Run&& other) noexcept = default;
Run& Run::operator=(Run&& other) noexcept = default;
Run::~Run() = default;

Run Run::load(const std::string& source) {
  return Run(within(source_name(source), [&] {
    return std::make_unique<Parts>(
        [&](Warnings& warnings) { return load_scene(source, warnings); });
  }));
}

Run Run::parse(const std::string& json) {
  return Run(
      std::make_unique<Parts>([&](Warnings& warnings) { return read_scene(json, warnings); }));
}

void Run::go_to(double time) {
  Document& document = parts_->document;
  if (!(time >= document.span().low && time <= 1e12))
    throw InputError(at_source("go_to"), Problem::Value,
                     fmt::format("{} is not a time from {} to 1e12", time, document.span().low));
  document.seek(time);
  if (document.frame().fault) throw RunError(*document.frame().fault);
}

std::vector<Run::Parameter> Run::parameters() const {
  std::vector<Parameter> all;
  for (const carom::Parameter& each : parts_->document.scene().parameters)
    all.push_back({each.name, each.value, each.unit});
  return all;
}

void Run::set(const std::string& parameter, double value) {
  if (!std::isfinite(value))
    throw InputError(at_source("set"), Problem::Value,
                     fmt::format("{} is not a finite number", value));
  parts_ = std::make_unique<Parts>([&](Warnings& /*warnings*/) {
    const SceneFile file = parts_->document.start_as_file();
    const Scene& start = file;
    return SceneFile{with_parameters(start, {{parameter, value}})};
  });
}

std::vector<Run::Measure> Run::measures() const {
  const Frame& frame = parts_->document.frame();
  std::vector<Measure> all;
  for (std::size_t i = 0; i < frame.readings.size(); ++i)
    all.push_back(
        {frame.scene.measures[i].name, frame.readings[i].value, frame.scene.measures[i].unit});
  return all;
}

double Run::time() const {
  return parts_->document.scene().time;
}

std::vector<Run::State> Run::objects() const {
  const Scene& scene = parts_->document.scene();
  const auto plain = [](const Vec3& v) { return std::array{v.x, v.y, v.z}; };
  std::vector<State> states;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (const Object& object = object_at(scene, i); is_present(scene, i))
      states.push_back({id_of(object.id), plain(object.position), plain(velocity_of(scene, i)),
                        plain(object.rotation), plain(object.spin)});
  return states;
}

std::string Run::summary() const {
  return summary_text(parts_->document.frame(), 0);
}

const std::vector<std::string>& Run::warnings() const {
  return parts_->messages;
}

void Run::save(const std::string& path) const {
  save_scene(parts_->document.as_file(), path);
}

}  // namespace carom
