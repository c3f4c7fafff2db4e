#include <shlobj.h>
#include <windows.h>

#include "app/platform/system.hpp"
#include "core/io/platform.hpp"

namespace carom {
namespace {

constexpr DWORD kLongestPath = 32'768;

FilePath known_folder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const bool is_known = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_CREATE, nullptr, &name));
  const std::unique_ptr<wchar_t, void (*)(void*)> owner(name, CoTaskMemFree);
  return is_known ? FilePath(name) : FilePath();
}

}  // namespace

// The C++ library would take \\server\share for a folder on the current drive.
FilePath whole_path(const FilePath& path) {
  std::wstring name(kLongestPath, 0);
  name.resize(
      GetFullPathNameW(path.empty() ? L"." : path.c_str(), kLongestPath, name.data(), nullptr));
  return name;
}

FilePath resolved_path(const FilePath& path) {
  return whole_path(path);
}

FilePath config_folder() {
  const FilePath roaming = known_folder(FOLDERID_RoamingAppData);
  return roaming.empty() ? roaming : roaming / "carom";
}

std::string system_language() {
  std::wstring name(LOCALE_NAME_MAX_LENGTH, 0);
  GetUserDefaultLocaleName(name.data(), LOCALE_NAME_MAX_LENGTH);
  return FilePath(name.substr(0, name.find(L'\0'))).string();
}

FilePath home_folder() {
  return known_folder(FOLDERID_Profile);
}

FilePath program_folder() {
  std::wstring name(kLongestPath, 0);
  name.resize(GetModuleFileNameW(nullptr, name.data(), kLongestPath));
  return FilePath(name).parent_path();
}

}  // namespace carom
