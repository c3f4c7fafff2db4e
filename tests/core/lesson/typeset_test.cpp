#include "core/lesson/typeset.hpp"

#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Prose with_height(std::string_view text, std::string_view language = "en") {
  return typeset(text, {Parameter{.name = "h", .value = 1.25, .unit = "m"}}, Language(language));
}

TEST(Typesetting, FillsInValuesInWordsAndInMathematics) {
  EXPECT_EQ(plain_words(with_height("From {h}.")), "From 1.25\u00A0m.");
  EXPECT_EQ(plain_words(with_height("Desde {h}.", "es")), "Desde 1,25\u00A0m.");
  EXPECT_EQ(plain_words(with_height("{h}", "es-MX")), "1.25\u00A0m");
  EXPECT_EQ(with_height("$h = {h}$", "de_DE.UTF-8")[0].tex, R"(h = {1{,}25\,\text{m}})");
  EXPECT_EQ(with_height(R"($\frac{h}{2}$)")[0].tex, R"(\frac{h}{2})");
}

TEST(Typesetting, GivesMathematicsAPlainForm) {
  EXPECT_EQ(plain_words(with_height(R"($v_0^2 = \frac{a + b}{2} \sqrt{g} \pi$)")),
            "v₀² = ((a + b)/2) √g π");
}

TEST(Typesetting, MendsCommandsThatJsonTookForControlCharacters) {
  EXPECT_EQ(with_height("$\frac{\rho}{\nu} \theta \beta$")[0].tex,
            R"(\frac{\rho}{\nu} \theta \beta)");
}

TEST(Typesetting, LeavesPricesAndEscapedSignsAlone) {
  for (const auto& [text, shown] : {std::pair("It costs $5 or $6.", "It costs $5 or $6."),
                                    {R"(\{h} and \$x\$)", "{h} and $x$"},
                                    {"{other} <b>", "{other} <b>"}}) {
    const Prose prose = with_height(text);
    EXPECT_EQ(plain_words(prose), shown);
    EXPECT_EQ(prose.size(), 1U) << text;
    EXPECT_EQ(prose[0].tex, "");
  }
}

TEST(Typesetting, HandsOnNoTexThatLinksStylesOrDefines) {
  for (const std::string text :
       {R"($\href{javascript:alert(1)}{x}$)", R"($\def\a{\a\a}\a$)",
        R"($\style{position:fixed}{x}$)", R"($\require{html}$)", R"($\includegraphics{a.png}$)",
        R"($x\) <b> \(y$)", R"($\rule{99em}{99em}$)"}) {
    EXPECT_EQ(plain_words(with_height(text)), text);
    EXPECT_EQ(with_height(text)[0].tex, "") << text;
  }
}

TEST(Typesetting, ShowsTheTextOfAnOlderSceneAsItWasWritten) {
  const Scene old =
      draft_of(
          R"({"version": 2, "parameters": [{"name": "h", "value": 1}], "lesson": {"text": "{h} and $x$"}})")
          .start;
  EXPECT_EQ(plain_words(typeset(old.lesson->text, old.parameters, {})), "{h} and $x$");
}

TEST(Languages, HaveTheirOwnWordsOrElseEnglish) {
  for (const std::string_view tag : {"es", "fr-CA", "de_AT.UTF-8", "pt-BR", "zh-Hans", "ar"}) {
    EXPECT_EQ(Language(tag).code(), tag.substr(0, 2));
    EXPECT_NE(Language(tag).say("Score: {0} of {1}", 1, 2), "Score: 1 of 2");
    EXPECT_EQ(Language(tag).is_right_to_left(), tag == "ar");
  }
  EXPECT_EQ(Language("it").say("Check"), "Check");
  EXPECT_EQ(Language("it").number(0.5), "0,5");
}

}  // namespace
}  // namespace carom
