#pragma once

#include <functional>
#include <string>
#include <vector>

namespace carom {

/// One line of the table: a way to do a workload, which gives a figure each time that it is run.
struct Entrant {
  std::string name;
  /// May fill in a remark on the result's quality.
  std::function<double(std::string& remark)> measure;
};

struct Contest {
  std::string name;
  std::string unit;
  std::function<std::vector<Entrant>()> entrants;
};

std::vector<Contest> solver_contests();
std::vector<Contest> mechanics_contests();
std::vector<Contest> soft_contests();
std::vector<Contest> window_contests();

}  // namespace carom
