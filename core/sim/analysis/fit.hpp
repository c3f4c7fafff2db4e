#pragma once

#include <exception>

#include "core/scene/parameters.hpp"

namespace carom {

class Sampler;

/// What a formula was measured to be, as points of time and value.
struct FitCurve {
  std::string formula;
  std::vector<Vec2> points;
};

struct FitResult {
  Constants values;
  std::vector<double> errors;  ///< the standard error of each
  double rms = 0;              ///< of the residuals
};

/// Adjusts parameters until a scene's motion fits some data by least squares, a little at a time.
/// The runs for one estimate and its slopes are made side by side.
///
/// It searches by Levenberg and Marquardt's method, twice: over all the data at once, and over a
/// span of time that doubles, which finds a frequency from a poor guess. The better fit is kept.
class Fit {
 public:
  /// Throws InputError.
  Fit(Scene start, const std::vector<FitCurve>& curves, const std::vector<std::string>& parameters);

  /// Does a few milliseconds of it. Returns the share that is done. Throws InputError or RunError.
  double advance();
  /// Once it is done. Throws InputError if the data do not decide every parameter.
  FitResult result() const;

 private:
  struct Datum {
    double time = 0;  ///< since the start
    double value = 0;
    std::size_t formula = 0;
  };
  /// Values of the parameters, with what the runs have given for them.
  struct Estimate {
    std::vector<double> values;
    std::vector<double> residuals;
    std::vector<std::vector<double>> slopes;  ///< of the residuals, by each parameter
    double cost = kInfinity;
  };

  /// A run with some values, which may be begun before it is due.
  struct Attempt {
    std::vector<double> values;
    std::shared_ptr<Sampler> sampler;
    bool is_over = false;
    std::exception_ptr failure;
  };

  void plan_attempts();
  void advance_attempt(Attempt& attempt, std::span<const Datum> data) const;
  double scale_of(std::size_t parameter, double value) const;
  double nudge_of(std::size_t parameter) const;
  /// The residuals of the run that is due, once it is over.
  std::optional<std::vector<double>> run_a_little();
  void take(const std::vector<double>& residuals);
  void reject();
  void propose();
  void end_stage();

  Scene start_;
  Constants guess_;
  std::vector<std::string> formulas_;
  std::vector<Datum> data_;  ///< in order of time
  std::size_t stage_ = 0;
  int trials_ = 0;  ///< in this stage
  double damping_ = 0;
  double nudge_sign_ = 1;
  Estimate trial_;
  Estimate accepted_;
  Estimate best_;                  ///< over all the data
  std::vector<Attempt> attempts_;  ///< the one that is due, and then the rest for its slopes
};

}  // namespace carom
