#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "app/platform/posix/starting.hpp"
#include "core/base/diagnostic.hpp"
#include "core/io/platform.hpp"

namespace carom {

namespace {

constexpr std::array kStoppingSignals{SIGINT, SIGTERM, SIGHUP};

/// Without those that are being ignored, as under nohup.
sigset_t stopping_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : kStoppingSignals)
    if (struct sigaction action{};
        sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&signals, number);
  return signals;
}

/// How a program is to be started.
class Spawn {
 public:
  Spawn() {
    posix_spawn_file_actions_init(&actions_);
    posix_spawnattr_init(&settings_);
  }
  ~Spawn() {
    posix_spawnattr_destroy(&settings_);
    posix_spawn_file_actions_destroy(&actions_);
  }
  Spawn(const Spawn&) = delete;
  Spawn& operator=(const Spawn&) = delete;

  posix_spawn_file_actions_t* actions() { return &actions_; }

  /// With the signals that Carom blocks or ignores as usual again. Returns 0 and sets errno if it
  /// fails.
  pid_t start(std::vector<std::string> arguments) {
    const std::vector<char*> pointers = pointers_to(arguments);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&settings_, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(&settings_, &signals);
    posix_spawnattr_setflags(&settings_,
                             static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF));
    pid_t process = 0;
    errno = posix_spawnp(&process, pointers[0], &actions_, &settings_, pointers.data(), environ);
    return errno == 0 ? process : 0;
  }

 private:
  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t settings_{};
};

}  // namespace

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

Console::Console(int count, const char* const* arguments)
    : arguments_(arguments, arguments + count) {
  std::signal(SIGXFSZ, SIG_IGN);  // a file past its quota must fail to be written, not kill
  // A closed stream's number would go to the next file opened. Standard output stays unwritable.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
}
Console::~Console() = default;
void Console::close_if_unshared() {}
void Console::show_if_unshared(const std::string& /*error*/) const {}

ChildProgram::ChildProgram(std::vector<std::string> arguments, std::string_view remedy) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    throw RunError({}, Problem::System,
                   fmt::format("no pipe can be opened ({})", std::strerror(errno)));
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  Spawn spawn;
  posix_spawn_file_actions_adddup2(spawn.actions(), ends[0], STDIN_FILENO);
  process_ = spawn.start(arguments);
  const int error = errno;
  close(ends[0]);
  if (process_ == 0) {
    close(ends[1]);
    throw RunError({}, Problem::System, cannot_start(arguments[0], error), std::string(remedy));
  }
  input_ = ends[1];
  std::signal(SIGPIPE, SIG_IGN);  // a write to a program that has ended must fail, not kill
}

ChildProgram::~ChildProgram() {
  if (input_ < 0) return;
  kill(static_cast<pid_t>(process_), SIGKILL);
  wait();
}

bool ChildProgram::feed(std::span<const std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = write(input_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    bytes = bytes.subspan(std::max<ssize_t>(count, 0));
  }
  return true;
}

bool ChildProgram::wait() {
  close(std::exchange(input_, -1));
  int status = 1;
  while (waitpid(static_cast<pid_t>(process_), &status, 0) < 0 && errno == EINTR) continue;
  return status == 0;
}

// A blocked signal stays pending, which is all the record of it that is needed.
Interruptions::Interruptions() {
  const sigset_t signals = stopping_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

Interruptions::~Interruptions() {
  const sigset_t signals = stopping_signals();
  if (!any()) pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

bool Interruptions::any() {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(kStoppingSignals,
                             [&](int number) { return sigismember(&pending, number) == 1; });
}

}  // namespace carom
