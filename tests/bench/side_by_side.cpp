#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "tests/bench/table.hpp"

// Prints a table of every workload whose name begins with an argument, or of all. A workload's
// entrants take turns, and each gets the median of its runs: CAROM_RUNS of them, or five.

namespace carom {

namespace {

void hold(const Contest& contest, std::size_t runs) {
  const std::vector<Entrant> entrants = contest.entrants();
  std::vector<std::vector<double>> figures(entrants.size());
  std::vector<std::string> remarks(entrants.size());
  for (std::size_t run = 0; run < runs; ++run)
    for (std::size_t i = 0; i < entrants.size(); ++i)
      figures[i].push_back(entrants[i].measure(remarks[i]));
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    std::ranges::sort(figures[i]);
    const double median = figures[i][runs / 2];
    fmt::print("| {} | {} | {:.{}g} {} | {} |\n", i == 0 ? contest.name : "", entrants[i].name,
               median, median < 1000 ? 3 : 4, contest.unit, remarks[i]);
  }
  std::fflush(stdout);
}

}  // namespace

}  // namespace carom

int main(int count, char** arguments) {
  const std::vector<std::string> wanted(arguments + 1, arguments + count);
  const char* runs = std::getenv("CAROM_RUNS");
  fmt::print("| Workload | Entrant | Median | Quality |\n|---|---|---|---|\n");
  for (const std::vector<carom::Contest>& group :
       {carom::solver_contests(), carom::mechanics_contests(), carom::soft_contests(),
        carom::window_contests()})
    for (const carom::Contest& contest : group)
      if (wanted.empty() || std::ranges::any_of(wanted, [&](const std::string& name) {
            return contest.name.starts_with(name);
          }))
        carom::hold(contest, std::max(1, runs != nullptr ? std::atoi(runs) : 5));
}
