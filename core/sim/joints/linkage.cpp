#include "core/sim/joints/linkage.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/dynamics/constants.hpp"

namespace carom {
namespace {

/// Multiplications to a solve, past which a second of motion would take hours.
constexpr double kMaxSolveWork = 1e9;
/// From afar each step gives by a share that falls with the error, from this at most.
constexpr double kAssemblySoftness = 1e-6;
constexpr int kMaxAssemblySteps = 200;

}  // namespace

Linkage::Linkage(Mechanism mechanism, const Scene& scene)
    : mechanism_(std::move(mechanism)), time_(scene.time), is_planar_(scene.planar) {
  read_from(scene);
  std::vector<std::uint32_t> rigid;
  for (std::uint32_t i = 0; i < rows.size(); ++i)
    if (!rows[i].is(Row::Kind::Spring)) rigid.push_back(i);
  if (work_for(rigid) > kMaxSolveWork)
    throw InputError(at_pointer(child_pointer("/joints", joint_of(0))), Problem::Limit,
                     "the joints connected to this one are too many and too entangled to solve",
                     "use fewer on each object, a compound in place of welds, or links");
}

void Linkage::read_from(const Scene& scene) {
  bodies = mechanism_.ends_in(scene);
  update_rows();
}

void Linkage::write_poses_to(Scene& scene) const {
  for (std::size_t i = 1; i < bodies.size(); ++i) {
    Object& object = edit_object(scene, object_of(i));
    object.position = bodies[i].pose.position;
    if (bodies[i].orientation != orientation_of(object))
      object.rotation = to_angles(bodies[i].orientation);
  }
  mechanism_.write_joints_to(ends(), scene);
}

void Linkage::write_velocities_to(Scene& scene) const {
  for (std::size_t i = 1; i < bodies.size(); ++i) {
    if (!bodies[i].is_dynamic()) continue;
    Object& object = edit_object(scene, object_of(i));
    object.velocity = bodies[i].velocity;
    if (bodies[i].inertia.can_turn()) object.spin = bodies[i].spin / kDegree;
  }
}

void Linkage::update_rows() {
  mechanism_.note_pose(ends());
  rows.clear(is_planar_);
  mechanism_.add_rows(ends(), rows);
}

// A stop that has once been passed stays active.
std::uint32_t Linkage::assemble() {
  update_rows();
  std::vector<bool> is_active(rows.size());
  for (int step = 0; step < kMaxAssemblySteps; ++step) {
    std::vector<std::uint32_t> active;
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
      is_active[i] = is_active[i] || rows[i].is(Row::Kind::Equality) || error_of(i) > 0;
      if (is_active[i]) active.push_back(i);
    }
    activate(active, std::clamp(error_of(worst_row()), kRedundantPivot, kAssemblySoftness));
    if (!step_toward_rows()) break;
    update_rows();
  }
  return worst_row();
}

void Linkage::activate_equalities() {
  std::vector<std::uint32_t> active;
  for (std::uint32_t i = 0; i < rows.size(); ++i)
    if (rows[i].is(Row::Kind::Equality)) active.push_back(i);
  activate(active);
}

double Linkage::error_of(std::uint32_t row) const {
  return rows[row].violation();
}

std::uint32_t Linkage::worst_row() const {
  std::uint32_t found = 0;
  for (std::uint32_t i = 1; i < rows.size(); ++i) found = error_of(i) > error_of(found) ? i : found;
  return found;
}

double Linkage::top_speed() const {
  double fastest = 0;
  for (std::uint32_t i = 0; i < rows.size(); ++i)
    for (const RowTerm& term : rows.terms_of(i))
      fastest = std::max(fastest, squared(bodies[term.body].velocity) +
                                      squared(rows[i].size * bodies[term.body].spin));
  return std::sqrt(fastest);
}

std::vector<Linkage> linkages_of(const Scene& scene) {
  std::vector<Linkage> linkages;
  for (Mechanism& mechanism : mechanisms_of(scene, Mover::Edit))
    linkages.emplace_back(std::move(mechanism), scene);
  return linkages;
}

}  // namespace carom
