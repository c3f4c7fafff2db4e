#pragma once

// What a scene and its graphs show, in words and tables, for someone who cannot see them.

#include "core/lesson/language.hpp"
#include "core/sim/frame.hpp"
#include "core/view/chart.hpp"

namespace carom {

struct Readout {
  std::string label;
  std::string value;  ///< with its unit
  std::string_view help;
};

/// Its first row is the headings.
using TextTable = std::vector<std::vector<std::string>>;

/// Of the measures.
std::vector<Readout> readouts_of(const Frame& frame, const Language& language);
/// Where the energy is.
std::vector<Readout> ledger_of(const Frame& frame, const Language& language);
/// Where a run has stopped, and what was measured.
std::string result_of(const Frame& frame, const Language& language);

/// What the scene holds.
std::string summary_of(const Scene& scene, const Language& language);
/// The place and speed of its first objects.
TextTable table_of(const Scene& scene, const Language& language);

/// With Carom's own words in it translated, and its numbers to be written the language's way.
Chart translated(Chart chart, const Language& language);
/// What is plotted, and the ends and extremes of each curve.
std::string summary_of(const Chart& chart, const Language& language);
/// Some rows, spread evenly.
TextTable table_of(const Chart& chart, const Language& language);

}  // namespace carom
