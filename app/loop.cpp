#include "app/loop.hpp"

namespace carom {
namespace {

/// A longer pause between frames is not made up for, so nothing leaps after a stall.
constexpr double kLongestTick = 0.1;  // s
/// Frames keep coming this long after the last input, for tooltips; then only now and again.
constexpr double kAlertTime = 0.8;  // s

}  // namespace

Loop::Loop(Workbench& bench, Preferences& preferences, Recovery& recovery)
    : bench_(bench), preferences_(preferences), shell_(bench, preferences, Shell::Output::OpenGl) {
  shell_.use_studio(screen_.studio());
  shell_.use_recovery(recovery);
}

bool Loop::is_idle() const {
  return last_turn_ - last_activity_ > kAlertTime;
}

bool Loop::turn(const RenderTarget& surface, double scale, bool is_visible) {
  const bool was_idle = is_idle();
  const double now = steady_seconds();
  const double seconds = now - std::exchange(last_turn_, now);
  if (std::exchange(is_woken_, false) || shell_.has_input_waiting() || bench_.tab().running ||
      bench_.document().is_busy() || (bench_.shows_lesson() && bench_.homework().is_busy()))
    last_activity_ = now;
  shell_.frame(surface.size, scale, seconds);
  shell_.tick(was_idle ? 0 : std::min(seconds, kLongestTick));
  if (was_idle || shell_.has_quit() || now - last_save_ > kAlertTime) save_changed_preferences();
  const std::size_t fingerprint = shell_.fingerprint();
  const bool is_changing = std::exchange(fingerprint_, fingerprint) != fingerprint || !is_idle();
  if (!is_changing && is_polished_) return false;
  is_polished_ = !is_changing;
  if (is_visible) draw(surface, is_polished_);
  return is_visible;
}

void Loop::save_changed_preferences() {
  if (saved_ == preferences_) return;
  save_preferences(saved_ = preferences_, config_folder());
  last_save_ = last_turn_;
}

/// A picture that is going to stay on screen is worth the best quality.
void Loop::draw(const RenderTarget& surface, bool stays) {
  const std::array qualities{stays ? Quality() : moving_quality_, kFastQuality,
                             Quality()};  // by QualityChoice
  if (surface.size.x > 0 && surface.size.y > 0)
    screen_.draw(bench_.document().frame(), shell_,
                 qualities[static_cast<std::size_t>(preferences_.quality)], surface);
}

}  // namespace carom
