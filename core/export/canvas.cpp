// What is written here is what Canvas's QTI importer reads. That gives full marks for every
// condition of a numerical question, so hints for wrong numbers cannot be carried.

#include "core/base/math.hpp"
#include "core/base/words.hpp"
#include "core/export/markup.hpp"
#include "core/export/quiz.hpp"
#include "core/export/zip.hpp"
#include "core/io/bundle.hpp"

namespace carom {
namespace {

std::string material_of(const std::string& html) {
  return fmt::format(R"(<material><mattext texttype="text/html">{}</mattext></material>)",
                     xml_text(html));
}

std::string metadata_field(std::string_view label, const std::string& entry) {
  return fmt::format(
      "<qtimetadatafield><fieldlabel>{}</fieldlabel><fieldentry>{}</fieldentry></qtimetadatafield>",
      label, entry);
}

std::string feedback_of(const std::string& ident, const std::string& html) {
  return fmt::format("<itemfeedback ident=\"{}\"><flow_mat>{}</flow_mat></itemfeedback>\n", ident,
                     material_of(html));
}

std::string feedback_condition(const std::string& test, const std::string& ident) {
  return fmt::format(
      R"(<respcondition continue="Yes"><conditionvar>{}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{}"/></respcondition>)"
      "\n",
      test, ident);
}

std::string equal_to(const std::string& value) {
  return fmt::format(R"(<varequal respident="response1">{}</varequal>)", value);
}

/// The parts of an item that depend on its kind.
struct QtiResponse {
  std::string type;
  std::string request;
  std::string field;
  std::string right;
  std::string conditions;
  std::string feedback;
};

/// Canvas keeps four decimals of a number, so a small one is asked for in a smaller unit.
QtiResponse numerical_response(const QuizGroup& group, const QuizItem& item) {
  constexpr double kLeastMargin = 1e-3;
  const auto [value, margin] = item.solution.right;
  const double fineness =
      std::min(std::abs(value) / 100, group.question.tolerance > 0 ? margin : kInfinity);
  const int exponent =
      value != 0 && fineness < kLeastMargin
          ? 3 * static_cast<int>(std::floor(math::log10(fineness / kLeastMargin) / 3))
          : 0;
  const double scale = math::pow(10, -exponent);
  const auto decimal = [&](double number) { return fmt::format("{:.6f}", scale * number); };
  const std::string unit = exponent == 0 ? group.question.unit
                                         : fmt::format("10^({}) {}", exponent, group.question.unit);
  return {
      "numerical_question", request_for_number(group.language, std::string(trimmed(unit))),
      R"(<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>)",
      fmt::format(
          R"(<or>{}<and><vargte respident="response1">{}</vargte><varlte respident="response1">{}</varlte></and></or>)",
          equal_to(decimal(value)), decimal(value - margin), decimal(value + margin))};
}

QtiResponse choice_response(const QuizItem& item) {
  const auto ident = [](double index) { return fmt::format("{}", 1001 + index); };
  QtiResponse response{.type = "multiple_choice_question",
                       .right = equal_to(ident(item.solution.right.value))};
  for (std::size_t i = 0; i < item.choices.size(); ++i) {
    const auto index = static_cast<double>(i);
    response.field += fmt::format(R"(<response_label ident="{}">{}</response_label>)", ident(index),
                                  material_of(item.choices[i]));
    const auto hinted = std::ranges::find(item.solution.hinted, index, &ExpectedValue::value);
    if (hinted == item.solution.hinted.end()) continue;
    response.conditions += feedback_condition(equal_to(ident(index)), ident(index) + "_fb");
    response.feedback +=
        feedback_of(ident(index) + "_fb", item.hints[hinted - item.solution.hinted.begin()]);
  }
  response.field = R"(<response_lid ident="response1" rcardinality="Single"><render_choice>)" +
                   response.field + "</render_choice></response_lid>";
  return response;
}

std::string qti_item(const Quiz& quiz, const QuizGroup& group, std::size_t variant,
                     const std::string& ident) {
  const QuizItem& item = group.items[variant];
  QtiResponse response =
      item.choices.empty() ? numerical_response(group, item) : choice_response(item);
  if (!item.explanation.empty()) {
    response.conditions.insert(0, feedback_condition("<other/>", "general_fb"));
    response.feedback += feedback_of("general_fb", item.explanation);
  }
  return fmt::format(
      R"(<item ident="{}" title="{}">
<itemmetadata><qtimetadata>{}{}</qtimetadata></itemmetadata>
<presentation>{}{}</presentation>
<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{}<respcondition continue="No"><conditionvar>{}</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
</resprocessing>
{}</item>
)",
      ident, xml_text(fmt::format("{}: {} ({})", group.lesson, group.name, variant + 1)),
      metadata_field("question_type", response.type),
      metadata_field("points_possible", fmt::format("{}", group.question.points)),
      material_of("<div>" + item_html(quiz, item, "pictures", response.request) + "</div>"),
      response.field, response.conditions, response.right, response.feedback);
}

std::string qti_sections(const Quiz& quiz, const std::string& ident) {
  std::string xml;
  for (std::size_t i = 0; i < quiz.groups.size(); ++i) {
    const QuizGroup& group = quiz.groups[i];
    xml += fmt::format(R"(<section ident="{}_{}" title="{}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>{}</points_per_item></selection_extension></selection></selection_ordering>
)",
                       ident, i, xml_text(group.lesson + ": " + group.name), group.question.points);
    for (std::size_t variant = 0; variant < group.items.size(); ++variant)
      xml += qti_item(quiz, group, variant, fmt::format("{}_{}_{}", ident, i, variant));
    xml += "</section>\n";
  }
  return xml;
}

}  // namespace

// Canvas matches an import with earlier ones by their identifiers, so those follow the contents.
std::string canvas_package(const Quiz& quiz) {
  constexpr std::string_view kDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  const std::string ident = fmt::format("carom{:08x}", checksum_of(qti_sections(quiz, "")));
  std::vector<ZipEntry> entries{
      {"imsmanifest.xml"},
      {ident + ".xml",
       fmt::format(R"({}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{}" title="{}">
<section ident="root_section">
{}</section>
</assessment>
</questestinterop>
)",
                   kDeclaration, ident, xml_text(printable(quiz.title, 200)),
                   qti_sections(quiz, ident))}};
  std::string resources = fmt::format(
      R"(<resource identifier="{0}" type="imsqti_xmlv1p2" href="{0}.xml"><file href="{0}.xml"/></resource>)"
      "\n",
      ident);
  for (const QuizPicture& picture : quiz.pictures) {
    entries.push_back({"pictures/" + picture.name, picture.png});
    resources += fmt::format(
        R"(<resource identifier="{0}_picture{1}" type="webcontent" href="{2}"><file href="{2}"/></resource>)"
        "\n",
        ident, entries.size(), entries.back().name);
  }
  entries[0].bytes = fmt::format(
      R"({}<manifest identifier="{}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations/>
<resources>
{}</resources>
</manifest>
)",
      kDeclaration, ident, resources);
  return zip_bytes(entries);
}

}  // namespace carom
