#pragma once

#include "core/workbench/recovery.hpp"
#include "ui/dialogs/dialog.hpp"

namespace carom {

/// New, Open, Save and Quit, with the questions that keep edits from being lost.
class FileActions {
 public:
  using Then = Workbench::Then;

  FileActions(Workbench& bench, Preferences& preferences, Dialogs& dialogs)
      : bench_(bench), preferences_(preferences), dialogs_(dialogs) {}

  void use_recovery(Recovery& recovery) { recovery_ = &recovery; }
  /// Null if no copies are kept.
  Recovery* recovery() const { return recovery_; }
  /// Goes on once the edits in these labs' tabs have been saved or given up.
  void after_asking(std::vector<std::string_view> labs, const Then& then);

  void new_scene();
  /// In the lab that is for building.
  void new_in_editor();
  void browse_to_open();
  /// A scene or an assignment. A bad file shows its error and changes nothing.
  void open(const FilePath& path);
  /// A file or a built-in one, at its first part.
  void open_assignment(const std::string& source);
  void open_part(const std::shared_ptr<const Assignment>& assignment, std::size_t part,
                 const std::function<void()>& then = {});
  void save() { save(bench_.tab().lab->about.name, {}); }
  void save_as() { save_as(bench_.tab().lab->about.name, {}); }
  void save_start_as();
  void quit();
  bool has_quit() const { return has_quit_; }

  bool has_unsaved_assignment = false;  ///< in Make an assignment

 private:
  std::optional<Draft> load(const FilePath& path, Warnings& warnings);
  void save_to(std::string_view lab, const FilePath& path, const Then& then);
  void save_each(std::vector<std::string_view> labs, const Then& then);
  void save(std::string_view lab, const Then& then);
  void save_as(std::string_view lab, const Then& then);
  void write(const FilePath& path, const Then& writer, const Then& then);
  FilePath usual_folder() const;

  Workbench& bench_;
  Preferences& preferences_;
  Dialogs& dialogs_;
  Recovery* recovery_ = nullptr;
  int saves_ = 0;
  bool has_quit_ = false;
};

}  // namespace carom
