#pragma once

// Lessons' marked questions in many variants, for a course site to mark.

#include "core/lesson/answer_key.hpp"
#include "core/lesson/language.hpp"
#include "core/view/artist.hpp"

namespace carom {

inline constexpr std::size_t kMaxQuizVariants = 500;

/// One question with one set of numbers. Its texts are HTML, and it stands on its own.
struct QuizItem {
  std::string text;
  std::vector<std::string> choices;
  std::vector<std::string> hints;
  std::string explanation;
  Solution solution;
  std::size_t picture = 0;  ///< in the quiz's
};

/// The variants of one question, of which each student is to get one.
struct QuizGroup {
  std::string lesson;  ///< its title
  std::string name;
  Question question;
  Language language;
  std::vector<QuizItem> items;
};

struct QuizPicture {
  std::string name;
  std::string png;
  std::string description;
};

struct Quiz {
  std::string title;
  std::vector<QuizGroup> groups;
  std::vector<QuizPicture> pictures;
};

/// Makes a quiz a little at a time.
class QuizMaker {
 public:
  /// A lesson that draws nothing gets one variant. Throws InputError.
  QuizMaker(std::vector<Scene> lessons, std::size_t variants, Painter paint, Warnings& warnings);

  /// Returns the share that is done. Throws InputError if a variant has no answer.
  double advance();
  const Quiz& quiz() const { return quiz_; }

 private:
  struct Variant {
    std::size_t lesson = 0;
    std::size_t first_group = 0;
    Constants draws;
  };

  void add_items(const Variant& variant);
  std::size_t add_picture(const Scene& opening, const Language& language);

  std::vector<Scene> lessons_;
  Painter paint_;
  std::vector<Variant> variants_;
  std::size_t done_ = 0;
  std::optional<AnswerKey> key_;  ///< of the next variant
  Quiz quiz_;
};

/// Moodle XML, with a category for each question.
std::string moodle_xml(const Quiz& quiz);
/// QTI 1.2 in a zip, as Canvas imports it, with a group for each question.
std::string canvas_package(const Quiz& quiz);

/// An item's text, with its picture at an address, and for a number the unit to give it in.
std::string item_html(const Quiz& quiz, const QuizItem& item, std::string_view picture_folder,
                      const std::string& request);
std::string request_for_number(const Language& language, const std::string& unit);

}  // namespace carom
