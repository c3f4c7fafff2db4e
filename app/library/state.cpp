// Reading and setting the present moment.

#include <fmt/format.h>

#include "app/library/parts.hpp"
#include "core/base/rotation.hpp"
#include "core/base/words.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"

namespace carom {
namespace {

static_assert(static_cast<Logged>(Run::Quantity::Spin) == Logged::Spin &&
              static_cast<Logged>(Run::Quantity::Velocity) == Logged::Velocity &&
              static_cast<Logged>(Run::Quantity::Force) == Logged::HeldForce &&
              static_cast<Logged>(Run::Quantity::Torque) == Logged::HeldTorque);

/// What the log calls the object or joint that the caller has named.
std::string target_called(const Scene& scene, double time, const std::string& name) {
  if (const std::optional<std::size_t> object = object_called(scene, name))
    return "#" + std::to_string(id_of(object_at(scene, *object).id));
  if (!name.empty() && joint_named(scene, name)) return name;
  std::vector<std::string_view> known;
  for_each_name(scene, [&](const std::string& each, const std::string& /*pointer*/) {
    known.push_back(each);
  });
  throw InputError({}, Problem::Unknown,
                   fmt::format("no object or joint is called \"{}\" at {} s", printable(name),
                               shown_number(time)),
                   known.empty() || name.starts_with('#') ? "" : nearest_name_hint(name, known));
}

}  // namespace

std::string public_name(const Scene& scene, ObjectRef id) {
  if (id == kNoObject) return "";
  const std::optional<std::size_t> object = object_with(scene, id);
  return object && !object_at(scene, *object).name.empty() ? object_at(scene, *object).name
                                                           : "#" + std::to_string(id_of(id));
}

Run::Vector Run::get(const std::string& name, Quantity quantity) const {
  return publicly([&] {
    const Scene& scene = parts_->run.frame().scene;
    return plain(
        logged_value(scene, target_called(scene, time(), name), static_cast<Logged>(quantity)));
  });
}

void Run::set(const std::string& name, Quantity quantity, const Vector& value) {
  constexpr double kLargest = 1e24;
  publicly([&] {
    for (const double number : value)
      if (!(std::abs(number) <= kLargest))
        throw InputError(at_source(printable(name)), Problem::Value,
                         fmt::format("{} is not a number from -1e24 to 1e24", number));
    parts_->run.set({0,
                     target_called(parts_->run.cast(), time(), name),
                     static_cast<Logged>(quantity),
                     {value[0], value[1], value[2]}});
  });
}

std::array<Run::Vector, 3> Run::rotation_matrix(const std::string& object) const {
  const auto [x, y, z] = get(object, Quantity::Rotation);
  const Mat3 rows = transpose(matrix_from_angles({x, y, z}));
  return {plain(rows[0]), plain(rows[1]), plain(rows[2])};
}

std::vector<Run::State> Run::objects() const {
  return publicly([&] {
    const Scene& scene = parts_->run.frame().scene;
    std::vector<State> states;
    for (std::size_t i = 0; i < object_count(scene); ++i)
      if (const Object& object = object_at(scene, i); is_present(scene, i))
        states.push_back({id_of(object.id), plain(object.position), plain(velocity_of(scene, i)),
                          plain(object.rotation), plain(object.spin), object.name});
    return states;
  });
}

std::vector<std::string> Run::soft_bodies() const {
  const Scene& scene = parts_->run.cast();
  std::vector<std::string> names;
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    names.push_back(soft_at(scene, i).name.empty() ? soft_pointer(scene, i)
                                                   : soft_at(scene, i).name);
  return names;
}

Run::Mesh Run::mesh(const std::string& soft_body) const {
  return publicly([&] {
    const Scene& scene = parts_->run.frame().scene;
    const std::vector<std::string> names = soft_bodies();
    const auto soft = static_cast<std::size_t>(std::ranges::find(names, soft_body) - names.begin());
    if (soft == names.size())
      throw InputError(
          {}, Problem::Unknown,
          fmt::format("no cloth or soft solid is called \"{}\"", printable(soft_body)));
    const SoftMotion motion = motion_of(scene, soft);
    Mesh found{.triangles = whole_triangles(soft_at(scene, soft))};
    std::ranges::transform(motion.positions, std::back_inserter(found.vertices), plain);
    std::ranges::transform(motion.velocities, std::back_inserter(found.velocities), plain);
    return found;
  });
}

std::vector<std::string> Run::joints() const {
  std::vector<std::string> names;
  for (const Joint& joint : parts_->run.cast().joints) names.push_back(base_of(joint).name);
  return names;
}

std::vector<Run::Measure> Run::measures() const {
  return publicly([&] {
    const Frame& frame = parts_->run.frame();
    std::vector<Measure> all;
    for (std::size_t i = 0; i < frame.readings.size(); ++i)
      all.push_back(
          {frame.scene.measures[i].name, frame.readings[i].value, frame.scene.measures[i].unit});
    return all;
  });
}

double Run::value(const std::string& formula) const {
  constexpr std::size_t kMostKept = 1000;
  return publicly([&] {
    const Frame& frame = parts_->run.frame();
    if (parts_->formulas.size() > kMostKept) parts_->formulas.clear();
    return parts_->formulas
        .try_emplace(formula, formula, frame.scene, "", answer_context(frame.scene))
        .first->second(frame);
  });
}

std::vector<Run::Contact> Run::contacts() const {
  return publicly([&] {
    const Frame& frame = parts_->run.frame();
    std::vector<Contact> all;
    for (const ContactMark& mark : frame.contacts)
      all.push_back({public_name(frame.scene, mark.a), public_name(frame.scene, mark.b),
                     plain(mark.position), plain(mark.normal), plain(mark.force)});
    return all;
  });
}

std::vector<Run::JointForce> Run::joint_forces() const {
  return publicly([&] {
    const Frame& frame = parts_->run.frame();
    std::vector<JointForce> all;
    for (const JointLoad& load : frame.joint_loads)
      all.push_back({base_of(frame.scene.joints[all.size()]).name,
                     {plain(load.forces[0]), plain(load.forces[1])},
                     plain(load.torque)});
    return all;
  });
}

}  // namespace carom
