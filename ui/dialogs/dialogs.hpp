#pragma once

#include "ui/dialogs/dialog.hpp"

namespace carom {

// The dialogs that commands open.

Dialog help_dialog();
Dialog about_dialog();
Dialog palette_dialog();
Dialog gallery_dialog(Workbench& bench);
Dialog welcome_dialog(const Language& users);
Dialog homework_dialog();
Dialog assignment_dialog(Ui& ui);
/// Goes on only if every draw that is tried has its answers, since no student must get one that has
/// not.
void after_trying_draws(Ui& ui, const std::vector<Scene>& scenes,
                        const std::function<void()>& then);
Dialog preferences_dialog();
Dialog export_dialog(const Ui& ui);
Dialog modes_dialog(const Workbench& bench);
void choose_trajectory(Ui& ui);
/// Judges a trajectory or a table against the document's start, or against the part of the tab's
/// assignment that it is for.
void compare_file(Ui& ui, const FilePath& path);

/// Calls `work` for a little of each frame until it returns 1, showing that share and a way to
/// cancel. An error that it throws is shown instead.
Dialog progress_dialog(const std::string& title, std::function<double(Ui&)> work);

}  // namespace carom
