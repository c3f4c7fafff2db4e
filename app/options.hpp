#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/export/recording.hpp"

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
  Fit,
  Share,
  Quiz,
  Assign,
  Grade
};

/// For a student's program, in MB.
inline constexpr unsigned kUsualMemoryLimit = 2000;

/// The command line, with values still as text.
struct Options {
  Verb verb = Verb::Workbench;
  std::vector<std::string> scenes;
  std::vector<std::string> sets;
  std::vector<std::string> withs;
  std::vector<std::string> overs;
  std::vector<std::string> ys;
  std::vector<std::string> varied;
  std::string data;  ///< the file that `fit` reads
  std::string x = "t";
  std::string theory;
  std::string log;
  std::vector<std::string> keys;
  std::vector<std::string> outs;
  std::vector<std::string> tables;
  std::vector<std::string> trajectories;
  std::string tolerance;
  std::string command;  ///< that `grade` runs
  std::string build;
  std::string submissions;
  std::string roster;
  std::string column;  ///< of a roster's marks, or of data's times
  std::string reports;
  std::string keep;
  std::vector<std::string> allowed;      ///< that confined programs may read
  std::optional<unsigned> memory_limit;  ///< MB
  std::optional<double> out_of;
  std::optional<std::int64_t> seed;
  std::optional<double> time_limit;
  std::string duration;  ///< that `compare` asks for
  double frames_per_second = kUsualFrameRate;
  std::string time = "0";
  std::string every;
  bool orientation = false;
  std::string from;
  std::string student;
  std::size_t variants = 0;
  std::string size = "1280x720";
  std::optional<double> scale;
  int threads = 0;  ///< as many as there are cores
  bool confined = false;
  bool unconfined = false;
  bool ui = false;
  bool fit = false;
  bool markdown = false;
};

/// The options; or, after printing help, the version or a complaint, the exit status.
std::variant<Options, int> parse_options(const std::vector<std::string>& arguments);

}  // namespace carom
