#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <atomic>

#include "core/io/platform.hpp"

// This needs windows.h before it.
#include <shellapi.h>

namespace carom {
namespace {

/// Windows calls the handler on a thread of its own, with nothing of ours.
std::atomic<bool>& interruption_flag() {
  static std::atomic<bool> flag = false;
  return flag;
}

BOOL WINAPI note_interruption(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  if (is_key) interruption_flag() = true;
  return is_key ? TRUE : FALSE;
}

bool is_alone_in_console() {
  std::array<DWORD, 2> processes{};
  return GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

}  // namespace

// The arguments of main are in a code page, which loses most scripts.
Console::Console(int count, const char* const* /*arguments*/)
    : is_unshared_(is_alone_in_console() && is_terminal(stderr) && GetConsoleWindow() != nullptr),
      old_encoding_(GetConsoleOutputCP()) {
  const std::unique_ptr<wchar_t*, HLOCAL (*)(HLOCAL)> words(
      CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  for (const wchar_t* word : std::span(words.get(), count))
    arguments_.push_back(FilePath(word).string());
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
}

Console::~Console() {
  std::fflush(stdout);
  SetConsoleOutputCP(old_encoding_);
}

void Console::close_if_unshared() {
  if (is_alone_in_console()) FreeConsole();
}

void Console::show_if_unshared(const std::string& error) const {
  if (is_unshared_) MessageBoxW(nullptr, FilePath(error).c_str(), L"Carom", MB_ICONERROR);
}

bool is_terminal(std::FILE* stream) {
  return _isatty(_fileno(stream)) != 0;
}

Interruptions::Interruptions() {
  SetConsoleCtrlHandler(note_interruption, TRUE);
}

Interruptions::~Interruptions() {
  SetConsoleCtrlHandler(note_interruption, FALSE);
}

bool Interruptions::any() {
  return interruption_flag();
}

}  // namespace carom
