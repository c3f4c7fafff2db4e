#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

constexpr Range kStiffness{0, 1e12};
constexpr Range kRatio{1, kNeverSnaps};

}  // namespace

void describe(Table<Link>& table) {
  table.add(&Link::ends,
            {"ends", "Ends", "", "Its two balls: in a file, their indices.", Effect::Physics, kId});
  table.add(&Link::relaxed,
            {"relaxed",
             "Relaxed",
             "m",
             "The length at which it exerts nothing. Without it, its length at load.",
             Effect::Physics,
             {0, 1e12}});
  table.add(&Link::snapped, {"snapped", "Snapped", "",
                             "A snapped link stays listed, exerts nothing and is not drawn."});
  table.add(&Link::snapped_at, {"snapped_at",
                                "Snapped at",
                                "s",
                                "When it snapped.",
                                Effect::Physics,
                                {0, 1e13},
                                Style::Bookkeeping,
                                true});
  table.add(&Link::stiffness, {"stiffness", "Stiffness", "N/m", "Its own, in place of the scene's.",
                               Effect::Physics, kStiffness, Style::Plain, true});
  table.add(&Link::stressed, {"stressed", "Stressed at", "×", "Its own, in place of the scene's.",
                              Effect::Physics, kRatio, Style::Plain, true});
  table.add(&Link::snap, {"snap", "Snaps at", "×", "Its own, in place of the scene's.",
                          Effect::Physics, kRatio, Style::Plain, true});
  table.add(&Link::color, {"color", "Colour", "", "Its colour while it is not stressed.",
                           Effect::Look, kFraction, Style::Swatch, true});
}

void describe(Table<Springs>& table) {
  table.add(&Springs::stiffness,
            {"stiffness", "Stiffness", "N/m",
             "The force of a link for each metre that it is stretched or squeezed.",
             Effect::Physics, kStiffness});
  table.add(&Springs::return_factor,
            {"return_factor", "Return factor", "",
             "Scales that force while a link returns toward its relaxed length. Lower damps more.",
             Effect::Physics, kFraction, Style::Slider});
  table.add(&Springs::stressed,
            {"stressed", "Stressed at", "×",
             "The multiple of its relaxed length at which a link begins to redden.",
             Effect::Physics, kRatio});
  table.add(&Springs::snap,
            {"snap", "Snaps at", "×",
             "The multiple of its relaxed length past which a link snaps. At 1e9 it never does.",
             Effect::Physics, kRatio});
}

std::vector<Choice> choices_of(SkinKind /*tag*/) {
  return {{"strip", "Strip", "Each ball makes a triangle with the two before it."},
          {"fan", "Fan", "Each ball makes a triangle with the first and the one before it."}};
}

void describe(Table<Skin>& table) {
  table.add(&Skin::kind, {"kind", "Kind", "", "How its balls make triangles.", Effect::Look});
  table.add(&Skin::balls, {"balls", "Balls", "",
                           "The balls that it is stretched over: in a file, their indices. The "
                           "first three run anticlockwise from outside.",
                           Effect::Physics, kId, Style::Plain, false, 2 * kMaxBalls});
  table.add(&Skin::color, {"color", "Colour", "", "Red, green and blue.", Effect::Look, kFraction,
                           Style::Swatch});
}

void describe(Table<Platform>& table) {
  table.add(&Platform::size,
            {"size", "Size", "m", "Its size along x and z.", Effect::Physics, kLength});
  table.add(&Platform::stiffness,
            {"stiffness", "Stiffness", "N/m",
             "Its push for each metre that a ball sinks; half that while the ball rises.",
             Effect::Physics, kStiffness});
  table.add(&Platform::friction, {"friction", "Friction", "",
                                  "Coulomb's coefficient. It stops a slide and never reverses it.",
                                  Effect::Physics, kFriction});
}

void describe(Table<Glide>& table) {
  table.add(&Glide::ball, {"ball", "Ball", "", "The ball being carried: in a file, its index.",
                           Effect::Physics, kId});
  table.add(&Glide::to, {"to", "To", "m", "Where it is going."});
  table.add(&Glide::seconds,
            {"seconds", "Seconds", "s", "How much longer that takes.", Effect::Physics, kStrength});
  table.add(&Glide::holds, {"holds", "Holds", "", "Whether it is held there afterwards."});
}

}  // namespace carom
