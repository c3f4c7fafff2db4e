#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <bit>
#include <cstring>
#include <utility>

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

/// Returns null if it cannot be started.
HANDLE start_process(const std::vector<std::string>& arguments, HANDLE input) {
  std::string words;
  for (const std::string& argument : arguments) words += quoted_argument(argument);
  std::wstring line = FilePath(words).wstring();
  _putenv("NoDefaultCurrentDirectoryInExePath=1");  // a folder of scenes is no place for programs
  SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = input,
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION process{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                     GetConsoleWindow() == nullptr ? CREATE_NO_WINDOW : 0, nullptr, nullptr, &start,
                     &process) != 0)
    CloseHandle(process.hThread);
  return process.hProcess;
}

}  // namespace

ChildProgram::ChildProgram(std::vector<std::string> arguments, std::string_view remedy) {
  std::array<int, 2> ends{};
  if (_pipe(ends.data(), kPipeBytes, _O_BINARY | _O_NOINHERIT) != 0)
    throw RunError({}, Problem::System,
                   fmt::format("no pipe can be opened ({})", std::strerror(errno)));
  process_ = std::bit_cast<std::intptr_t>(start_process(arguments, handle_of(ends[0])));
  _close(ends[0]);
  if (process_ == 0) {
    _close(ends[1]);
    throw RunError({}, Problem::System, fmt::format("{} cannot be started", arguments[0]),
                   std::string(remedy));
  }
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

}  // namespace carom
