#include <fmt/format.h>

#include "core/check/grading/marks.hpp"
#include "core/export/charts.hpp"
#include "core/export/markup.hpp"
#include "core/io/bundle.hpp"
#include "core/io/picture_files.hpp"

namespace carom {
namespace {

constexpr Vec2 kPlotSize{400, 260};

constexpr std::string_view kReportStyle = R"(
body { font: 16px/1.5 Inter, system-ui, sans-serif; color: #1d232e; background: #fff; max-width: 54em; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.6em; margin-bottom: 0 }
h2 { font-size: 1.1em; margin: 0; display: flex; justify-content: space-between; gap: 1em }
h2 span, .quiet, dt, figcaption { color: #5b6575; font-weight: normal }
h2 span { white-space: nowrap }
.score { font-size: 1.25em; margin: 0.2em 0 1.2em }
section { border-left: 4px solid #c62828; background: #f6f7f9; padding: 0.7em 1em; margin: 0.7em 0 }
section.earned { border-color: #1b8a5a }
section.extra { border-color: #aab2bf }
p, dd { margin: 0.2em 0; overflow-wrap: anywhere }
dl { display: grid; grid-template-columns: 5.5em 1fr; margin: 0.5em 0 }
dt { margin: 0.2em 0 }
dd { white-space: pre-wrap }
figure { margin: 0.6em 0 0 }
svg, img { max-width: 100%; height: auto }
pre { background: #fff; padding: 0.6em; margin: 0.3em 0; overflow-x: auto; font-size: 0.85em }
)";

std::string figures_of(const Finding& finding) {
  std::string html;
  for (const Chart& chart : finding.plots) html += chart_svg(chart, kPlotSize);
  if (!html.empty())
    return "<figure>" + html +
           "<figcaption>Before and after the first difference.</figcaption></figure>\n";
  if (!finding.strip) return {};
  return fmt::format(
      R"(<figure><img alt="The three pictures side by side" src="data:image/png;base64,{}">)"
      "<figcaption>Expected, found, and in red where they differ.</figcaption></figure>\n",
      base64_of(png_bytes(*finding.strip)));
}

std::string section_of(const AssignmentPart& part, const PartMark& mark) {
  std::string html = fmt::format("<section class=\"{}\"><h2>{} <span>{} of {}{}</span></h2>\n",
                                 mark.is_earned() ? "earned"
                                 : part.extra     ? "extra"
                                                  : "lost",
                                 xml_text(part.name), points_text(mark.points(part)),
                                 points_text(part.points), part.extra ? " extra" : "");
  if (!mark.is_earned() && !part.task.empty())
    html += fmt::format("<p class=\"quiet\">{}</p>\n", xml_text(part.task));
  html += fmt::format("<p>{}</p>\n", xml_text(mark.finding.summary));
  if (mark.is_earned()) return html + "</section>\n";
  std::string details;
  for (const Finding::Detail& detail : details_with_hint(part, mark.finding))
    details += fmt::format(detail.label == "mistake" && !mark.finding.mistake.empty()
                               ? fmt::runtime("<dt>{}</dt><dd><b>{}</b></dd>\n")
                               : fmt::runtime("<dt>{}</dt><dd>{}</dd>\n"),
                           detail.label, xml_text(detail.text));
  if (!details.empty()) html += "<dl>" + details + "</dl>\n";
  html += figures_of(mark.finding);
  if (!mark.printed.empty())
    html += fmt::format("<p class=\"quiet\">The program printed:</p><pre>{}</pre>\n",
                        xml_text(mark.printed));
  return html + "</section>\n";
}

}  // namespace

std::string results_html(const Results& results) {
  const std::string title =
      xml_text(results.assignment.title.empty() ? "Results" : results.assignment.title);
  std::string html = fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{}</title><style>{}</style></head><body>
)",
                                 title, kReportStyle);
  for (const Marks& marks : results.programs) {
    html += fmt::format(
        "<h1>{}</h1>\n<p class=\"score\"><b>{}</b> <span class=\"quiet\">{}seed {}</span></p>\n",
        title, results.score_text(marks),
        marks.name.empty() ? "· " : "· " + xml_text(marks.name) + " · ", results.seed);
    for (std::size_t i = 0; i < marks.parts.size(); ++i)
      html += section_of(results.assignment.parts[i], marks.parts[i]);
  }
  return html + "</body></html>\n";
}

}  // namespace carom
