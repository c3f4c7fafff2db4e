#include "core/lesson/homework.hpp"

#include "core/lesson/typed_answer.hpp"

namespace carom {

Homework::Homework(const Scene& start, Student student)
    : student_(std::move(student)),
      record_(progress_key(start)),
      progress_(student_.progress_in(start)),
      draws_(draws_for(start, student_.id, progress_.round)),
      start_(with_parameters(start, draws_)),
      key_(start, draws_),
      refusals_(progress_.questions.size()) {}

void Homework::answer(std::size_t question, std::string_view typed, const Language& language) {
  if (question >= refusals_.size() || lesson().questions[question].kind() != QuestionKind::Number)
    return;
  TypedAnswer read = read_answer(typed, lesson().questions[question].unit, language.decimal_mark());
  if (read.readings.empty())
    refusals_[question] = read.has_wrong_unit ? Refusal::WrongUnit : Refusal::Unreadable;
  else
    waiting_[question] = std::move(read.readings);
}

void Homework::choose(std::size_t question, std::size_t choice) {
  if (question < refusals_.size() && choice < lesson().questions[question].choices.size())
    waiting_[question] = std::vector<double>(1, static_cast<double>(choice));
}

// After a reload the key is needed for the hints and the right answers.
bool Homework::is_busy() const {
  return !waiting_.empty() ||
         (!key_.is_done() && std::ranges::any_of(progress_.questions, [](const Attempts& each) {
           return each.tries > 0;
         }));
}

/// Another window may have used some tries.
void Homework::catch_up() {
  const LessonProgress stored = LessonProgress::from_text(student_.load(record_), lesson());
  for (std::size_t i = 0; stored.round == progress_.round && i < stored.questions.size(); ++i)
    if (stored.questions[i].tries > attempts(i).tries ||
        stored.questions[i].state != Attempts::State::Open)
      progress_.questions[i] = stored.questions[i];
}

/// Another window may have started over since, and then has the newer progress.
void Homework::keep() const {
  if (student_.progress_in(start_).round <= progress_.round)
    student_.save(record_, progress_.text(lesson()));
}

void Homework::work() {
  if (!is_busy() || !key_.advance() || waiting_.empty()) return;
  catch_up();
  for (const auto& [question, readings] : std::exchange(waiting_, {})) mark(question, readings);
  keep();
}

void Homework::mark(std::size_t question, const std::vector<double>& readings) {
  Attempts& own = progress_.questions[question];
  const ExpectedValue& right = solution(question)->right;
  const auto met =
      std::ranges::find_if(readings, [&](double each) { return right.is_met_by(each); });
  const double answer = met != readings.end() ? *met : readings[0];
  constexpr double kStoredDigits = 1e-9;
  refusals_[question] = Refusal::None;
  if (own.state != Attempts::State::Open) return;
  // A question that has no answer is not the student's fault.
  const bool is_right = met != readings.end() || !right.exists();
  if (!is_right && own.answer &&
      std::abs(*own.answer - answer) <= kStoredDigits * std::abs(answer)) {
    refusals_[question] = Refusal::Repeated;
    return;
  }
  own.answer = answer;
  if (++own.tries >= lesson().questions[question].tries) own.state = Attempts::State::Closed;
  if (is_right) own.state = Attempts::State::Right;
}

const Hint* Homework::hint(std::size_t question) const {
  const Attempts& own = attempts(question);
  if (solution(question) == nullptr || !own.answer || own.state == Attempts::State::Right)
    return nullptr;
  const std::vector<ExpectedValue>& hinted = solution(question)->hinted;
  for (std::size_t i = 0; i < hinted.size(); ++i)
    if (hinted[i].is_met_by(*own.answer)) return &lesson().questions[question].hints[i];
  return nullptr;
}

bool Homework::is_open_prediction(std::size_t question) const {
  return lesson().questions[question].predict && attempts(question).state == Attempts::State::Open;
}

bool Homework::hides_results() const {
  for (std::size_t i = 0; i < refusals_.size(); ++i)
    if (is_open_prediction(i)) return true;
  return false;
}

bool Homework::may_run() const {
  for (std::size_t i = 0; i < refusals_.size(); ++i)
    if (is_open_prediction(i) && (attempts(i).tries == 0 || is_being_marked(i))) return false;
  return true;
}

void Homework::close_predictions() {
  catch_up();
  for (std::size_t i = 0; i < refusals_.size(); ++i)
    if (is_open_prediction(i)) {
      progress_.questions[i].state = Attempts::State::Closed;
      refusals_[i] = Refusal::None;
    }
  keep();
}

void Homework::start_over() const {
  student_.save(record_, LessonProgress{progress_.round + 1}.text(lesson()));
}

}  // namespace carom
