#include "core/export/quiz.hpp"
#include "core/export/sharing.hpp"
#include "core/io/scene_files.hpp"
#include "core/scene/file_form.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

enum class HomeworkRoute : std::uint8_t { Page, Scorm, Moodle, Canvas };

/// In that order. The name is the file's ending.
constexpr auto kHomeworkRoutes = std::to_array<Choice>({
    {".html", "Web page",
     "For practice. Students run the scene, and their score stays in their browser."},
    {".zip", "SCORM package",
     "For homework that counts for little. Students run the scene, and the score goes to your "
     "course site's gradebook. It is marked in the browser, so a determined student can forge it."},
    {".xml", "Moodle quiz",
     "For marks that count. Moodle does the marking, and students see only a picture of the scene. "
     "Import it into the question bank, and add a random question from each category."},
    {".zip", "Canvas quiz",
     "For marks that count. Canvas does the marking, and students see only a picture of the scene. "
     "Import it as a QTI file. It carries no hints for wrong numbers."},
});

constexpr FieldInfo kVariantsField{
    "",           "Variants",
    "",           "How many versions of each question are written. Each student gets one of them.",
    Effect::Look, {1, kMaxQuizVariants}};

struct HomeworkOrder {
  HomeworkRoute route = HomeworkRoute::Page;
  double variants = 20;
  std::vector<Draft> others;  ///< lessons that follow the one on screen

  const Choice& about() const { return kHomeworkRoutes.at(static_cast<std::size_t>(route)); }
  bool is_quiz() const { return route >= HomeworkRoute::Moodle; }
};

void save_homework(Ui& ui, const FilePath& path, const std::string& bytes) {
  write_file(path, bytes);
  ui.bench.inform("Saved " + printable(path.filename().string()));
}

Dialog quiz_progress(Ui& ui, const HomeworkOrder& order, const std::vector<Scene>& lessons,
                     const FilePath& path) {
  if (!ui.studio.paint) throw RunError({}, Problem::System, "there is nothing to draw with");
  Warnings warnings;
  const auto maker = std::make_shared<QuizMaker>(lessons, static_cast<std::size_t>(order.variants),
                                                 ui.studio.paint, warnings);
  ui.bench.warn(warnings);
  return progress_dialog("Writing the quiz", [maker, path, route = order.route](Ui& in) {
    const double share = maker->advance();
    if (share >= 1)
      save_homework(in, path,
                    (route == HomeworkRoute::Moodle ? moodle_xml : canvas_package)(maker->quiz()));
    return share;
  });
}

void write_package(Ui& ui, const HomeworkOrder& order, const std::vector<Scene>& lessons,
                   const FilePath& path) {
  std::vector<SceneFile> files;
  files.reserve(lessons.size());
  for (const Scene& lesson : lessons) files.push_back({in_file_form(lesson)});
  const std::string bytes =
      (order.route == HomeworkRoute::Scorm ? scorm_package_of : page_of)(files, web_page());
  after_trying_draws(ui, lessons, [&ui, path, bytes] { save_homework(ui, path, bytes); });
}

void write_homework(Ui& ui, const HomeworkOrder& order) {
  std::vector<Scene> lessons{ui.bench.original().draft().start};
  lessons[0].camera = ui.bench.original().camera;
  for (const Draft& other : order.others) lessons.push_back(other.start);
  const std::string ending(order.about().name);
  ui.dialogs.choose_file(
      {fmt::format("Save the {}", order.about().label),
       true,
       {ending},
       ui.bench.original().suggested_stem() += ending,
       [&ui, order, lessons](const FilePath& path) {
         try {
           order.is_quiz() ? ui.dialogs.open(quiz_progress(ui, order, lessons, path))
                           : write_package(ui, order, lessons, path);
         } catch (const Error& error) {
           ui.dialogs.open(question("Nothing was saved", error.what(), {{"Close"}}));
         }
       }});
}

Dialog order_dialog(const std::shared_ptr<HomeworkOrder>& order);

/// The dialog comes back whether or not a file is chosen.
void add_lesson_from_file(Ui& ui, const std::shared_ptr<HomeworkOrder>& order) {
  ui.dialogs.choose_file(
      {"Add a lesson",
       false,
       {".json"},
       ui.bench.original().file().value_or("").parent_path() / "",
       [&bench = ui.bench, order](const FilePath& path) {
         bench.attempt([&] {
           within(source_name(path.string()), [&] {
             Warnings warnings;
             const Draft draft = open_draft(load_scene(path.string(), warnings), warnings);
             if (!draft.start.lesson)
               throw InputError({}, Problem::Conflict, "this scene is not a lesson");
             order->others.push_back(draft);
           });
         });
       }});
  ui.dialogs.open(order_dialog(order));
}

void lesson_list(Ui& ui, HomeworkOrder& order) {
  const auto title_of = [](const Scene& scene) {
    return scene.title.empty() ? "Untitled" : printable(scene.title, 100);
  };
  bold_text(ui, "Lessons");
  text(title_of(ui.scene()), ui.palette.text);
  for (std::size_t i = 0; i < order.others.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const bool is_removed = icon_button(ui, icons::kTrash, "Remove", "Leave this lesson out.");
    ImGui::PopID();
    ImGui::SameLine();
    text(title_of(order.others[i].start), ui.palette.text);
    if (is_removed) order.others.erase(order.others.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

Dialog order_dialog(const std::shared_ptr<HomeworkOrder>& order) {  // NOLINT(misc-no-recursion)
  return {"Set as homework", 560, [order](Ui& ui) {
            for (std::size_t i = 0; i < kHomeworkRoutes.size(); ++i) {
              if (ImGui::RadioButton(std::string(kHomeworkRoutes[i].label).c_str(),
                                     order->route == static_cast<HomeworkRoute>(i)))
                order->route = static_cast<HomeworkRoute>(i);
              ImGui::Indent(ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x);
              note(ui, kHomeworkRoutes[i].help);
              ImGui::Unindent(ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x);
            }
            ImGui::Separator();
            const bool was_typing = !ui.fields.typing.empty();
            if (order->is_quiz())
              number_row(ui, kVariantsField, std::span(&order->variants, 1), true);
            lesson_list(ui, *order);
            const bool adds = button(ui, "Add another lesson…", "Add another lesson");
            if (adds) add_lesson_from_file(ui, order);
            const std::optional<std::size_t> pressed = dialog_buttons(ui, {"Cancel", "Save…"});
            if (was_typing && ui.input.was_tapped(keys::kEnter)) return false;
            if (pressed == 1) write_homework(ui, *order);
            return adds || pressed.has_value();
          }};
}

}  // namespace

void after_trying_draws(Ui& ui, const std::vector<Scene>& scenes,
                        const std::function<void()>& then) {
  const auto keys = std::make_shared<std::vector<AnswerKey>>();
  for (const Scene& scene : scenes)
    std::ranges::move(keys_to_try(scene), std::back_inserter(*keys));
  if (keys->empty()) return then();
  ui.dialogs.open(progress_dialog(
      "Trying the students' numbers", [keys, then, done = std::size_t{0}](Ui& /*ui*/) mutable {
        if (AnswerKey& key = (*keys)[done]; key.advance()) {
          if (const std::optional<Diagnostic> gap = key.gap()) throw InputError(*gap);
          if (++done == keys->size()) then();
        }
        return static_cast<double>(done) / static_cast<double>(keys->size());
      }));
}

Dialog homework_dialog() {
  return order_dialog(std::make_shared<HomeworkOrder>());
}

}  // namespace carom
