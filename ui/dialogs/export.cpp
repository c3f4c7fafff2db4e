#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/platform.hpp"
#include "core/workbench/export_job.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

constexpr FieldInfo kFrom{"", "From", "s", "The scene time to begin at.", Effect::Look, {0, 1e12}};
constexpr FieldInfo kTo{
    "",           "To",     "s", "The scene time to stop at. It may be past what has been played.",
    Effect::Look, {0, 1e12}};
constexpr FieldInfo kMoment{"", "Moment", "s", "The scene time to write.", Effect::Look, {0, 1e12}};
constexpr FieldInfo kEvery{"",           "Every",    "s", "The time between samples.",
                           Effect::Look, {1e-9, 1e9}};
constexpr FieldInfo kRate{"",           "Frame rate", "/s", "Frames for each second of the film.",
                          Effect::Look, {1, 240}};
constexpr FieldInfo kFilmSpeed{"",           "Film speed",
                               "×",          "Seconds of the scene for each second of the film.",
                               Effect::Look, {0.001, 1000}};
constexpr FieldInfo kPixels{
    "", "Size", "px", "Width and height.", Effect::Look, {1, kMaxPictureSide}};

class ExportForm {
 public:
  explicit ExportForm(const Ui& ui)
      : format_(ui.export_format),
        span_(ui.bench.document().span()),
        moment_(ui.scene().time),
        speed_(ui.bench.tab().speed) {
    if (span_.high == span_.low) span_.high += 5;
    suit_format(ui);
  }

  bool operator()(Ui& ui) {
    std::vector<Choice> choices;
    for (const ExportFormat& format : export_formats()) choices.push_back(format.about);
    if (choice_widget(ui, "Format", choices, format_, row_label(ui, "Format"))) suit_format(ui);
    ui.export_format = format_;
    note(ui, choices[format_].help);
    if (is_in_browser() && export_formats()[format_].runs_program)
      return dialog_buttons(ui, {"Cancel"}).has_value();
    const bool is_typing = !ui.fields.typing.empty();
    fields(ui, export_formats()[format_]);
    const std::optional<std::size_t> pressed = dialog_buttons(ui, {"Cancel", "Export"});
    if (is_typing && ui.input.was_tapped(keys::kEnter)) return false;
    if (pressed == 1U) ask_for_name(ui);
    return pressed.has_value();
  }

 private:
  void suit_format(const Ui& ui) {
    const ExportFormat& format = export_formats()[format_];
    moment_ = format.is_for_start ? ui.bench.document().span().low : ui.scene().time;
    size_ = format.usual_size;
  }

  void fields(Ui& ui, const ExportFormat& format) {
    const bool is_image = format.group == ExportFormat::Group::Image;
    if (is_image) number_row(ui, kPixels, size_, true);
    if (!format.is_series) return void(number_row(ui, kMoment, moment_));
    number_row(ui, kFrom, span_.low);
    number_row(ui, kTo, span_.high);
    if (is_image) number_row(ui, kFilmSpeed, speed_);
    number_row(ui, is_image ? kRate : kEvery, is_image ? rate_ : every_);
  }

  void ask_for_name(Ui& ui) const {
    const ExportFormat& format = export_formats()[format_];
    const Document& document = ui.bench.document();
    ExportJob::Plan plan{&format,
                         {},
                         format.is_series ? span_.low : moment_,
                         format.is_series ? span_.high : moment_,
                         format.group == ExportFormat::Group::Image ? speed_ / rate_ : every_,
                         rate_,
                         {.camera = document.camera,
                          .size = {size_[0], size_[1]},
                          .pixels_per_point = usual_pixels_per_point(size_[1]),
                          .background = ui.palette.stage,
                          .style = ui.bench.tab().lab->style},
                         ui.studio.paint};
    FilePath name = document.suggested_stem();
    name += fmt::format(
        "{}{}",
        format.group == ExportFormat::Group::Table ? fmt::format("-{}", format.about.name) : "",
        format.extension);
    ui.dialogs.choose_file(
        {"Export as",
         true,
         {std::string(format.extension)},
         name,
         [&ui, plan](const FilePath& path) mutable {
           plan.path = path;
           ui.bench.tab().running = false;
           ui.dialogs.open(progress_dialog(
               "Export", [plan, job = std::shared_ptr<ExportJob>()](Ui& in) mutable {
                 if (!job) job = std::make_shared<ExportJob>(in.bench.document(), plan);
                 const double share = job->step();
                 if (share >= 1)
                   in.bench.inform("Exported " + printable(plan.path.filename().string()));
                 return share;
               }));
         }});
  }

  std::size_t format_ = 0;
  Interval span_;
  double moment_;
  double speed_;
  double every_ = kUsualSampleInterval;
  double rate_ = kUsualFrameRate;
  std::array<double, 2> size_{};
};

}  // namespace

Dialog export_dialog(const Ui& ui) {
  return {"Export", 440, ExportForm(ui)};
}

}  // namespace carom
