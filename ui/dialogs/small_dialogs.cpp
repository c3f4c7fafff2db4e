
#include "core/io/platform.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/number.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

constexpr FieldInfo kZoomField{
    "",           "Text size",
    "×",          "The size of text and controls, on top of the screen's own scale.",
    Effect::Look, Preferences::kZoom};
constexpr FieldInfo kMemoryField{"",
                                 "Timeline",
                                 "MB",
                                 "The memory for the timeline of each scene that you open from now "
                                 "on. With less, going back is slower but just as exact.",
                                 Effect::Look,
                                 Preferences::kTimelineMegabytes};

void link_base_field(Ui& ui) {
  live_text_field("Link base", ui.preferences.link_base, row_label(ui, "Links go to"));
  tooltip(ui, "Links go to", "The address of Carom's web page on your site, for Copy link.");
}

bool preference_fields(Ui& ui) {
  Preferences& preferences = ui.preferences;
  std::size_t theme = preferences.light_theme ? 1 : 0;
  choice_widget(
      ui, "Theme",
      {{"", "Dark", "For a screen."}, {"", "Light", "For a bright room or a printed page."}}, theme,
      row_label(ui, "Theme"));
  preferences.light_theme = theme == 1;
  number_row(ui, kZoomField, preferences.zoom);
  auto quality = static_cast<std::size_t>(preferences.quality);
  choice_widget(ui, "Quality",
                {{"", "Automatic", "Best, but fast while things move on a software renderer."},
                 {"", "Fast", "No multisampling, and coarser shadows."},
                 {"", "Best", "As in exported pictures."}},
                quality, row_label(ui, "Quality"));
  preferences.quality = static_cast<QualityChoice>(quality);
  number_row(ui, kMemoryField, preferences.timeline_megabytes);
  if (!is_in_browser()) link_base_field(ui);
  if (button(ui, "Reset the panels' sizes", "Reset panels", row_label(ui, "Panels")))
    preferences.layout = {};
  return dialog_buttons(ui, {"Close"}).has_value();
}

}  // namespace

Dialog help_dialog() {
  return {"Keys and mouse", 1000, [](Ui& ui) {
            ImGui::BeginChild("Page", {0, std::clamp(ImGui::GetIO().DisplaySize.y - ui.px(140),
                                                     ui.px(40), ui.px(560))});
            help_page(ui);
            ImGui::EndChild();
            return dialog_buttons(ui, {"Close"}).has_value();
          }};
}

Dialog about_dialog() {
  return question(
      "Carom " CAROM_VERSION,
      "A simulation workbench for teaching and learning graphics and physics, under the MIT "
      "licence.\n\nIts fonts, Inter and Fork Awesome, are under the SIL Open Font License 1.1.",
      {{"Close"}});
}

Dialog welcome_dialog(const Language& users) {
  const Language language = can_be_drawn(users) ? users : Language();
  return {language.say("Welcome to Carom"), 460,
          [language](Ui& ui) {
            const auto way = [&](std::string_view name, const std::string& help, bool is_lit) {
              const bool is_pressed = button(ui, language.translated(name), name,
                                             ImGui::GetContentRegionAvail().x, is_lit);
              note(ui, help);
              ImGui::Dummy({0, ui.px(6)});
              return is_pressed;
            };
            const bool wants_lessons =
                way(translatable("Lessons"),
                    language.say("Experiments with sliders, graphs and questions."), true) ||
                ui.input.was_tapped(keys::kEnter);
            const bool wants_labs =
                way(translatable("Labs"),
                    language.say("Five classic assignments in graphics and physics."), false);
            const bool wants_sandbox = way(translatable("Empty Sandbox"),
                                           language.say("Build a scene of your own."), false);
            if (wants_lessons) ui.bench.post(Request::Gallery);
            if (wants_sandbox) ui.files.new_in_editor();
            return wants_lessons || wants_labs || wants_sandbox;
          },
          "", true};
}

Dialog preferences_dialog() {
  return {"Preferences", 440, preference_fields};
}

Dialog progress_dialog(const std::string& title, std::function<double(Ui&)> work) {
  return {title, 420, [title, work = std::move(work)](Ui& ui) {
            constexpr double kSecondsPerFrame = 0.04;
            double share = 0;
            try {
              for (const double end = steady_seconds() + kSecondsPerFrame;
                   share < 1 && steady_seconds() < end;)
                share = work(ui);
            } catch (const std::exception& error) {
              ui.dialogs.open(question(title + " failed", error.what(), {{"Close"}}));
              return true;
            }
            ui.is_working = true;
            ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ui.palette.accent);
            ImGui::ProgressBar(static_cast<float>(share));
            ImGui::PopStyleColor();
            // A second Enter, after the one that began the work, is a slip.
            return button_row(ui, {"Cancel"}).has_value() || share >= 1;
          }};
}

}  // namespace carom
