// Each program gets a supervisor: a fork of Carom that starts it, adopts its orphans, watches its
// memory, and stops them all when the program or Carom ends. The C libraries of Linux and macOS
// keep malloc usable in a fork of a process that has threads.

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <charconv>
#include <csignal>
#include <cstdio>
#include <map>

#include "app/platform/posix/starting.hpp"
#include "core/base/diagnostic.hpp"

namespace carom {
namespace {

constexpr int kMillisecondsPerLook = 2;
constexpr int kLooksPerCensus = 10;
constexpr std::size_t kMostProcesses = 256;
/// A shell, and bubblewrap, add this to the number of the signal that ended their child.
constexpr int kSignalStatus = 128;

struct Process {
  pid_t number = 0;
  bool is_zombie = false;
  std::uintmax_t resident_bytes = 0;
};

/// Up to its end, or to an error.
std::string read_all(int descriptor) {
  std::string text;
  std::array<char, 1024> block{};
  for (ssize_t count = 0; (count = read(descriptor, block.data(), block.size())) > 0;)
    text.append(block.data(), count);
  return text;
}

void write_all(int descriptor, std::string_view text) {
  for (ssize_t count = 0; !text.empty() && count >= 0;
       text.remove_prefix(std::max<ssize_t>(count, 0)))
    count = write(descriptor, text.data(), text.size());
}

/// Those of a folder's entries whose names are numbers.
std::vector<int> numbers_in(const FilePath& folder) {
  std::vector<int> numbers;
  for (const FilePath& entry : list_folder(folder).entries) {
    const std::string name = entry.filename().string();
    if (int number = 0;
        std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc())
      numbers.push_back(number);
  }
  return numbers;
}

/// Of this process. There are none to be found without Linux's /proc.
std::vector<Process> descendants() {
  // Counted from the state, which follows the name; see proc_pid_stat(5).
  constexpr int kParentField = 1;
  constexpr int kResidentPagesField = 21;
  std::multimap<pid_t, Process> by_parent;
  for (const pid_t number : numbers_in("/proc")) {
    const int file = open(fmt::format("/proc/{}/stat", number).c_str(), O_RDONLY);
    const std::string line = read_all(file);
    close(file);
    const std::size_t name_end = line.rfind(") ");
    if (name_end == std::string::npos) continue;
    const auto field = [&](int index) {
      std::size_t at = name_end + 2;
      for (int i = 0; i < index; ++i) at = line.find(' ', at) + 1;
      return std::strtoull(&line[at], nullptr, 10);
    };
    by_parent.emplace(field(kParentField),
                      Process{number, line[name_end + 2] == 'Z',
                              field(kResidentPagesField) * sysconf(_SC_PAGESIZE)});
  }
  std::vector<Process> found{{getpid()}};
  for (std::size_t i = 0; i < found.size(); ++i)
    while (const auto child = by_parent.extract(found[i].number)) found.push_back(child.mapped());
  found.erase(found.begin());
  return found;
}

/// The dead are reaped last, so that none frees a place in which the living could multiply.
void stop_descendants(pid_t program) {
  for (pid_t reaped = 0; reaped >= 0;) {
    kill(-program, SIGKILL);
    const std::vector<Process> left = descendants();
    for (const Process& each : left) kill(each.number, SIGKILL);
    if (!std::ranges::all_of(left, &Process::is_zombie)) continue;
    do reaped = waitpid(-1, nullptr, WNOHANG);
    while (reaped > 0);
  }
}

/// Empty while they are within their limits.
std::string excess_of_descendants(std::uintmax_t most_memory_bytes) {
  const std::vector<Process> all = descendants();
  std::uintmax_t bytes = 0;
  for (const Process& each : all) bytes += each.resident_bytes;
  if (bytes > most_memory_bytes)
    return fmt::format("was stopped at the memory limit of {} MB", most_memory_bytes / 1'000'000);
  return all.size() > kMostProcesses
             ? fmt::format("was stopped at the limit of {} processes", kMostProcesses)
             : "";
}

std::string ending_of(int status, const Launch& launch) {
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  const bool is_relayed = launch.confinement && code > kSignalStatus && code < kSignalStatus + NSIG;
  if (WIFSIGNALED(status) || is_relayed)
    return fmt::format("crashed ({})",
                       strsignal(is_relayed ? code - kSignalStatus : WTERMSIG(status)));
  return code == 0 ? "" : fmt::format("ended with status {}", code);
}

/// Returns how it ended, or nothing of use once Carom has closed its end of the socket.
std::string wait_for_ending(pid_t program, const Launch& launch, int socket) {
  pollfd carom{.fd = socket, .events = POLLIN, .revents = 0};
  for (int look = 1; poll(&carom, 1, kMillisecondsPerLook) <= 0; ++look) {
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
      if (ended == program) return ending_of(status, launch);
    if (launch.most_memory_bytes && look % kLooksPerCensus == 0)
      if (std::string excess = excess_of_descendants(*launch.most_memory_bytes); !excess.empty())
        return excess;
  }
  return {};
}

/// Returns, with the reason, only if it cannot.
std::string become_program(const Launch& launch, const FilePath& log) {
  setsid();
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDOUT_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  for (const int ignored : {SIGPIPE, SIGXFSZ}) std::signal(ignored, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  std::vector<std::string> arguments = launch.arguments;
  if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0) {
    if (launch.confinement) return become_confined(launch, *launch.confinement, log);
    execvp(arguments[0].c_str(), pointers_to(arguments).data());
  }
  return cannot_start(arguments[0], errno);
}

/// Why the program cannot start goes into `failure`, which is closed once it has.
[[noreturn]] void become_supervisor(const Launch& launch, const FilePath& log, int socket,
                                    int failure) noexcept {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  setsid();
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
  for (const int descriptor : numbers_in("/dev/fd"))
    if (descriptor == socket || descriptor == failure)
      fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    else if (descriptor > STDERR_FILENO)
      close(descriptor);
  const pid_t program = fork();
  if (program <= 0) {
    write_all(failure, program == 0 ? become_program(launch, log)
                                    : cannot_start(launch.arguments[0], errno));
    _exit(EXIT_FAILURE);
  }
  close(failure);
  const std::string ending = wait_for_ending(program, launch, socket);
  stop_descendants(program);
  write_all(socket, ending + '\n');
  _exit(EXIT_SUCCESS);
}

void dismiss_supervisor(pid_t supervisor, int socket) {
  shutdown(socket, SHUT_WR);
  while (supervisor > 0 && waitpid(supervisor, nullptr, 0) < 0 && errno == EINTR) continue;
  close(socket);
}

}  // namespace

BackgroundProgram::BackgroundProgram(const Launch& launch, const FilePath& log) {
  std::array sockets{-1, -1};
  std::array failure{-1, -1};
  const pid_t supervisor =
      socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) == 0 && pipe(failure.data()) == 0 ? fork()
                                                                                            : -1;
  if (supervisor == 0) become_supervisor(launch, log, sockets[1], failure[1]);
  std::string reason = supervisor < 0 ? cannot_start(launch.arguments[0], errno) : "";
  close(sockets[1]);
  close(failure[1]);
  reason += read_all(failure[0]);
  close(failure[0]);
  if (!reason.empty()) {
    dismiss_supervisor(supervisor, sockets[0]);
    throw RunError({}, Problem::System, reason);
  }
  process_ = supervisor;
  holder_ = sockets[0];
}

BackgroundProgram::~BackgroundProgram() {
  dismiss_supervisor(static_cast<pid_t>(process_), static_cast<int>(holder_));
}

std::optional<std::string> BackgroundProgram::wait_briefly() const {
  constexpr int kMilliseconds = 10;
  pollfd supervisor{.fd = static_cast<int>(holder_), .events = POLLIN, .revents = 0};
  if (poll(&supervisor, 1, kMilliseconds) <= 0) return std::nullopt;
  const std::string line = read_all(supervisor.fd);
  return line.empty() ? "stopped the process that watched it" : line.substr(0, line.size() - 1);
}

}  // namespace carom
