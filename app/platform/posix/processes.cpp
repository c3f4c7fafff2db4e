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

#include "core/base/diagnostic.hpp"
#include "core/io/platform.hpp"

extern "C" char** environ;  // NOLINT: POSIX leaves it to be declared

namespace carom {

namespace {

sigset_t stopping_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

Console::Console(int count, const char* const* arguments)
    : arguments_(arguments, arguments + count) {}
Console::~Console() = default;
void Console::close_if_unshared() {}
void Console::show_if_unshared(const std::string& /*error*/) const {}

ChildProgram::ChildProgram(std::vector<std::string> arguments, std::string_view remedy) {
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(),
                         [](std::string& each) { return each.data(); });
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    throw RunError({}, Problem::System,
                   fmt::format("no pipe can be opened ({})", std::strerror(errno)));
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawnattr_t settings;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_init(&settings);
  posix_spawnattr_setsigmask(&settings, &none);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGMASK);
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, pointers[0], &actions, &settings, pointers.data(), environ);
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    close(ends[1]);
    throw RunError({}, Problem::System,
                   fmt::format("{} cannot be started ({})", arguments[0], std::strerror(error)),
                   fmt::format("{}", remedy));
  }
  process_ = process;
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
  std::signal(SIGXFSZ, SIG_IGN);  // a file past its quota must fail to be written, not kill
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
  return sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1;
}

}  // namespace carom
