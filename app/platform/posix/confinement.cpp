#include "app/platform/posix/starting.hpp"

#ifdef __linux__

#include <fcntl.h>
#include <grp.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace carom {
namespace {

/// These lie in a range that Debian, Fedora and systemd all leave unused.
constexpr uid_t kFirstAccount = 60'578;
constexpr uid_t kAccounts = 600;
/// Processes and threads together.
constexpr rlim_t kMostTasks = 1024;
constexpr rlim_t kLargestFileBytes = 500'000'000;

std::vector<FilePath> readable_under(const Confinement& confinement) {
  std::vector<FilePath> paths(kSystemFolders.begin(), kSystemFolders.end());
  std::erase_if(paths, [](const FilePath& path) { return !path_exists(path); });
  paths.insert(paths.end(), confinement.readable.begin(), confinement.readable.end());
  paths.push_back(confinement.tools);
  return paths;
}

std::vector<FilePath> writable_under(const Confinement& confinement) {
  std::vector<FilePath> paths = confinement.writable;
  paths.push_back(confinement.home);
  return paths;
}

/// The search path keeps those of our folders that the program can read.
std::vector<std::string> environment_under(const Confinement& confinement) {
  const std::vector<FilePath> readable = readable_under(confinement);
  std::string search;
  for (const FilePath& folder : search_path())
    if (std::ranges::any_of(readable,
                            [&](const FilePath& each) { return lies_within(folder, each); }))
      search += folder.string() + ':';
  return {"PATH=" + search + "/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8",
          "HOME=" + confinement.home.string(), "TMPDIR=" + confinement.home.string()};
}

/// The folder and all within it, without following links.
std::vector<FilePath> tree_of(const FilePath& folder) {
  std::vector<FilePath> paths{folder};
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error))
    paths.push_back(at->path());
  return paths;
}

/// Only a folder that is still root's is handed over, so no program has chosen what is in it.
bool hand_over_folders(const Confinement& confinement, uid_t account) {
  bool is_done = fchown(STDOUT_FILENO, account, account) == 0;
  for (const FilePath& path : tree_of(confinement.tools)) is_done &= chmod(path.c_str(), 0755) == 0;
  for (const FilePath& folder : writable_under(confinement)) {
    if (struct stat status{}; lstat(folder.c_str(), &status) == 0 && status.st_uid == account)
      continue;
    is_done &= chmod(folder.c_str(), 0700) == 0 && chmod(folder.parent_path().c_str(), 0711) == 0;
    for (const FilePath& path : tree_of(folder))
      is_done &= lchown(path.c_str(), account, account) == 0;
  }
  return is_done;
}

bool lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, most);
  return setrlimit(resource, &limit) == 0;
}

bool become_account(uid_t account) {
  return lower_limit(RLIMIT_NPROC, kMostTasks) && setgroups(0, nullptr) == 0 &&
         setgid(account) == 0 && setuid(account) == 0;
}

/// Landlock's rules for files. They only ever allow, so a folder with a secret in it is allowed
/// entry by entry.
class FileRules {
 public:
  static constexpr std::uint64_t kOfFiles =
      LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;
  static constexpr std::uint64_t kReading =
      LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;

  explicit FileRules(const Confinement& confinement, const FilePath& log) {
    // Version 2 added moving between folders, and version 3 truncating, as the next two bits.
    constexpr std::uint64_t kLastOfVersion1 = LANDLOCK_ACCESS_FS_MAKE_SYM;
    constexpr std::uint64_t kTruncating = kLastOfVersion1 << 2U;
    const long version =
        syscall(__NR_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 1) return;
    const std::uint64_t all = (kLastOfVersion1 << std::min(version, 3L)) - 1;
    const landlock_ruleset_attr handled{.handled_access_fs = all};
    is_available_ = true;
    ruleset_ = syscall(__NR_landlock_create_ruleset, &handled, sizeof(handled), 0);
    for (const FilePath& path : readable_under(confinement))
      allow_reading(resolved_path(path), confinement.secrets);
    for (const char* path : {"/proc", "/sys/devices/system/cpu"}) allow(path, kReading);
    for (const FilePath& path : writable_under(confinement)) allow(path, all);
    for (const char* path : {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", log.c_str()})
      allow(path, all & (kOfFiles | kTruncating));
  }

  bool enforce() const {
    return !is_available_ || syscall(__NR_landlock_restrict_self, ruleset_, 0) == 0;
  }

 private:
  void allow(const FilePath& path, std::uint64_t rights) const {
    const landlock_path_beneath_attr rule{.allowed_access = rights,
                                          .parent_fd = open(path.c_str(), O_PATH | O_NOFOLLOW)};
    syscall(__NR_landlock_add_rule, ruleset_, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
  }

  void allow_reading(const FilePath& path, const std::vector<FilePath>& secrets) const {
    if (std::ranges::none_of(secrets,
                             [&](const FilePath& each) { return lies_within(each, path); }))
      return allow(path, std::filesystem::is_directory(std::filesystem::symlink_status(path))
                             ? kReading
                             : kReading & kOfFiles);
    if (std::ranges::count(secrets, path) > 0) return;
    for (const FilePath& entry : list_folder(path).entries) allow_reading(entry, secrets);
  }

  bool is_available_ = false;
  long ruleset_ = -1;  ///< closed by exec
};

/// io_uring could open one too. A kernel that has no filters cannot be asked.
bool forbid_sockets() {
  if (prctl(PR_GET_SECCOMP) < 0) return true;
  const std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                seccomp_release);
  return filter &&
         seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 0) == 0 &&
         seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_uring_setup), 0) == 0 &&
         seccomp_load(filter.get()) == 0;
}

/// Later mounts cover earlier ones. Nothing writable is left in memory, where it would go
/// uncounted.
std::vector<std::string> bubblewrap_command(const Launch& launch, const Confinement& confinement) {
  std::vector<std::string> words{"bwrap", "--unshare-all", "--die-with-parent", "--proc", "/proc",
                                 "--dev", "/dev"};
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  add({"--bind", confinement.home, "/tmp", "--bind", confinement.home, "/dev/shm", "--remount-ro",
       "/dev"});
  const std::vector<FilePath> readable = readable_under(confinement);
  for (const FilePath& path : readable)
    if (std::filesystem::is_symlink(path))
      add({"--symlink", std::filesystem::read_symlink(path), path});
    else
      add({"--ro-bind", path, path});
  for (const FilePath& secret : confinement.secrets) {
    if (access(secret.c_str(), F_OK) != 0 ||
        std::ranges::none_of(readable,
                             [&](const FilePath& each) { return lies_within(secret, each); }))
      continue;
    if (is_folder(secret))
      add({"--tmpfs", secret, "--remount-ro", secret});
    else
      add({"--ro-bind", "/dev/null", secret});
  }
  for (const FilePath& path : writable_under(confinement)) add({"--bind", path, path});
  add({"--remount-ro", "/", "--chdir", launch.folder, "--"});
  words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
  return words;
}

}  // namespace

std::string become_confined(const Launch& launch, const Confinement& confinement,
                            const FilePath& log) {
  const auto failure = [](std::string_view what) {
    return fmt::format("{} ({})", what, std::strerror(errno));
  };
  const bool uses_bubblewrap = confinement.method == Confinement::Method::Bubblewrap;
  if (!uses_bubblewrap && geteuid() != 0) return "only root can use another account";
  const std::optional<FileRules> rules =
      uses_bubblewrap ? std::nullopt : std::optional(FileRules(confinement, log));
  if (const uid_t account = kFirstAccount + static_cast<uid_t>(confinement.account % kAccounts);
      geteuid() == 0 && !(hand_over_folders(confinement, account) && become_account(account)))
    return failure("no other account can be used");
  if (!lower_limit(RLIMIT_CORE, 0) || !lower_limit(RLIMIT_FSIZE, kLargestFileBytes))
    return failure("no limits can be set");
  for (const FilePath& path : confinement.readable)
    if (access(path.c_str(), R_OK) != 0)
      return failure(path.string() + " is closed to other accounts");
  const std::string& program = launch.arguments[0];
  if (FilePath(program).has_parent_path() && access(program.c_str(), X_OK) != 0)
    return cannot_start(program, errno);

  std::vector<std::string> environment = environment_under(confinement);
  std::vector<char*> variables = pointers_to(environment);
  std::vector<std::string> words =
      uses_bubblewrap ? bubblewrap_command(launch, confinement) : launch.arguments;
  if (rules) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !rules->enforce() || !forbid_sockets())
      return failure("the kernel refuses to confine it");
    environ = variables.data();  // so that the program is looked for on its own search path
  }
  execvpe(words[0].c_str(), pointers_to(words).data(), variables.data());
  return cannot_start(words[0], errno);
}

}  // namespace carom

#else

std::string carom::become_confined(const Launch& /*launch*/, const Confinement& /*confinement*/,
                                   const FilePath& /*log*/) {
  return "that needs Linux";
}

#endif
