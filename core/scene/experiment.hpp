#pragma once

// What a scene asks, and how it shows the answers.

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "core/base/interval.hpp"
#include "core/base/vec.hpp"
#include "core/reflect/values.hpp"

namespace carom {

struct Parameter {
  std::string name = "a";
  double value = 1;
  std::optional<Interval> range;
  std::string unit;
  std::string label;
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
  UnknownFields unknown;
};

struct CurveGraph : GraphBase {
  FormulaText x{"t"};
  SharedList<GraphCurve> curves{GraphCurve()};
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

using Graph = std::variant<CurveGraph, HistogramGraph, SweepGraph>;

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

using Instrument = std::variant<Ruler, Protractor>;

inline std::vector<Vec3> points_of(const Instrument& instrument) {
  return std::visit(
      [](const auto& kind) { return std::vector(kind.points.begin(), kind.points.end()); },
      instrument);
}

struct Question {
  std::string text;
  std::string answer;
  UnknownFields unknown;
};

struct Lesson {
  std::string topic;
  std::string text;
  SharedList<Question> questions;
  std::optional<double> duration;
  UnknownFields unknown;
};

}  // namespace carom
