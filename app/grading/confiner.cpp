#include "app/grading/confiner.hpp"

#include <fmt/format.h>

#include "app/output.hpp"
#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/io/platform.hpp"
#include "core/io/scene_files.hpp"

namespace carom {
namespace {

constexpr double kTrialSeconds = 30;
/// Spreads the accounts of gradings that run at once.
constexpr std::size_t kAccountsPerGrading = 37;

}  // namespace

std::vector<FilePath> secrets_of(const Options& options) {
  std::vector<FilePath> secrets(options.outs.begin(), options.outs.end());
  secrets.insert(secrets.end(), {options.roster, options.submissions, options.reports});
  if (holds_json(options.scenes[0])) secrets.emplace_back(options.scenes[0]);
  secrets.insert(secrets.end(), {own_linux_program(), companion_file("linux/carom")});
  std::erase_if(secrets, [](const FilePath& path) { return !path_exists(path); });
  std::ranges::transform(secrets, secrets.begin(), resolved_path);
  return secrets;
}

Confiner::Confiner(const Options& options)
    : common_{.secrets = secrets_of(options), .tools = resolved_path(tools_.path())} {
  for (const std::string& allowed : options.allowed) {
    const FilePath path = resolved_path(allowed);
    const auto holds_it = [&](const FilePath& secret) { return lies_within(path, secret); };
    if (!path_exists(path) || std::ranges::any_of(common_.secrets, holds_it))
      throw InputError(at_source("--allow " + allowed), Problem::Value,
                       path_exists(path) ? "students' programs may not read that"
                                         : "there is no such file or folder");
    if (lies_within(common_.tools, path))
      throw InputError(at_source("--allow " + allowed), Problem::Conflict,
                       "that holds the temporary copies of every student's work",
                       "name a folder within it");
    common_.readable.push_back(path);
  }
  for (const char* program : {"python3", "cc", "c++", "make"}) warn_if_unreadable(program);
  const std::string without_bubblewrap = obstacle();
  if (without_bubblewrap.empty()) return;
  common_.method = Confinement::Method::Account;
  const std::string without_account = obstacle();
  if (without_account.empty()) return;
  throw RunError(
      {}, Problem::System,
      fmt::format("students' programs cannot be confined here: {}{}", without_bubblewrap,
                  without_account == without_bubblewrap ? "" : ", and " + without_account),
      "install bubblewrap on Linux, or give --unconfined to let them read and change "
      "all that you can");
}

std::string Confiner::obstacle() const {
  const ScratchFolder scratch;
  const FilePath folder = scratch.path() / "work";
  make_folders(folder);
  Launch trial{.arguments = {"sh", "-c",
                             R"(for f; do if (: <"$f") 2>/dev/null; then
                                  echo "another account can read $f"; exit 1; fi; done)",
                             "sh"},
               .folder = resolved_path(folder),
               .confinement = confinement_in({folder}, 0)};
  // Bubblewrap shows an empty folder in a secret one's place.
  if (common_.method == Confinement::Method::Account)
    for (const FilePath& secret : common_.secrets) trial.arguments.push_back(secret.string());
  const ProgramRun run = supervise(trial, {}, kTrialSeconds);
  return run.failure.empty() ? "" : first_complaint(run);
}

bool Confiner::is_readable(const FilePath& path) const {
  const auto holds_it = [&](const FilePath& folder) { return lies_within(path, folder); };
  return std::ranges::any_of(kSystemFolders, holds_it) ||
         std::ranges::any_of(common_.readable, holds_it);
}

void Confiner::warn_if_unreadable(const std::string& program) const {
  for (const FilePath& folder : search_path())
    if (is_plain_file(folder / program)) {
      if (!is_readable(folder))
        print_warning(
            fmt::format("your {} is in {}, which students' programs cannot read, so they get the "
                        "system's; give --allow if they need yours",
                        program, printable(folder.string(), 200)));
      return;
    }
}

CommandWords Confiner::with_tools_lent(CommandWords words) {
  for (std::string& word : words) {
    const FilePath path = word;
    if (!path.is_absolute() || !is_plain_file(path)) continue;
    if (std::ranges::count(common_.secrets, resolved_path(path)) > 0)
      throw InputError(at_source(word), Problem::Conflict, "students' programs may not read that");
    if (is_readable(path.lexically_normal())) continue;
    const FilePath folder = common_.tools / std::to_string(++lent_);
    make_folders(folder);
    copy_path(path, folder / path.filename());
    for (const char* name : {"carom_kit.h", "carom_kit.py"})
      if (is_plain_file(path.parent_path() / name))
        copy_path(path.parent_path() / name, folder / name);
    word = (folder / path.filename()).string();
  }
  return words;
}

Confinement Confiner::confinement_in(const std::vector<FilePath>& folders,
                                     std::size_t student) const {
  Confinement own = common_;
  for (const FilePath& folder : folders) own.writable.push_back(resolved_path(folder));
  own.home = own.writable[0].parent_path() / ("home-" + random_name());
  own.account = static_cast<std::size_t>(process_number()) * kAccountsPerGrading + student;
  make_folders(own.home);
  return own;
}

}  // namespace carom
