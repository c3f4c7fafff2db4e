#include "app/grading/supervision.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include "app/progress.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

/// Of each end of what was printed.
constexpr std::streamsize kBytesShown = 1500;
constexpr std::size_t kLongestLineShown = 300;

std::uintmax_t bytes_in(const FilePath& folder) {
  std::uintmax_t sum = 0;
  for (const FilePath& entry : list_folder(folder).entries)
    if (is_plain_file(entry)) sum += stamp_of(entry).size;
  return sum;
}

/// Each line is made safe for a terminal, and indented.
std::string shown_lines(std::ifstream& file, std::streamsize count) {
  std::string bytes(count, ' ');
  bytes.resize(file.read(bytes.data(), count).gcount());
  std::erase(bytes, '\r');
  std::ranges::replace(bytes, '\t', ' ');
  std::istringstream lines(bytes);
  std::string text;
  for (std::string line; std::getline(lines, line);)
    text += "    " + printable(line, kLongestLineShown) + "\n";
  return text;
}

std::string ends_of_log(const FilePath& log) {
  if (!is_plain_file(log)) return {};
  std::ifstream file(log, std::ios::binary);
  if (stamp_of(log).size <= 2 * kBytesShown) return shown_lines(file, 2 * kBytesShown);
  const std::string head = shown_lines(file, kBytesShown);
  file.seekg(-kBytesShown, std::ios::end);
  return head + "    …\n" + shown_lines(file, kBytesShown);
}

std::string watch(const BackgroundProgram& program, const FilePath& log, const FilePath& outputs,
                  double time_limit) {
  const double deadline = steady_seconds() + time_limit;
  while (!Interruptions::any()) {
    const std::optional<std::string> ending = program.wait_briefly();
    if (stamp_of(log).size + bytes_in(outputs) > kMostOutputBytes)
      return fmt::format("wrote more than the limit of {} MB", kMostOutputBytes / 1'000'000);
    if (ending) return *ending;
    if (steady_seconds() > deadline)
      return fmt::format("was stopped at the time limit of {} s", time_limit);
  }
  return {};
}

}  // namespace

CommandWords split_command(const std::string& command) {
  CommandWords words;
  char quote = 0;
  bool is_in_word = false;
  for (const char letter : command) {
    const bool is_space = quote == 0 && (letter == ' ' || letter == '\t' || letter == '\n');
    if (!std::exchange(is_in_word, !is_space) && !is_space) words.emplace_back();
    if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote)
      quote = quote == 0 ? letter : '\0';
    else if (!is_space)
      words.back() += letter;
  }
  if (quote != 0) throw InputError({}, Problem::Syntax, "a quotation mark is not closed");
  if (words.empty()) throw InputError({}, Problem::Syntax, "there is no command");
  return words;
}

std::string first_complaint(const ProgramRun& run) {
  return run.printed.empty() ? run.failure
                             : std::string(trimmed(run.printed.substr(0, run.printed.find('\n'))));
}

ProgramRun supervise(const Launch& launch, const FilePath& outputs, double time_limit) {
  const ScratchFolder for_log;
  const FilePath log = for_log.path() / "printed.txt";
  const double began = steady_seconds();
  ProgramRun run;
  try {
    const std::string ending = watch(BackgroundProgram(launch, log), log, outputs, time_limit);
    run.failure = ending.empty() ? "" : "the program " + ending;
  } catch (const RunError& error) {
    run.failure = printable(error.what(), kLongestLineShown);
    if (const FilePath program = launch.arguments[0];
        !program.has_parent_path() && is_plain_file(launch.folder / program))
      run.failure += "; write ./ before its name";
  }
  stop_if_interrupted();
  run.seconds = steady_seconds() - began;
  run.printed = ends_of_log(log);
  return run;
}

}  // namespace carom
