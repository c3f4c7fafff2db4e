#pragma once

// What a scene asks, and how it shows the answers.

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "core/base/interval.hpp"
#include "core/base/math.hpp"
#include "core/base/vec.hpp"
#include "core/reflect/values.hpp"

namespace carom {

struct Parameter {
  std::string name = "a";
  double value = 1;
  std::optional<Interval> range;
  std::string unit;
  std::string label;
  bool draw = false;
  std::optional<double> step;
  UnknownFields unknown;
};

enum class Take : std::uint8_t { Now, Max, Min, Mean, First, Period };

struct Measure {
  std::string name = "measure";
  FormulaText formula{"t"};
  std::string unit;
  std::string label;
  Take take = Take::Now;
  FormulaText when{""};
  double from = 0;
  UnknownFields unknown;
};

struct GraphBase {
  std::string title;
  std::string x_label;
  std::string y_label;
  FormulaText theory{""};
  bool log_x = false;
  bool log_y = false;
  bool fit = false;
  SharedList<Vec2> data;
  UnknownFields unknown;
};

struct GraphCurve {
  FormulaText y{"kinetic"};
  std::string label;
  bool points = false;
  UnknownFields unknown;
};

struct CurveGraph : GraphBase {
  FormulaText x{"t"};
  SharedList<GraphCurve> curves{GraphCurve()};
  bool relative = false;
};

struct BarGraph : GraphBase {
  SharedList<GraphCurve> curves{{{"kinetic"}, "Kinetic"},
                                {{"potential"}, "Potential"},
                                {{"elastic"}, "Elastic"},
                                {{"dissipated"}, "Dissipated"}};
};

struct HistogramGraph : GraphBase {
  FormulaText x{"speed"};
  std::string group;
  int bins = 30;
};

struct SweepGraph : GraphBase {
  std::string parameter;
  std::string second;
  std::string measure;
  int runs = 21;
  double seconds = 5;
};

/// One that samples a formula along runs of its own.
struct SampledGraph : GraphBase {
  FormulaText y{"kinetic"};
  double from = 0;
  double seconds = 60;
};

/// One whose samples are taken at even intervals, or whenever a formula rises through 0.
struct StrobedGraph : SampledGraph {
  FormulaText every{"1"};
  FormulaText when{""};
};

struct SectionGraph : StrobedGraph {
  FormulaText x{"potential"};
};

struct BifurcationGraph : StrobedGraph {
  std::string parameter;
  int runs = 100;
};

struct SpectrumGraph : SampledGraph {
  double top = 5;
};

using Graph = std::variant<CurveGraph, HistogramGraph, SweepGraph, BarGraph, SectionGraph,
                           BifurcationGraph, SpectrumGraph>;

/// Calls visit(formula, pointer within the graph) for each of its formulas of the whole scene.
template <class AnyGraph, class Visit>
void for_each_formula(AnyGraph& graph, const Visit& visit) {
  std::visit(
      [&]<class Kind>(Kind& kind) {
        if constexpr (
            requires { kind.x; } && !requires { kind.bins; })
          visit(kind.x, "/x");
        if constexpr (requires { kind.y; }) visit(kind.y, "/y");
        if constexpr (requires { kind.when; }) {
          visit(kind.every, "/every");
          if (!kind.when.text.empty()) visit(kind.when, "/when");
        }
        if constexpr (requires { kind.curves; }) {
          for (std::size_t i = 0; i < kind.curves.size(); ++i) {
            const std::string pointer = "/curves/" + std::to_string(i) + "/y";
            if constexpr (std::is_const_v<Kind>)
              visit(kind.curves[i].y, pointer);
            else
              visit(kind.curves.edit()[i].y, pointer);
          }
        }
      },
      graph);
}

/// Calls visit(name, pointer within the graph) for each parameter that it goes through.
template <class AnyGraph, class Visit>
void for_each_swept(AnyGraph& graph, const Visit& visit) {
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.parameter; }) visit(kind.parameter, "/parameter");
        if constexpr (requires { kind.second; }) visit(kind.second, "/second");
      },
      graph);
}

inline const GraphBase& base_of(const Graph& graph) {
  return std::visit([](const GraphBase& base) -> const GraphBase& { return base; }, graph);
}
inline GraphBase& base_of(Graph& graph) {
  return std::visit([](GraphBase& base) -> GraphBase& { return base; }, graph);
}

struct Ruler {
  std::array<Vec3, 2> points{Vec3(-0.5, 0, 0), Vec3(0.5, 0, 0)};
  UnknownFields unknown;
};

struct Protractor {
  std::array<Vec3, 3> points{Vec3(0.5, 0, 0), Vec3(0), Vec3(0.3, 0.4, 0)};
  UnknownFields unknown;
};

/// In metres.
inline double reading_of(const Ruler& ruler) {
  return distance(ruler.points[0], ruler.points[1]);
}

/// In degrees.
inline double reading_of(const Protractor& protractor) {
  const Vec3 first = protractor.points[0] - protractor.points[1];
  const Vec3 second = protractor.points[2] - protractor.points[1];
  return math::atan2(length(cross(first, second)), dot(first, second)) / kDegree;
}

using Instrument = std::variant<Ruler, Protractor>;

inline std::vector<Vec3> points_of(const Instrument& instrument) {
  return std::visit(
      [](const auto& kind) { return std::vector(kind.points.begin(), kind.points.end()); },
      instrument);
}

}  // namespace carom
