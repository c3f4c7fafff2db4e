#pragma once

#include "core/check/submission.hpp"

namespace carom {

/// A stretch of a trajectory in which one rule is at work on as few objects as can be.
struct Episode {
  enum class Kind : std::uint8_t { Flight, Wall, Pair, Platform };

  Scene from;             ///< with those objects alone, as the trajectory has them
  std::size_t first = 0;  ///< the sample that it starts at
  int intervals = 1;
  double seconds = 0;
  std::vector<KinematicState> found;  ///< at its end, for each object
};

/// Whether its objects can be looked at a few at a time.
bool can_take_apart(const Scene& scene);

/// Cuts episodes out of a trajectory, by where it puts the objects and not by the reference.
class EpisodeFinder {
 public:
  /// Looks at the samples round `sample`, and at the object in `slot` before the others.
  EpisodeFinder(const Scene& scene, const Submission& submission, std::size_t sample,
                std::size_t slot);

  /// Those nearest that sample first.
  std::vector<Episode> find(Episode::Kind kind, std::size_t most) const;

 private:
  /// What an object is near during one interval.
  struct Neighbours {
    static constexpr std::size_t kNobody = ~std::size_t{0};
    static constexpr std::size_t kSeveral = kNobody - 1;

    bool has_wall = false;
    bool has_platform = false;
    std::size_t other = kNobody;  ///< a slot

    bool is_empty() const { return !has_wall && !has_platform && other == kNobody; }
    void include(const Neighbours& more);
  };

  /// Some objects, from one sample to a later one.
  struct Stretch {
    std::vector<std::size_t> slots;
    std::size_t first = 0;
    std::size_t last = 0;
  };

  Neighbours neighbours_of(std::size_t slot, std::size_t first, std::size_t last) const;
  Neighbours neighbours_in(std::size_t slot, std::size_t interval) const;
  bool has_passed_through(std::size_t slot, std::size_t sample) const;
  std::size_t end_of_stretch(std::size_t slot, std::size_t first) const;
  std::optional<Episode::Kind> kind_of(Stretch& stretch) const;
  void add_stretches(std::size_t slot);
  Episode episode_of(const Stretch& stretch) const;

  const Scene& scene_;
  const Submission& submission_;
  std::size_t centre_;
  std::size_t first_;
  std::size_t last_;
  std::vector<double> radii_;                      ///< by slot
  std::vector<double> frequencies_;                ///< by object
  std::array<std::vector<Stretch>, 4> stretches_;  ///< by kind
};

}  // namespace carom
