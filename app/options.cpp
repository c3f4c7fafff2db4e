#include "app/options.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/check/grading/assignment.hpp"
#include "core/export/quiz.hpp"
#include "core/io/scene_files.hpp"

namespace carom {
namespace {

constexpr std::int64_t kLargestSeed = 1'000'000'000'000;

CLI::Option* add_repeatable(CLI::App& app, const char* name, std::vector<std::string>& values,
                            const char* help) {
  return app
      .add_option_function<std::string>(
          name, [&values](const std::string& value) { values.push_back(value); }, help)
      ->trigger_on_parse();
}

void add_scene_options(CLI::App& app, Options& options) {
  add_repeatable(app, "--set", options.sets, "Override a field, as in /seed=7; repeatable")
      ->type_name("/POINTER=VALUE");
  add_repeatable(app, "--with", options.withs,
                 "Set a parameter, and begin at the start; repeatable")
      ->type_name("NAME=VALUE");
  app.add_option("--student", options.student,
                 "Draw a lesson's numbers as for the student with this id")
      ->type_name("ID");
  app.add_option("--from", options.from, "Begin at the scene's start, not at its saved moment")
      ->check(CLI::IsMember({"start"}));
  app.add_option("--threads", options.threads,
                 "The most threads to simulate on; results never depend on it")
      ->check(CLI::Range(1, 4096));
}

CLI::App& add_verb(CLI::App& app, Options& options, Verb verb, const char* name, const char* help) {
  return *app.add_subcommand(name, help)->parse_complete_callback([&options, verb] {
    options.verb = verb;
  });
}

CLI::Option* add_scene(CLI::App& app, Options& options) {
  return app
      .add_option_function<std::string>(
          "SCENE", [&options](const std::string& scene) { options.scenes = {scene}; },
          "A file, - for standard input, or a built-in scene's name")
      ->type_name("");
}

void add_script_options(CLI::App& verb, Options& options) {
  add_scene(verb, options)->required();
  verb.add_option("--time", options.time, "Seconds to run; 0 only loads")->type_name("T");
  add_repeatable(verb, "--key", options.keys,
                 "Press a key T seconds in, as in 0.5:+ or 1:Shift+Space, or hold it, as in "
                 "1-2:Up; repeatable")
      ->type_name("T:KEY");
  add_scene_options(verb, options);
}

void add_scale(CLI::App& app, Options& options) {
  app.add_option_function<double>(
         "--scale", [&options](double scale) { options.scale = scale; },
         "Size of text and controls: 2 for a HiDPI screen")
      ->check(CLI::Range(0.5, 4.0));
}

void add_compare(CLI::App& app, Options& options) {
  CLI::App& compare =
      add_verb(app, options, Verb::Compare, "compare",
               "Find where other programs' trajectories, tables or pictures go wrong");
  add_scene(compare, options)->required();
  compare
      .add_option(
          "TRAJECTORY", options.trajectories,
          "CSV files with the columns time,id,x,y,z,vx,vy,vz, or those of a --table; or PNGs")
      ->type_name("")
      ->required();
  compare
      .add_option("--tolerance", options.tolerance, "In metres (default: the scene's, or 0.001)")
      ->type_name("X");
  compare
      .add_option("--time", options.duration,
                  "Seconds that a trajectory covers, or at which a table or picture is taken "
                  "(default: the scene's)")
      ->type_name("T");
  add_repeatable(compare, "--out", options.outs,
                 "Write a gradebook (.csv), or a picture's strip of differences (.png)")
      ->type_name("FILE");
  add_scene_options(compare, options);
}

CLI::App& add_assignment_verb(CLI::App& app, Options& options, Verb verb, const char* name,
                              const char* help) {
  CLI::App& added = add_verb(app, options, verb, name, help);
  added
      .add_option_function<std::string>(
          "ASSIGNMENT", [&options](const std::string& source) { options.scenes = {source}; },
          "A file, or " + list_alternatives(built_in_assignment_names()))
      ->type_name("")
      ->required();
  add_repeatable(added, "--set", options.sets,
                 "Override a field, as in /parts/4/extra=false; repeatable")
      ->type_name("/POINTER=VALUE");
  added
      .add_option("--seed", options.seed,
                  verb == Verb::Grade ? "Of the starts (default: a fresh one)" : "Of the samples")
      ->type_name("N")
      ->check(CLI::Range(-kLargestSeed, kLargestSeed).description(""));
  return added;
}

void add_grading(CLI::App& app, Options& options) {
  CLI::App& assign = add_assignment_verb(app, options, Verb::Assign, "assign",
                                         "Write a task, samples, starter kits and an autograder");
  add_repeatable(assign, "--out", options.outs, "The folder to write")
      ->type_name("FOLDER")
      ->required();

  CLI::App& grade =
      add_assignment_verb(app, options, Verb::Grade, "grade",
                          "Run programs on each part of an assignment, and mark them");
  grade.add_option("--run", options.command, "Started as COMMAND START OUT.csv, without a shell")
      ->type_name("COMMAND")
      ->required();
  grade.add_option("--build", options.build, "Run once before that")->type_name("COMMAND");
  grade
      .add_option("--time-limit", options.time_limit,
                  "Seconds for each part (default: the part's own)")
      ->type_name("T")
      ->check(CLI::Range(0.01, 3600.0).description(""));
  add_repeatable(grade, "--out", options.outs,
                 "Write Gradescope's results (.json), JUnit's (.xml), marks (.csv) or a report "
                 "(.html); repeatable")
      ->type_name("FILE");
  CLI::Option* all =
      grade
          .add_option("--submissions", options.submissions,
                      "Grade each student's work, confined to a copy of their folder")
          ->type_name("FOLDER");
  CLI::Option* roster =
      grade
          .add_option("--roster", options.roster,
                      "Canvas's or Moodle's CSV, which --out writes again with marks")
          ->type_name("FILE")
          ->needs(all);
  grade.add_option("--column", options.column, "The roster's column for the marks")
      ->type_name("NAME")
      ->needs(roster);
  grade
      .add_option("--out-of", options.out_of,
                  "The maximum grade, for a roster that does not state it")
      ->type_name("N")
      ->check(CLI::Range(0.001, 1e6).description(""))
      ->needs(roster);
  grade.add_option("--reports", options.reports, "Write an HTML report for each student")
      ->type_name("FOLDER")
      ->needs(all);
  CLI::Option* keep =
      grade.add_option("--keep", options.keep, "Keep each part's start, scene and output")
          ->type_name("FOLDER")
          ->excludes(all);
  CLI::Option* confined = grade
                              .add_flag("--confined", options.confined,
                                        "Confine one program to a copy of the current folder")
                              ->excludes(keep);
  grade
      .add_flag("--unconfined", options.unconfined,
                "Let submissions read and change all that you can")
      ->excludes(confined);
  add_repeatable(grade, "--allow", options.allowed,
                 "Let confined programs read this too; repeatable")
      ->type_name("PATH");
  grade
      .add_option("--memory-limit", options.memory_limit,
                  fmt::format("For each program (default: {} for a class or with --confined)",
                              kUsualMemoryLimit))
      ->type_name("MB")
      ->check(CLI::Range(10U, 10'000'000U).description(""));
  grade.add_option("--threads", options.threads, "The most programs to run at once")
      ->check(CLI::Range(1, 4096));
}

void add_chart_options(CLI::App& verb, Options& options) {
  verb.get_option("--time")->required();
  add_repeatable(verb, "--out", options.outs,
                 "The table (.csv) or graph (.svg, .png) to write; repeatable")
      ->type_name("FILE")
      ->required();
  verb.add_option("--theory", options.theory, "A dashed curve, as a formula of x")
      ->type_name("FORMULA");
  verb.add_flag("--fit", options.fit, "Fit a straight line to the first curve");
  verb.add_option("--log", options.log, "Make axes logarithmic")
      ->check(CLI::IsMember({"x", "y", "xy"}));
  verb.add_option("--size", options.size, "Of a graph, in pixels (default 1280x720)")
      ->type_name("WxH");
}

void add_experiments(CLI::App& app, Options& options) {
  CLI::App& sweep = add_verb(app, options, Verb::Sweep, "sweep",
                             "Take the measures for each value of some parameters");
  add_scene(sweep, options)->required();
  sweep.add_option("--over", options.overs, "A parameter's values, with both ends; repeatable")
      ->type_name("NAME=LOW:HIGH:STEP")
      ->required();
  sweep.add_option("--time", options.time, "Seconds that each run lasts")->type_name("T");
  sweep
      .add_option("--y", options.ys,
                  "The measures to draw (default: those with the first one's unit)")
      ->type_name("MEASURE");
  add_chart_options(sweep, options);
  add_scene_options(sweep, options);

  CLI::App& plot = add_verb(app, options, Verb::Plot, "plot", "Plot formulas along a run");
  add_script_options(plot, options);
  plot.add_option("--x", options.x, "What they are plotted against (default t)")
      ->type_name("FORMULA");
  plot.add_option("--y", options.ys, "A curve, such as bob.y; repeatable")
      ->type_name("FORMULA")
      ->required();
  plot.add_option("--every", options.every, "Seconds between samples (default: the time step)")
      ->type_name("DT");
  add_chart_options(plot, options);
}

void add_fit(CLI::App& app, Options& options) {
  CLI::App& fit =
      add_verb(app, options, Verb::Fit, "fit", "Adjust parameters until the motion fits some data");
  add_scene(fit, options)->required();
  fit.add_option("--data", options.data, "A table of measurements")->type_name("FILE")->required();
  fit.add_option("--y", options.ys, "What a column measures, such as bob.y=y; repeatable")
      ->type_name("FORMULA=COLUMN")
      ->required();
  fit.add_option("--vary", options.varied, "A parameter to adjust; repeatable")
      ->type_name("NAME")
      ->required();
  fit.add_option("--t", options.column, "The column of times (default: the first)")
      ->type_name("COLUMN");
  add_scene_options(fit, options);
}

void add_homework(CLI::App& app, Options& options) {
  CLI::App& share = add_verb(app, options, Verb::Share, "share",
                             "Write scenes as one web page, or lessons as a SCORM package");
  CLI::App& quiz =
      add_verb(app, options, Verb::Quiz, "quiz",
               "Write lessons' questions in many variants, for Moodle or Canvas to mark");
  share.add_option("SCENE", options.scenes, "Files or built-in scenes")->type_name("")->required();
  add_repeatable(share, "--out", options.outs,
                 "The page (.html) or SCORM 1.2 package (.zip) to write")
      ->type_name("FILE")
      ->required();
  share.footer(
      "A page suits practice, and a package suits homework whose score goes to a gradebook.\nBoth "
      "mark in the browser, where a determined student can forge the score. For marks that count, "
      "use quiz.");
  quiz.add_option("LESSON", options.scenes, "Files or built-in lessons")->type_name("")->required();
  quiz.add_option("--variants", options.variants, "Of each question")
      ->type_name("N")
      ->required()
      ->check(CLI::Range(std::size_t{1}, kMaxQuizVariants));
  add_repeatable(quiz, "--out", options.outs,
                 "Moodle XML (.xml) or QTI 1.2 for Canvas (.zip); repeatable")
      ->type_name("FILE")
      ->required();
  quiz.footer(
      "The course site does the marking, so these marks can count. Students see a picture, and no "
      "simulation.\nFor practice with the simulation, use share.");
  for (CLI::App* verb : {&share, &quiz}) {
    add_scene_options(*verb, options);
    verb->remove_option(verb->get_option("--student"));
  }
}

void add_verbs(CLI::App& app, Options& options) {
  CLI::App& run = add_verb(app, options, Verb::Run, "run", "Simulate, and print a JSON summary");
  add_script_options(run, options);
  run.get_option("--time")->required();
  add_repeatable(run, "--out", options.outs,
                 "Write the end state (.json, or .txt for the kit) or the motion (.csv, .xyz, "
                 ".glb, .obj); repeatable")
      ->type_name("FILE");
  add_repeatable(
      run, "--table", options.tables,
      "Write a table of the end state's plates, curve, links or normals as CSV; repeatable")
      ->type_name("KIND=FILE");
  run.add_option("--every", options.every, "Seconds between a trajectory's samples (default 0.02)")
      ->type_name("DT");
  run.add_flag("--orientation", options.orientation,
               "Add each object's quaternion and spin to a .csv trajectory");

  CLI::App& render =
      add_verb(app, options, Verb::Render, "render", "Draw a picture or a film, with no display");
  add_script_options(render, options);
  add_repeatable(render, "--out", options.outs, "The picture (.png) or film (.gif, .mp4) to write")
      ->type_name("FILE")
      ->required();
  render.add_option("--size", options.size, "In pixels (default 1280x720)")->type_name("WxH");
  render
      .add_option("--fps", options.frames_per_second,
                  "A film's frames for each second (default 25)")
      ->check(CLI::Range(1.0, 240.0));
  render
      .add_option("--every", options.every,
                  "Seconds of the run between a film's frames (default 1/fps)")
      ->type_name("DT");
  render.add_flag("--ui", options.ui, "Draw the panels too");
  add_scale(render, options);

  CLI::App& check =
      add_verb(app, options, Verb::Check, "check", "Report what is wrong with scene files");
  check.add_option("SCENE", options.scenes, "Files or built-in scenes")->type_name("")->required();
  add_scene_options(check, options);

  add_experiments(app, options);
  add_fit(app, options);
  add_compare(app, options);
  add_grading(app, options);
  add_homework(app, options);
  add_verb(app, options, Verb::Kit, "kit",
           "Print carom_kit.h, which reads a start and logs a trajectory in a student's C program");
  add_verb(app, options, Verb::Schema, "schema", "Print the scene format as a JSON Schema")
      .add_flag("--markdown", options.markdown, "As tables for people instead");
}

}  // namespace

std::variant<Options, int> parse_options(const std::vector<std::string>& arguments) {
  Options options;
  CLI::App app("Carom, a simulation workbench. With no subcommand it opens its window.", "carom");
  app.set_version_flag("--version", "carom " CAROM_VERSION);
  app.footer("Built-in scenes: " + list_alternatives(built_in_scene_names()) +
             ".\nExit status: 0 done, 1 a difference, no verdict or less than full marks, 2 bad "
             "arguments or input, 3 could not finish.");
  app.require_subcommand(0, 1);
  add_verbs(app, options);
  add_scene(app, options);
  add_scene_options(app, options);
  add_scale(app, options);
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));  // CLI11 takes the last first
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadInput;
  }
  return options;
}

}  // namespace carom
