#pragma once

#include "core/base/scratch.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/methods/particles/soft_state.hpp"

namespace carom {

/// The forces on soft bodies, leaving contacts and pins aside.
class SoftLoads {
 public:
  SoftLoads(const Scene& scene, const ForceField& field);

  struct Outcome {
    ElementReport elements;
    double longest_step = kInfinity;  ///< that the generators allow
    double torn_energy = 0;
    bool has_torn = false;
  };
  /// Gives `after` the velocities that they lead to. The query is for the middle of the step.
  Outcome accelerate(SoftState& soft, World& world, const ForceField::Query& query,
                     std::span<Obstacle> obstacles);

  /// Once the step's velocities are final: the work of those whose work is input, and of those that
  /// resist.
  double input(const SoftState& soft) const { return work_of(work_.driven, soft); }
  double loss(const SoftState& soft) const { return -work_of(work_.resisting, soft); }

  const Vec3& steady() const { return steady_; }
  /// Whether they could change while nothing moves.
  bool depend_on_time() const { return influence_.depends_on_time || !pulls_.empty(); }

 private:
  struct HeldVertices {
    std::vector<std::uint32_t> vertices;
    std::uint32_t centre = 0;
    Vec3 to;
    double lag = 0;
    double top_acceleration = 0;
  };
  /// Forces on each vertex. The next two are parts of the first, and are empty if nothing has any.
  struct Workspace {
    std::vector<Vec3> forces;
    std::vector<Vec3> driven;
    std::vector<Vec3> resisting;
    std::vector<Vec3> flows;  ///< of the air past each vertex
  };

  static double work_of(std::span<const Vec3> forces, const SoftState& soft);
  void add(std::uint32_t vertex, const Vec3& force, bool is_driven, bool is_resisting);
  double add_fields(const SoftState& soft, World& world, const ForceField::Query& query,
                    std::span<Obstacle> obstacles);
  double add_wind(const SoftState& soft, const Wind& wind, double time);
  void add_pulls(const SoftState& soft);
  void apply(SoftState& soft);

  ForceList generators_;
  ForceField::Influence influence_;
  std::vector<ForceField::Matter> matters_;  ///< of each piece
  std::vector<HeldVertices> pulls_;
  Vec3 steady_;
  double drag_ = 0;
  double least_mass_per_area_ = kInfinity;
  Scratch<Workspace> work_;
};

}  // namespace carom
