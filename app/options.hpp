#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace carom {

enum class Verb : unsigned char {
  Workbench,
  Run,
  Render,
  Check,
  Compare,
  Schema,
  Kit,
  Sweep,
  Plot,
  Share
};

/// The command line, with values still as text.
struct Options {
  Verb verb = Verb::Workbench;
  std::vector<std::string> scenes;
  std::vector<std::string> sets;
  std::vector<std::string> withs;
  std::vector<std::string> overs;
  std::vector<std::string> ys;
  std::string x = "t";
  std::string theory;
  std::string log;
  std::vector<std::string> keys;
  std::vector<std::string> outs;
  std::vector<std::string> tables;
  std::vector<std::string> trajectories;
  std::string tolerance;
  std::string duration;  ///< that `compare` asks for
  double frames_per_second = 25;
  std::string time = "0";
  std::string every;
  std::string from;
  std::string size = "1280x720";
  std::optional<double> scale;
  int threads = 0;  ///< as many as there are cores
  bool ui = false;
  bool fit = false;
  bool markdown = false;
};

/// The options; or, after printing help, the version or a complaint, the exit status.
std::variant<Options, int> parse_options(const std::vector<std::string>& arguments);

}  // namespace carom
