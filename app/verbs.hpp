#pragma once

#include "app/options.hpp"

// Each returns the exit status, or throws InputError or RunError.

namespace carom {

int open_workbench(const Options& options);
int run_scene(const Options& options);
int render_scene(const Options& options);
int sweep_scene(const Options& options);
int plot_scene(const Options& options);
int fit_scene(const Options& options);
int share_scenes(const Options& options);
int write_quiz(const Options& options);
int check_scenes(const Options& options);
int compare_files(const Options& options);
int write_assignment(const Options& options);
int grade_programs(const Options& options);
int print_schema(const Options& options);
int print_kit();

inline constexpr int kBadInput = 2;
inline constexpr int kCouldNotFinish = 3;

}  // namespace carom
