#pragma once

// What a scene says to a student, and asks.

#include <functional>
#include <optional>

#include "core/reflect/values.hpp"

namespace carom {

struct Scene;

struct Hint {
  FormulaText value;
  std::string text;
  UnknownFields unknown;
};

enum class QuestionKind : std::uint8_t { Unmarked, Number, Choice };

struct Question {
  std::string text;
  std::string answer;
  FormulaText value{""};
  std::string unit;
  double tolerance = 0.02;
  SharedList<std::string> choices;
  int correct = 0;
  double points = 1;
  int tries = 3;
  SharedList<Hint> hints;
  bool predict = false;
  UnknownFields unknown;

  QuestionKind kind() const {
    if (!choices.empty()) return QuestionKind::Choice;
    return value.text.empty() ? QuestionKind::Unmarked : QuestionKind::Number;
  }
  bool is_marked() const { return kind() != QuestionKind::Unmarked; }
};

struct Lesson {
  std::string topic;
  std::string text;
  SharedList<Question> questions;
  std::optional<double> duration;
  std::string language;
  UnknownFields unknown;
};

using LessonTextVisitor = std::function<void(std::string& text, const std::string& pointer)>;

/// Visits each text that may hold parameters' values and TeX, which only a lesson has.
void for_each_prose(Scene& scene, const LessonTextVisitor& visit);
/// Visits the formula of each right answer and each hint.
void for_each_answer(Lesson& lesson, const LessonTextVisitor& visit);

/// Checks the rules that tie one of its fields to another. Throws InputError.
void check_lesson(Scene scene);

}  // namespace carom
