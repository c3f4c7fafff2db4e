#include <fmt/format.h>

#include <span>

#include "core/base/words.hpp"
#include "core/scene/names.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/view/mobile_graph.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxRows = 40;

std::string parties_in(const Ui& ui, ObjectRef a, ObjectRef b) {
  return fmt::format("{} and {}", object_name(ui.scene(), a), object_name(ui.scene(), b));
}

/// A row with a time or size at its right end.
bool event_row(const Ui& ui, int key, const std::string& name, const std::string& figure, ImU32 dot,
               bool is_picked) {
  const Vec2 end = imgui::vec(ImGui::GetCursorScreenPos()) +
                   Vec2(ImGui::GetContentRegionAvail().x - width_of(figure), 0);
  ImGui::PushID(key);
  const bool is_clicked = list_row(ui, name, is_picked, dot);
  ImGui::PopID();
  draw_text(imgui::vec(round(end)), ui.palette.dim, figure);
  return is_clicked;
}

std::string from_now(const Ui& ui, double time) {
  const double seconds = time - ui.scene().time;
  return std::abs(seconds) < 1e-9 ? "now"
         : seconds < 0            ? fmt::format("{:.4f} s ago", -seconds)
                                  : fmt::format("in {:.4f} s", seconds);
}

void list_queue(Ui& ui, const Forecast& forecast) {
  std::optional<std::size_t>& picked = ui.explanation.picked;
  if (forecast.last) {
    text("Last", ui.palette.dim);
    if (event_row(ui, -1, parties_of(*forecast.last, ui.scene()),
                  from_now(ui, forecast.last->impact.time), ui.palette.accent, !picked))
      picked.reset();
  }
  if (!forecast.dropped.empty()) text("Dropped: that collision made them stale", ui.palette.dim);
  for (const Prediction& each : forecast.dropped) {
    event_row(ui, -2, parties_of(each, ui.scene()), from_now(ui, each.impact.time),
              ui.palette.error, false);
    tooltip(ui, "Stale",
            fmt::format("Predicted from a path that ended when {} met.",
                        parties_of(*forecast.last, ui.scene())));
  }
  text(forecast.queue.empty() ? "No collision is coming." : "Queue: each ball's next collision",
       ui.palette.dim);
  for (std::size_t i = 0; i < forecast.queue.size(); ++i) {
    const Prediction& each = forecast.queue[i];
    if (event_row(ui, static_cast<int>(i), parties_of(each, ui.scene()),
                  from_now(ui, each.impact.time),
                  each.spoiler ? ui.palette.dim : ui.palette.warning, picked == i))
      picked = i;
    if (each.spoiler)
      tooltip(ui, "Will go stale",
              fmt::format("{} meet first.", parties_of(forecast.queue[*each.spoiler], ui.scene())));
  }
}

void list_platform(Ui& ui, const Scene& scene) {
  std::vector<std::pair<ObjectRef, double>> pushes;
  for (std::size_t i = 0; i < scene.balls.size(); ++i)
    if (const double push = length(platform_force(scene, i)); push > 0)
      pushes.emplace_back(scene.balls[i].id, push);
  text(counted(pushes.size(), "ball") + " on the platform", ui.palette.dim);
  for (const auto& [id, push] : std::span(pushes).first(std::min(pushes.size(), kMaxRows)))
    if (event_row(ui, 0, object_name(scene, id), shown_number(push, 3) + " N", ui.palette.accent,
                  ui.selection().primary() == id))
      ui.selection().select(id);
}

void list_contacts(Ui& ui, const Frame& frame) {
  if (frame.scene.platform) list_platform(ui, frame.scene);
  int key = 0;
  const auto row = [&](ObjectRef a, ObjectRef b, double impulse, ImU32 dot) {
    if (event_row(ui, ++key, parties_in(ui, a, b), shown_number(impulse, 3) + " N·s", dot,
                  ui.selection().primary() == a))
      ui.selection().select(a);
  };
  const double since = frame.scene.time - frame.scene.time_step;
  const auto recent = std::ranges::count_if(
      frame.impacts, [&](const Impact& impact) { return impact.time > since; });
  text(
      counted(std::max<std::size_t>(recent, frame.impacts_in_step), "impact") + " in the last step",
      ui.palette.dim);
  for (const Impact& impact : std::span(frame.impacts).last(recent))
    row(impact.a.id, impact.b.id, impact.impulse, ui.palette.warning);
  text(counted(frame.contacts.size(), "resting contact"), ui.palette.dim);
  const ObjectRef chosen = ui.selection().primary();
  for (const bool is_chosen : {true, false})
    for (const ContactMark& contact : frame.contacts)
      if (static_cast<std::size_t>(key) < recent + kMaxRows &&
          is_chosen == (contact.a == chosen || (contact.b == chosen && chosen != kNoObject)))
        row(contact.a, contact.b, contact.impulse, packed({0.3, 0.85, 0.5}));
}

std::string term(double coefficient, std::string_view power) {
  return fmt::format(" {} {}{}", coefficient < 0 ? "−" : "+", shown_number(std::abs(coefficient)),
                     power);
}

void show_equation(const Ui& ui, const Prediction& prediction, double seconds) {
  const Path apart = prediction.path_a - prediction.path_b;
  if (prediction.surface.empty()) {
    readout(ui, "q", shown_vector(apart.position) + " m",
            "It points from the second centre to the first.");
    readout(ui, "v", shown_vector(apart.velocity) + " m/s",
            "The first ball's velocity less the second's.");
    note(ui, prediction.quadratic ? "v²t² + 2(q·v)t + q² − (r₁ + r₂)² = 0"
                                  : "|q + vt + ½gt²|² = (r₁ + r₂)², a quartic");
  } else {
    note(ui, "½(g·n)t² + (v·n)t + gap = 0");
  }
  if (const std::optional<Vec3>& terms = prediction.quadratic)
    text(fmt::format("{}t²{}{} = 0", shown_number(terms->x), term(terms->y, "t"),
                     term(std::abs(terms->z) < 1e-11 ? 0 : terms->z, "")),
         ui.palette.accent);
  readout(ui, "t", shown_number(std::abs(seconds) < 1e-9 ? 0 : seconds, 6) + " s",
          "The first root at which they are closing.");
}

void show_velocities(const Ui& ui, const Impact& impact) {
  readout(ui, "Normal n", shown_vector(impact.normal),
          "The tangent plane is at right angles to it.");
  readout(ui, "Impulse", shown_number(impact.impulse) + " N·s",
          "The impulse on the first object, along the normal.");
  for (const Impact::Party& party : {impact.a, impact.b}) {
    if (party.id == kNoObject) continue;
    text(object_name(ui.scene(), party.id), ui.palette.text);
    readout(ui, "  before", shown_vector(party.before) + " m/s", "The plain arrow.");
    readout(ui, "  after", shown_vector(party.after) + " m/s", "The green arrow.");
  }
}

void show_forces(const Ui& ui, const Frame& frame) {
  const std::optional<std::size_t> object = object_with(frame.scene, ui.selection().primary());
  if (!object) return note(ui, "Select an object to see each force on it.");
  bold_text(ui,
            fmt::format("Forces on {}, in N", object_name(frame.scene, ui.selection().primary())));
  Vec3 sum;
  for (const NamedForce& each : forces_on(frame, *object)) {
    readout(ui, each.name, shown_vector(each.force, 2),
            each.other && each.other != kNoObject
                ? "From " + object_name(frame.scene, *each.other) + "."
                : "An arrow in the view.");
    sum += each.force;
  }
  ImGui::Separator();
  readout(ui, "Sum", shown_vector(sum, 2), "Its mass times its acceleration, unless it is locked.");
}

}  // namespace

void update_explanation(Ui& ui) {
  Explanation& explanation = ui.explanation;
  const SharedFrame& frame = ui.bench.document().draft().now;
  if (!ui.layout().explains()) explanation = {};
  if (!ui.layout().explains() || explanation.frame == frame) return;
  explanation = {frame};
  const bool is_heavy = ui.bench.tab().running && frame->scene.balls.size() > 2000;
  if (frame->solver != SolverKind::Events || is_heavy) return;
  const Forecast& forecast = explanation.forecast.emplace(forecast_of(*frame, kMaxRows));
  const bool is_at_impact = forecast.last && frame->scene.time - forecast.last->impact.time < 1e-9;
  if (!is_at_impact && !forecast.queue.empty()) explanation.picked = 0;
}

void event_list(Ui& ui) {
  if (is_mobile_alone(ui.scene()))
    return note(ui,
                "Nothing collides in a mobile. The Objects page shows the matrices that place each "
                "plate, and "
                "pointing at a plate gives its normal and its brightness there.");
  command_faces(ui, {{"previous-impact", "Previous collision"}, {"next-impact", "Next collision"}});
  const Frame& frame = ui.bench.document().frame();
  imgui::begin_child("Events");
  if (ui.explanation.forecast)
    list_queue(ui, *ui.explanation.forecast);
  else if (frame.solver == SolverKind::Steps)
    list_contacts(ui, frame);
  else
    note(ui, "Stop to see the queue of so many balls.");
  ImGui::EndChild();
}

void event_details(Ui& ui) {
  if (is_mobile_alone(ui.scene())) return;
  const Frame& frame = ui.bench.document().frame();
  const auto& [shown, forecast, picked] = ui.explanation;
  if (forecast && (picked || forecast->last)) {
    const Prediction& prediction = picked ? forecast->queue[*picked] : *forecast->last;
    bold_text(ui, parties_of(prediction, frame.scene));
    if (!picked)
      note(ui, fmt::format("As predicted at {} s:", shown_number(prediction.made_at, 5)));
    show_equation(ui, prediction, prediction.impact.time - prediction.made_at);
    ImGui::Separator();
    return show_velocities(ui, prediction.impact);
  }
  show_forces(ui, frame);
  if (frame.impacts.empty()) return;
  const Impact& last = frame.impacts.back();
  ImGui::Separator();
  bold_text(ui,
            fmt::format("{}, {}", parties_in(ui, last.a.id, last.b.id), from_now(ui, last.time)));
  show_velocities(ui, last);
}

}  // namespace carom
