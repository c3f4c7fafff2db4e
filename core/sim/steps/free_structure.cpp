#include "core/sim/steps/free_structure.hpp"

#include <numeric>
#include <tuple>

#include "core/geometry/parallel.hpp"

namespace carom {
namespace {

constexpr std::size_t kStretch = 2048;  // balls
constexpr std::size_t kForcesAtOnce = 64;

}  // namespace

bool FreeStructure::suits(const World& world) {
  const auto first = std::ranges::find_if(world.objects(), &Mover::is_free);
  const auto is_plain = [&](const Mover& mover) {
    return mover.is_free()
               ? !mover.is_spinning() && mover.steady == first->steady && mover.drag == first->drag
               : !mover.is_awake;
  };
  return world.movers.size() == world.ball_count && world.box.walls == Walls::None &&
         !world.field.varies() && std::ranges::all_of(world.objects(), is_plain);
}

FreeStructure::FreeStructure(const World& world, LinkForces& links)
    : sums_((world.ball_count + kStretch - 1) / kStretch) {
  for (const Mover& mover : world.objects()) {
    links.positions()[nodes_.size()].xyz = mover.motion.path.position;
    nodes_.push_back(mover.is_free() ? Node{mover.motion.path.velocity, mover.inverse_mass,
                                            mover.load.acceleration}
                                     : Node());
    if (mover.is_free()) std::tie(steady_, drag_) = std::pair(mover.steady, mover.drag);
  }
}

double FreeStructure::for_each_stretch(
    const std::function<double(std::size_t, std::size_t)>& work) {
  parallel_for(sums_.size(), [&](std::size_t i) {
    sums_[i] = work(i * kStretch, std::min((i + 1) * kStretch, nodes_.size()));
  });
  return std::accumulate(sums_.begin(), sums_.end(), 0.0);
}

/// Returns the energy that it takes.
inline double FreeStructure::apply_drag(Node& node, double kept) const {
  if (drag_ == 0 || node.inverse_mass == 0) return 0;
  const double before = squared(node.velocity);
  node.velocity *= before < 1e-200 ? 0 : kept;
  return (1 - kept * kept) * before / (2 * node.inverse_mass);
}

void FreeStructure::take(double seconds, double time, LinkForces& links, Tally& tally) {
  const double kept = std::exp(-drag_ * seconds / 2);
  const std::span<Padded> positions = links.positions();
  tally.dissipated += for_each_stretch([&, seconds, kept](std::size_t first, std::size_t end) {
    double lost = 0;
    for (std::size_t i = first; i < end; ++i) {
      Node& node = nodes_[i];
      lost += apply_drag(node, kept);
      node.velocity += seconds / 2 * node.acceleration;
      positions[i].xyz += seconds * node.velocity;
    }
    return lost;
  });
  tally.dissipated += links.pull();
  tally.dissipated += for_each_stretch([&, seconds, kept](std::size_t first, std::size_t end) {
    double lost = 0;
    std::array<Padded, kForcesAtOnce> forces;
    for (std::size_t i = first; i < end; ++i) {
      if (i % kForcesAtOnce == 0) links.take_forces(i, forces);
      Node& node = nodes_[i];
      if (node.inverse_mass == 0) continue;
      node.acceleration = steady_ + node.inverse_mass * forces[i % kForcesAtOnce].xyz;
      node.velocity += seconds / 2 * node.acceleration;
      lost += apply_drag(node, kept);
    }
    return lost;
  });
  tally.dissipated += links.snap(time, [&](std::uint32_t a, std::uint32_t b, const Vec3& force) {
    nodes_[a].acceleration -= nodes_[a].inverse_mass * force;
    nodes_[b].acceleration += nodes_[b].inverse_mass * force;
  });
}

void FreeStructure::write_to(Scene& scene, const LinkForces& links) const {
  std::vector<Ball>& balls = scene.balls.edit();
  for (std::size_t i = 0; i < nodes_.size(); ++i)
    if (nodes_[i].inverse_mass > 0)
      std::tie(balls[i].position, balls[i].velocity) =
          std::pair(links.positions()[i].xyz, nodes_[i].velocity);
}

}  // namespace carom
