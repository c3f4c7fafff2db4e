// What is written here is what question/format/xml/format.php reads.

#include "core/export/markup.hpp"
#include "core/export/quiz.hpp"
#include "core/io/bundle.hpp"

namespace carom {
namespace {

std::string html_element(std::string_view tag, const std::string& html,
                         const std::string& files = "") {
  return fmt::format("<{0} format=\"html\"><text>{1}</text>{2}</{0}>\n", tag, xml_text(html),
                     files);
}

/// A slash would begin another level. A category's name is HTML.
std::string category_name(const std::string& name) {
  std::string level;
  for (const char letter : xml_text(name)) level += letter == '/' ? "∕" : std::string(1, letter);
  return xml_text(level);
}

std::string numerical_answer(const ExpectedValue& target, int percent,
                             const std::string& feedback) {
  return fmt::format(
      "<answer fraction=\"{}\"><text>{:.12g}</text>{}<tolerance>{:.12g}</tolerance></answer>\n",
      percent, target.value, html_element("feedback", feedback), target.margin);
}

/// Moodle takes the first answer that fits, so the right one leads.
std::string numerical_answers(const QuizItem& item) {
  std::string xml = numerical_answer(item.solution.right, 100, "");
  for (std::size_t i = 0; i < item.hints.size(); ++i)
    if (item.solution.hinted[i].exists())
      xml += numerical_answer(item.solution.hinted[i], 0, item.hints[i]);
  return xml + "<unitgradingtype>0</unitgradingtype><showunits>3</showunits>\n";
}

std::string choice_answers(const QuizItem& item) {
  std::string xml = "<single>true</single><shuffleanswers>false</shuffleanswers>\n";
  for (std::size_t i = 0; i < item.choices.size(); ++i) {
    const auto index = static_cast<double>(i);
    const auto hinted = static_cast<std::size_t>(
        std::ranges::find(item.solution.hinted, index, &ExpectedValue::value) -
        item.solution.hinted.begin());
    xml +=
        fmt::format("<answer fraction=\"{}\" format=\"html\"><text>{}</text>{}</answer>\n",
                    item.solution.right.is_met_by(index) ? 100 : 0, xml_text(item.choices[i]),
                    html_element("feedback", hinted < item.hints.size() ? item.hints[hinted] : ""));
  }
  return xml;
}

/// Where a quiz allows several tries, a question has one more than it has hints.
std::string moodle_question(const Quiz& quiz, const QuizGroup& group, std::size_t variant) {
  const QuizItem& item = group.items[variant];
  const QuizPicture& picture = quiz.pictures[item.picture];
  std::string xml =
      fmt::format("<question type=\"{}\">\n<name><text>{}</text></name>\n",
                  item.choices.empty() ? "numerical" : "multichoice",
                  xml_text(fmt::format("{}: {} ({})", group.lesson, group.name, variant + 1)));
  xml += html_element("questiontext",
                      item_html(quiz, item, "@@PLUGINFILE@@",
                                request_for_number(group.language, group.question.unit)),
                      fmt::format(R"(<file name="{}" path="/" encoding="base64">{}</file>)",
                                  picture.name, base64_of(picture.png)));
  xml += html_element("generalfeedback", item.explanation);
  xml +=
      fmt::format("<defaultgrade>{}</defaultgrade><penalty>0</penalty>\n", group.question.points);
  xml += item.choices.empty() ? numerical_answers(item) : choice_answers(item);
  for (int again = 1; again < group.question.tries; ++again)
    xml += html_element("hint", group.language.say("Try again."));
  return xml + "</question>\n";
}

}  // namespace

std::string moodle_xml(const Quiz& quiz) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n";
  for (const QuizGroup& group : quiz.groups) {
    xml += fmt::format(
        "<question "
        "type=\"category\"><category><text>$course$/top/{}/{}</text></category></question>\n",
        category_name(group.lesson), category_name(group.name));
    for (std::size_t variant = 0; variant < group.items.size(); ++variant)
      xml += moodle_question(quiz, group, variant);
  }
  return xml + "</quiz>\n";
}

}  // namespace carom
