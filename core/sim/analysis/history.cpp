#include "core/sim/analysis/history.hpp"

#include <fmt/format.h>

#include "core/sim/ledger.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxMoments = 2000;
/// The newest of them are never thinned, so that trails stay smooth.
constexpr std::size_t kRecentMoments = 400;

ObjectState state_of(const Scene& scene, std::size_t index) {
  const Object& object = object_at(scene, index);
  return {
      object.id,      object.position, object.velocity, object.spin, kinetic_energy(scene, index),
      object.rotation};
}

std::vector<ObjectState> followed_objects(const Scene& scene, const ObjectRefs& watched) {
  std::vector<ObjectState> states;
  for (std::size_t i = 0; i < watched.size() && states.size() < History::kMaxObjects; ++i)
    if (const std::optional<std::size_t> index = object_with(scene, watched[i]))
      states.push_back(state_of(scene, *index));
  for (std::size_t i = 0; i < object_count(scene) && states.size() < History::kMaxObjects; ++i)
    if (is_present(scene, i) && !std::ranges::binary_search(watched, object_at(scene, i).id))
      states.push_back(state_of(scene, i));
  std::ranges::sort(states, {}, &ObjectState::id);
  return states;
}

}  // namespace

const ObjectState* Moment::find(ObjectRef id) const {
  const auto found = std::ranges::lower_bound(objects, id, {}, &ObjectState::id);
  return found != objects.end() && found->id == id ? &*found : nullptr;
}

Vec3 position_between(const ObjectState& from, const ObjectState& to, double seconds,
                      double share) {
  constexpr double kWorstMismatch = 0.25;  // of the chord; an arc of 100° has as much
  const Vec3 chord = to.position - from.position;
  const Vec3 early = seconds * from.velocity - chord;
  const Vec3 late = seconds * to.velocity - chord;
  const bool is_smooth = length(early + late) / 2 <= kWorstMismatch * length(chord);
  return from.position + share * chord +
         (is_smooth ? share * (1 - share) * ((1 - share) * early - share * late) : Vec3(0));
}

void History::record(const Frame& frame, const ObjectRefs& watched) {
  if (!moments_.empty() && frame.scene.time <= moments_.back().time) return;
  moments_.push_back({frame.scene.time, frame.totals, frame.tally, frame.energy_error(),
                      frame.totals.kinetic - frame.totals.of_spin,
                      followed_objects(frame.scene, watched)});
  const KinematicState centre = centre_of_mass(frame.scene);
  moments_.back().centre = {kNoObject, centre.position, centre.velocity};
  for (const Observable& observable : observables_)
    moments_.back().values.push_back(observable(frame));
  if (moments_.size() > kMaxMoments) thin_out();
}

std::string History::relative_key(const std::string& formula, const Scene& scene) {
  const Look& look = scene.look;
  return fmt::format("{}\n{} {} {} {} {}", formula, static_cast<int>(look.frame), look.observer,
                     look.frame_spin.x, look.frame_spin.y, look.frame_spin.z);
}

bool History::follow_graphs(const Scene& scene) {
  std::vector<std::string> formulas;
  observables_.clear();
  for (const Graph& graph : scene.graphs) {
    const auto* plot = std::get_if<CurveGraph>(&graph);
    if (plot == nullptr && !std::holds_alternative<BarGraph>(graph)) continue;
    const bool is_relative = plot != nullptr && plot->relative;
    for_each_formula(graph, [&](const FormulaText& formula, const std::string& /*pointer*/) {
      formulas.push_back(is_relative ? relative_key(formula.text, scene) : formula.text);
      observables_.emplace_back(formula.text, scene, "/graphs",
                                Observable::Context{.is_relative = is_relative});
    });
  }
  if (formulas == formulas_) return false;
  std::vector<std::vector<double>> columns;
  columns.reserve(formulas.size());
  for (const std::string& text : formulas) columns.push_back(values_of(text));
  for (std::size_t i = 0; i < moments_.size(); ++i) {
    moments_[i].values.clear();
    for (const std::vector<double>& column : columns) moments_[i].values.push_back(column[i]);
  }
  formulas_.swap(formulas);
  return std::ranges::any_of(
      formulas_, [&](const std::string& text) { return std::ranges::count(formulas, text) == 0; });
}

std::vector<double> History::values_of(const std::string& formula) const {
  const auto column =
      static_cast<std::size_t>(std::ranges::find(formulas_, formula) - formulas_.begin());
  std::vector<double> values;
  values.reserve(moments_.size());
  for (const Moment& moment : moments_)
    values.push_back(column < formulas_.size() ? moment.values[column]
                                               : std::numeric_limits<double>::quiet_NaN());
  return values;
}

/// Leaves at most half of the older moments, evenly spread in time.
void History::thin_out() {
  const double recent = moments_[moments_.size() - kRecentMoments].time;
  const double spacing = 2 * (recent - moments_.front().time) / (kMaxMoments - kRecentMoments);
  double due = -kInfinity;
  std::erase_if(moments_, [&](const Moment& moment) {
    if (moment.time < std::min(due, recent)) return true;
    due = moment.time + spacing;
    return false;
  });
}

void History::forget_after(double time) {
  moments_.erase(std::ranges::upper_bound(moments_, time, {}, &Moment::time), moments_.end());
}

}  // namespace carom
