#pragma once

#include "core/sim/methods/particles/soft_state.hpp"

namespace carom {

/// Light vertices that are squeezed between two heavy things would take very many sweeps to pass a
/// load on. So the heavy things get a contact with each other, which bridges the layers between.
/// The layers' own contacts take its load only as the bound of their friction. It keeps nothing but
/// scratch memory from step to step.
class SoftBridges {
 public:
  void begin(SoftState& soft, std::span<Obstacle> obstacles);
  /// Bridges the contacts that it can, starts the new bridges from their remembered forces, and
  /// solves them all. Then it gives each contact the load that passes through it.
  void build(std::span<SoftContact> contacts, double tolerance);
  /// One sweep. Returns whether any velocity changed by more than the tolerance.
  bool sweep(std::span<const SoftContact> contacts, double tolerance);
  /// Leaves each bridged contact its memory, and each obstacle its impulses.
  void finish(std::span<SoftContact> contacts, SoftWork& work);

 private:
  /// Stands for an obstacle, where what bears the layers is the surface of a heavier soft body.
  static constexpr std::uint32_t kSoftBase = SoftContact::kNone - 1;

  /// What keeps a vertex off a base: a contact with that, or with a triangle of a layer on it.
  struct Support {
    std::uint32_t contact = SoftContact::kNone;
    std::uint32_t base = SoftContact::kNone;  ///< an obstacle, or kSoftBase
    std::uint32_t layer = 0;                  ///< how many lie between
    double least_opening = 0;                 ///< against the base, were those to close up
    Vec3 normal;                              ///< of the base
  };
  /// Some of a contact's vertices, whose weights have one sign.
  struct Side {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };
  struct Sides {
    Side light;
    Side heavy;  ///< empty if that is the contact's obstacle
  };
  struct Term {
    std::uint32_t vertex = 0;
    double weight = 0;
  };
  /// Its velocity is that of its terms and its contact's obstacle, less that of its base's.
  struct Bridge {
    std::uint32_t contact = 0;
    Side light;
    Support under;
    std::uint32_t first_term = 0;
    std::uint32_t term_count = 0;
    Vec3 base_arm;
    double mass = 0;
    double impulse = 0;
  };

  std::span<const Term> terms_of(const Bridge& bridge) const {
    return std::span(terms_).subspan(bridge.first_term, bridge.term_count);
  }
  const Support* support_under(const SoftContact& contact, std::uint32_t corner) const;
  std::optional<Support> support_of(const SoftContact& contact, const Side& side) const;
  bool offer(std::uint32_t vertex, const Support& offered);
  void find_supports(std::span<const SoftContact> contacts);
  std::optional<Sides> sides_of(const SoftContact& contact) const;
  void add_term(const Bridge& bridge, const Term& term);
  void add_base_terms(const Bridge& bridge, std::span<const SoftContact> contacts,
                      const SoftContact& contact, const Side& side, double weight,
                      std::uint32_t layer);
  void add_bridge(Bridge bridge, const Side& heavy, std::span<const SoftContact> contacts);
  void apply(Bridge& bridge, const SoftContact& contact, double impulse);
  double opening_of(const Bridge& bridge, const SoftContact& contact, bool is_at_start) const;
  void pass_loads(std::span<SoftContact> contacts) const;

  SoftState* soft_ = nullptr;
  std::span<Obstacle> obstacles_;
  /// Each vertex may have two, whose normals point opposite ways.
  std::vector<std::array<Support, 2>> supports_;
  std::vector<Bridge> bridges_;
  std::vector<Term> terms_;
};

}  // namespace carom
