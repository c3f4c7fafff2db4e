#pragma once

#include "core/check/mistakes/model.hpp"

namespace carom {

/// Episodes of one kind, parted into those that the right rules reproduce and those they do not.
class Evidence {
 public:
  Evidence(Episode::Kind kind, std::vector<Episode> episodes, const Submission& submission);

  bool is_mostly_wrong() const { return wrong_count_ > right_count_; }
  /// The name of the model that best reproduces the wrong episodes without spoiling the right ones;
  /// empty if none does.
  std::string best_of(const std::vector<Model>& models) const;

 private:
  struct Case {
    Episode episode;
    double slack = 0;  ///< how far a right program may be off, in metres
    double miss = 0;   ///< of the right rules
  };

  /// How well a model does with one value. Greater is better.
  struct Score {
    std::size_t reproduced = 0;
    double residual = 0;  ///< the mean share of their misses that is left
  };

  std::optional<double> fitted_value(const Model& model) const;
  std::vector<double> values_to_try(const Model& model) const;
  std::optional<Score> score_of(const Model& model, double value) const;

  std::vector<Case> wrong_;
  std::vector<Case> right_;
  std::size_t wrong_count_ = 0;  ///< with those that were not kept
  std::size_t right_count_ = 0;
};

}  // namespace carom
