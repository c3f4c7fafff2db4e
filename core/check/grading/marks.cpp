#include "core/check/grading/marks.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/words.hpp"
#include "core/export/markup.hpp"
#include "core/export/tables.hpp"

namespace carom {
namespace {

constexpr std::size_t kLongestLine = 2000;

std::string report_of(const AssignmentPart& part, const PartMark& mark) {
  if (mark.is_earned()) return mark.finding.summary + "\n";
  std::string text =
      mark.finding.summary + "\n" + details_text(details_with_hint(part, mark.finding));
  return mark.printed.empty() ? text : text + "The program printed:\n" + mark.printed;
}

std::string junit_case(const AssignmentPart& part, const PartMark& mark, const std::string& suite) {
  const std::string opening = fmt::format(R"(    <testcase name="{}" classname="{}" time="{:.3f}")",
                                          xml_text(part.name), suite, mark.seconds);
  if (mark.is_earned()) return opening + "/>\n";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", opening,
                     part.extra        ? "skipped"
                     : mark.was_judged ? "failure"
                                       : "error",
                     xml_text(mark.finding.summary), xml_text(report_of(part, mark)));
}

std::string junit_suite(const Results& results, const Marks& marks) {
  const std::string name = xml_text(marks.name.empty() ? results.assignment.title : marks.name);
  std::string cases;
  int failures = 0;
  int errors = 0;
  int skipped = 0;
  for (std::size_t i = 0; i < marks.parts.size(); ++i) {
    const AssignmentPart& part = results.assignment.parts[i];
    cases += junit_case(part, marks.parts[i], name);
    if (!marks.parts[i].is_earned())
      ++(part.extra ? skipped : marks.parts[i].was_judged ? failures : errors);
  }
  return fmt::format(R"(  <testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}">
    <properties><property name="seed" value="{}"/><property name="score" value="{}"/></properties>
{}  </testsuite>
)",
                     name, marks.parts.size(), failures, errors, skipped, results.seed,
                     points_text(results.score(marks)), cases);
}

}  // namespace

double Results::score(const Marks& marks) const {
  double sum = 0;
  for (std::size_t i = 0; i < marks.parts.size(); ++i)
    sum += marks.parts[i].points(assignment.parts[i]);
  return sum;
}

bool Results::has_full_marks(const Marks& marks) const {
  for (std::size_t i = 0; i < marks.parts.size(); ++i)
    if (!assignment.parts[i].extra && !marks.parts[i].is_earned()) return false;
  return true;
}

std::string Results::score_text(const Marks& marks) const {
  return fmt::format("{} of {} points", points_text(score(marks)),
                     points_text(full_marks(assignment)));
}

std::vector<Finding::Detail> details_with_hint(const AssignmentPart& part, const Finding& finding) {
  std::vector<Finding::Detail> details = finding.details;
  if (finding.verdict == Verdict::Differs && !part.hint.empty())
    details.push_back({"hint", printable(part.hint, kLongestLine)});
  return details;
}

std::string points_text(double points) {
  return fmt::format("{:.9g}", std::round(100 * points) / 100);
}

// Extra credit that was not tried takes one line.
std::string results_text(const Results& results, const Marks& marks) {
  std::string text;
  for (std::size_t i = 0; i < marks.parts.size(); ++i) {
    const AssignmentPart& part = results.assignment.parts[i];
    const PartMark& mark = marks.parts[i];
    text += fmt::format(
        "{}, {} of {}{}: {}", printable(part.name), points_text(mark.points(part)),
        points_text(part.points), part.extra ? " extra" : "",
        part.extra && !mark.was_judged ? mark.finding.summary + "\n" : report_of(part, mark));
  }
  return text + fmt::format("{}, with seed {}\n", results.score_text(marks), results.seed);
}

// Gradescope shows the format "text" as it is, and takes a score above the maximum as extra credit.
std::string gradescope_json(const Results& results, const Marks& marks) {
  using Json = nlohmann::ordered_json;
  Json tests = Json::array();
  for (std::size_t i = 0; i < marks.parts.size(); ++i) {
    const AssignmentPart& part = results.assignment.parts[i];
    const PartMark& mark = marks.parts[i];
    tests.push_back({{"name", part.extra ? part.name + " (extra credit)" : part.name},
                     {"score", mark.points(part)},
                     {"max_score", part.extra ? 0 : part.points},
                     {"status", mark.is_earned() ? "passed" : "failed"},
                     {"output", report_of(part, mark)}});
  }
  const Json all{
      {"score", results.score(marks)},
      {"output", fmt::format("{}, with seed {}", results.score_text(marks), results.seed)},
      {"output_format", "text"},
      {"test_output_format", "text"},
      {"test_name_format", "text"},
      {"tests", tests}};
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string junit_xml(const Results& results) {
  std::string text =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n",
                  xml_text(results.assignment.title));
  for (const Marks& marks : results.programs) text += junit_suite(results, marks);
  return text + "</testsuites>\n";
}

std::string results_csv(const Results& results) {
  std::string text = std::string(kByteOrderMark) + "name,score,max_score,seed";
  for (const AssignmentPart& part : results.assignment.parts) text += "," + csv_text(part.name);
  text += ",detail\n";
  for (const Marks& marks : results.programs) {
    text += fmt::format("{},{},{},{}", csv_text(marks.name), points_text(results.score(marks)),
                        points_text(full_marks(results.assignment)), results.seed);
    for (std::size_t i = 0; i < marks.parts.size(); ++i)
      text += "," + points_text(marks.parts[i].points(results.assignment.parts[i]));
    text += "," + csv_text(first_failure(results, marks)) + "\n";
  }
  return text;
}

std::string first_failure(const Results& results, const Marks& marks) {
  for (std::size_t i = 0; i < marks.parts.size(); ++i)
    if (const Finding& finding = marks.parts[i].finding;
        !marks.parts[i].is_earned() && !results.assignment.parts[i].extra)
      return fmt::format("{}: {}", printable(results.assignment.parts[i].name),
                         finding.mistake.empty() ? finding.summary : finding.mistake);
  return {};
}

}  // namespace carom
