#include "core/sim/forces/live_formula.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"

namespace carom {
namespace {

constexpr auto kObjectQuantities =
    std::to_array<std::string_view>({"x", "y", "z", "vx", "vy", "vz", "wx", "wy", "wz", "speed"});
constexpr std::size_t kFirstSpin = 6;

double quantity_of(const KinematicState& object, std::size_t quantity) {
  const std::array vectors{object.position, object.velocity, object.spin / kDegree};
  return quantity < 9 ? vectors[quantity / 3][static_cast<int>(quantity % 3)]
                      : length(object.velocity);
}

/// The names of a joint's coordinate and of its rate.
std::vector<std::string_view> quantities_of(const Joint& joint) {
  if (std::holds_alternative<HingeJoint>(joint)) return {"angle", "spin"};
  if (std::holds_alternative<SliderJoint>(joint)) return {"travel", "velocity"};
  if (std::holds_alternative<SpringJoint>(joint)) return {"length", "velocity"};
  if (std::holds_alternative<TrackJoint>(joint)) return {"s"};
  return {};
}

}  // namespace

Diagnostic formula_fault(const std::string& pointer, const std::string& text) {
  return {at_pointer(pointer), Problem::Solver,
          fmt::format("the formula \"{}\" gave NaN or infinity, so the run cannot go on",
                      printable(text)),
          "keep it from dividing by zero, and from roots and logarithms of negative numbers"};
}

std::vector<std::size_t> objects_read_by(const std::string& text, const Scene& scene) {
  std::vector<std::size_t> objects;
  for (const std::string& name : names_in(text)) {
    if (name.find('.') == std::string::npos) continue;
    const std::string owner = name.substr(0, name.find('.'));
    if (const std::optional<std::size_t> object = object_called(scene, owner))
      objects.push_back(*object);
    if (const std::optional<std::size_t> joint = joint_named(scene, owner))
      std::ranges::copy(objects_of(scene.joints[*joint], scene), std::back_inserter(objects));
  }
  return objects;
}

LiveFormula::Term LiveFormula::term_for(const std::string& name, const Scene& scene,
                                        const std::string& pointer) {
  const std::string owner = name.substr(0, name.find('.'));
  const std::optional<std::size_t> object = object_called(scene, owner);
  const std::optional<std::size_t> joint = joint_named(scene, owner);
  std::vector<std::string_view> known;
  if (!object && !joint) {
    for_each_name(scene, [&](const std::string& each, const std::string& /*pointer*/) {
      known.push_back(each);
    });
    throw InputError(at_pointer(pointer), Problem::Unknown,
                     fmt::format("the formula uses \"{}\", but no object or joint has that name",
                                 printable(owner)),
                     known.empty() ? "give that name to one" : nearest_name_hint(owner, known));
  }
  known = object ? std::vector(kObjectQuantities.begin(), kObjectQuantities.end())
                 : quantities_of(scene.joints[*joint]);
  const auto quantity = static_cast<std::size_t>(
      std::ranges::find(known, name.substr(owner.size() + 1)) - known.begin());
  if (quantity == known.size())
    throw InputError(
        at_pointer(pointer), Problem::Unknown,
        fmt::format("the formula uses \"{}\", which a live formula cannot read", printable(name)),
        known.empty() ? "use the positions of its objects"
                      : fmt::format("of {}, it can read {}", owner, list_alternatives(known)));
  if (object) return {Term::Source::OfObject, *object, quantity};
  const Joint& own = scene.joints[*joint];
  return {Term::Source::OfJoint, *joint, quantity,
          std::holds_alternative<HingeJoint>(own) ? kDegree : 1,
          coordinate_of(own, scene)[static_cast<int>(quantity)]};
}

LiveFormula::LiveFormula(const std::string& text, const Scene& scene, const std::string& pointer,
                         std::span<const std::string_view> own)
    : fault_(formula_fault(pointer, text)) {
  std::vector<std::string_view> variables;
  for (const std::string_view name : own) {
    terms_.push_back({name == "t" ? Term::Source::Time : Term::Source::Own, variables.size()});
    variables.push_back(name);
  }
  if (own.empty()) {
    terms_.emplace_back();
    variables.emplace_back("t");
  }
  const std::vector<std::string> names = names_in(text);
  for (const std::string& name : names) {
    if (name.find('.') == std::string::npos || text.size() > kMaxFormulaLength) continue;
    terms_.push_back(term_for(name, scene, pointer));
    variables.push_back(name);
  }
  formula_.emplace(text, variables, pointer, constants_of(scene));
}

double LiveFormula::operator()(const LiveMotion& motion, std::span<const double> own) const {
  const auto value_of = [&](const Term& term) {
    if (term.source == Term::Source::Time) return motion.time;
    if (term.source == Term::Source::Own) return own[term.index];
    if (term.source == Term::Source::OfObject)
      return quantity_of(motion.state_of(term.index), term.quantity);
    const std::optional<Vec2> now =
        motion.coordinate_of ? motion.coordinate_of(term.index) : std::nullopt;
    return now ? (*now)[static_cast<int>(term.quantity)] / term.unit : term.in_scene;
  };
  std::vector<double> values(terms_.size());
  std::ranges::transform(terms_, values.begin(), value_of);
  return (*formula_)(values);
}

bool LiveFormula::reads_time() const {
  return formula_->uses(0);
}

bool LiveFormula::reads_turning() const {
  return std::ranges::any_of(terms_, [](const Term& term) {
    return term.source == Term::Source::OfJoint ||
           (term.source == Term::Source::OfObject && term.quantity / 3 == kFirstSpin / 3);
  });
}

}  // namespace carom
