#include "core/base/math.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/names.hpp"
#include "core/scene/queries.hpp"
#include "core/view/camera.hpp"
#include "core/view/frame_camera.hpp"
#include "core/view/tints.hpp"
#include "core/workbench/experiments.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

void append_and_select(Workbench& bench, const std::string& label, const std::string& list,
                       std::any item) {
  const std::size_t index = bench.document().editable(list)->size();
  if (bench.edit({label, {Edit::append(list, std::move(item))}}))
    bench.document().selection = Selection::of_parts({child_pointer(list, index)});
}

/// Across the middle of the view.
template <class Kind>
void place_instrument(Workbench& bench) {
  const Scene& scene = bench.scene();
  const Camera camera = camera_in_use(scene, bench.document().camera, bench.tab().view_size);
  const Basis basis = basis_of(camera);
  const double size = round_number_above(0.6 * distance(camera.eye, camera.target) *
                                         math::tan(camera.fov * kDegree / 2));
  Kind instrument;
  for (Vec3& point : instrument.points)
    point = (camera.target + size * (point.x * basis.right + point.y * basis.up)) *
            matrix_from_angles(scene.box.rotation);
  append_and_select(bench, "Add instrument", "/instruments", Instrument(instrument));
  bench.tab().tool = Tool::Move;
}

bool has_observer(RestFrame frame) {
  return frame == RestFrame::Observer || frame == RestFrame::TurningObserver;
}

/// The picture does not jump.
void see_from(Workbench& bench, RestFrame frame) {
  Change change{"Change frame",
                {Edit::set("/look/frame", frame), Edit::set("/look/follow", false)}};
  if (has_observer(frame)) name_observer(bench, change);
  if (frame == RestFrame::Turning && !bench.scene().planar &&
      bench.scene().look.frame_spin == Look().frame_spin)
    change.edits.push_back(Edit::set("/look/frame_spin", Vec3(0, Look().frame_spin.z, 0)));
  const Camera before = in_world(bench.document().camera, bench.scene());
  if (bench.edit(std::move(change))) bench.document().camera = in_rest_frame(before, bench.scene());
}

Command frame_command(std::string id, std::string label, std::string help, RestFrame frame) {
  return {std::move(id),
          std::move(label),
          std::move(help),
          {},
          [frame](Workbench& bench) { see_from(bench, frame); },
          false,
          [frame](const Workbench& bench) {
            return !has_observer(frame) || measured_thing(bench).subject == Subject::OfObject;
          },
          [frame](const Workbench& bench) { return bench.scene().look.frame == frame; }};
}

void add_sweep(Workbench& bench) {
  const Scene& scene = bench.scene();
  const double shown = bench.document().span().high;
  const double seconds = scene.lesson && scene.lesson->duration ? *scene.lesson->duration
                         : shown > 0                            ? round_number_above(shown)
                                                                : SweepGraph().seconds;
  append_and_select(bench, "Add sweep", "/graphs",
                    Graph(SweepGraph{{},
                                     scene.parameters.back().name,
                                     "",
                                     scene.measures.back().name,
                                     SweepGraph().runs,
                                     seconds}));
  bench.post(Request::OwnGraphs);
}

/// Whoever goes into the workbench and comes back is the same student.
void toggle_student_view(Workbench& bench) {
  bench.shows_lesson() ? bench.leave_student_view() : bench.show_to(bench.student);
  bench.post(Request::LessonPage);
}

void start_over(Workbench& bench) {
  const Student student = bench.homework().student();
  bench.homework().start_over();
  bench.show_to(student);
}

void write_lesson(Workbench& bench) {
  bench.leave_student_view();
  if (bench.scene().lesson ||
      bench.edit({"Make lesson", {Edit::set("/lesson", std::optional(Lesson()))}}))
    bench.post(Request::WriteLesson);
}

}  // namespace

std::vector<Command> experiment_commands() {
  return {
      {"place-ruler", "Ruler", "Measure a distance. Drag its ends.", {}, place_instrument<Ruler>},
      {"place-protractor",
       "Protractor",
       "Measure an angle. Drag its corner and its arms.",
       {},
       place_instrument<Protractor>},
      {"stopwatch",
       "Stopwatch",
       "Time something by the scene's own clock.",
       {},
       [](Workbench& bench) {
         bench.tab().stopwatch =
             bench.tab().stopwatch ? std::nullopt : std::optional(SceneStopwatch());
       },
       false,
       {},
       [](const Workbench& bench) { return bench.tab().stopwatch.has_value(); }},
      frame_command("frame-box", "Seen from the box", "The laboratory's frame.",
                    RestFrame::Laboratory),
      frame_command("frame-centre", "Seen from the centre of mass",
                    "The camera moves with it, and trails and velocities are relative to it.",
                    RestFrame::CentreOfMass),
      frame_command("frame-object", "Seen from the selected object",
                    "The camera moves with it, and trails and velocities are relative to it.",
                    RestFrame::Observer),
      frame_command("frame-body", "Turning with the selected object",
                    "The camera moves and turns with it. Trails and arrows are relative to it, and "
                    "forces include those of its turning.",
                    RestFrame::TurningObserver),
      frame_command("frame-turning", "Turning at a given rate",
                    "The camera turns about the origin. Trails and arrows are relative to it, and "
                    "forces include those of its turning.",
                    RestFrame::Turning),
      {"normal-modes",
       "Normal modes",
       "Find where the scene rests, and each way in which it swings about there.",
       {},
       posting(Request::NormalModes),
       false,
       [](const Workbench& bench) { return !bench.hides_results(); }},
      {"add-sweep",
       "Add sweep",
       "Graph a measure against a parameter. It needs one of each.",
       {},
       add_sweep,
       false,
       [](const Workbench& bench) {
         return !bench.scene().parameters.empty() && !bench.scene().measures.empty();
       }},
      {"clear-ghost",
       "Clear the last run",
       "Take away the faint paths and curves from before a slider was moved.",
       {},
       [](Workbench& bench) { bench.document().forget_last_run(); },
       false,
       [](const Workbench& bench) { return bench.document().last_run() != nullptr; }},
      {"simple-view",
       "Student's view",
       "Show only the lesson's text, sliders, measures and graphs.",
       {with_ctrl('l', true)},
       toggle_student_view,
       false,
       [](const Workbench& bench) { return bench.scene().lesson && !bench.student.is_graded; },
       [](const Workbench& bench) { return bench.shows_lesson(); }},
      {"write-lesson",
       "Write the lesson…",
       "Give the scene text and questions, and see any student's numbers.",
       {with_ctrl('m', true)},
       write_lesson,
       false,
       [](const Workbench& bench) { return !bench.student.is_graded; }},
      {"start-over",
       "Start over",
       "Forget your answers to this lesson, and draw new numbers.",
       {},
       start_over,
       false,
       [](const Workbench& bench) {
         if (!bench.shows_lesson() || bench.student.is_graded) return false;
         const Score score = bench.homework().score();
         return score.is_finished && score.out_of > 0;
       }},
  };
}

}  // namespace carom
