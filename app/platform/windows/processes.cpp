#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "app/platform/background_program.hpp"
#include "core/base/diagnostic.hpp"
#include "core/io/platform.hpp"

namespace carom {
namespace {

constexpr unsigned kPipeBytes = 1U << 20U;

/// As CommandLineToArgvW reads it back: backslashes are doubled only before a quotation mark.
std::string quoted_argument(const std::string& argument) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : argument) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + "\" ";
}

HANDLE handle_of(int descriptor) {
  return std::bit_cast<HANDLE>(_get_osfhandle(descriptor));
}

/// Its handles are null if it cannot be started.
PROCESS_INFORMATION start_process(const std::vector<std::string>& arguments,
                                  const std::array<HANDLE, 3>& streams, DWORD flags,
                                  const FilePath& folder) {
  std::string words;
  for (const std::string& argument : arguments) words += quoted_argument(argument);
  std::wstring line = FilePath(words).wstring();
  _putenv("NoDefaultCurrentDirectoryInExePath=1");  // a folder of scenes is no place for programs
  for (HANDLE stream : streams)
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = streams[0],
                     .hStdOutput = streams[1],
                     .hStdError = streams[2]};
  PROCESS_INFORMATION process{};
  CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                 flags | (GetConsoleWindow() == nullptr ? CREATE_NO_WINDOW : 0), nullptr,
                 folder.empty() ? nullptr : folder.c_str(), &start, &process);
  return process;
}

HANDLE open_shared(const FilePath& path, DWORD access, DWORD creation) {
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
}

/// Whatever is in it is stopped when it is closed, and a crash shows no box.
HANDLE make_job(std::optional<std::uintmax_t> most_memory_bytes) {
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (most_memory_bytes) {
    limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_JOB_MEMORY;
    limits.JobMemoryLimit = *most_memory_bytes;
  }
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
  return job;
}

}  // namespace

ChildProgram::ChildProgram(std::vector<std::string> arguments, std::string_view remedy) {
  std::array<int, 2> ends{};
  if (_pipe(ends.data(), kPipeBytes, _O_BINARY | _O_NOINHERIT) != 0)
    throw RunError({}, Problem::System,
                   fmt::format("no pipe can be opened ({})", std::strerror(errno)));
  const PROCESS_INFORMATION started = start_process(
      arguments,
      {handle_of(ends[0]), GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)}, 0, {});
  process_ = std::bit_cast<std::intptr_t>(started.hProcess);
  _close(ends[0]);
  if (process_ == 0) {
    _close(ends[1]);
    throw RunError({}, Problem::System, fmt::format("{} cannot be started", arguments[0]),
                   std::string(remedy));
  }
  CloseHandle(started.hThread);
  input_ = ends[1];
}

ChildProgram::~ChildProgram() {
  if (input_ < 0) return;
  TerminateProcess(std::bit_cast<HANDLE>(process_), 1);
  wait();
}

bool ChildProgram::feed(std::span<const std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const int count =
        _write(input_, bytes.data(),
               static_cast<unsigned>(std::min<std::size_t>(bytes.size(), kPipeBytes)));
    if (count <= 0) return false;
    bytes = bytes.subspan(count);
  }
  return true;
}

bool ChildProgram::wait() {
  _close(std::exchange(input_, -1));
  auto* const process = std::bit_cast<HANDLE>(process_);
  DWORD status = 1;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &status);
  CloseHandle(process);
  return status == 0;
}

// Windows looks for a program from the parent's folder, and not from the one it is to run in.
BackgroundProgram::BackgroundProgram(const Launch& launch, const FilePath& log) {
  if (launch.confinement) throw RunError({}, Problem::System, "that needs Linux");
  std::vector<std::string> arguments = launch.arguments;
  const FilePath& folder = launch.folder;
  const std::string name = arguments[0];
  if (FilePath(name).has_parent_path()) arguments[0] = whole_path(folder / name).string();
  HANDLE input = open_shared("NUL", GENERIC_READ, OPEN_EXISTING);
  HANDLE output = open_shared(log, GENERIC_WRITE, CREATE_ALWAYS);
  const PROCESS_INFORMATION started = start_process(
      arguments, {input, output, output}, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, folder);
  CloseHandle(input);
  CloseHandle(output);
  if (started.hProcess == nullptr)
    throw RunError({}, Problem::System, fmt::format("{} cannot be started", name));
  HANDLE job = make_job(launch.most_memory_bytes);
  AssignProcessToJobObject(job, started.hProcess);
  ResumeThread(started.hThread);
  CloseHandle(started.hThread);
  process_ = std::bit_cast<std::intptr_t>(started.hProcess);
  holder_ = std::bit_cast<std::intptr_t>(job);
}

BackgroundProgram::~BackgroundProgram() {
  auto* const process = std::bit_cast<HANDLE>(process_);
  TerminateProcess(process, 1);
  CloseHandle(std::bit_cast<HANDLE>(holder_));
  WaitForSingleObject(process, INFINITE);
  CloseHandle(process);
}

std::optional<std::string> BackgroundProgram::wait_briefly() const {
  constexpr DWORD kMilliseconds = 10;
  constexpr DWORD kFirstException = 0x80000000;
  auto* const process = std::bit_cast<HANDLE>(process_);
  if (WaitForSingleObject(process, kMilliseconds) == WAIT_TIMEOUT) return std::nullopt;
  DWORD status = 1;
  GetExitCodeProcess(process, &status);
  if (status >= kFirstException) return fmt::format("crashed (exception {:#X})", status);
  return status == 0 ? "" : fmt::format("ended with status {}", status);
}

FilePath own_linux_program() {
  return {};
}

}  // namespace carom
