#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxExceptions = 1000;

constexpr FieldInfo kRestitution{"restitution",
                                 "Restitution",
                                 "",
                                 "The share of the closing speed that a bounce gives back.",
                                 Effect::Physics,
                                 kFraction,
                                 Style::Slider};
constexpr FieldInfo kSlidingFriction{
    "friction",      "Friction", "", "Coulomb's coefficient of sliding friction.",
    Effect::Physics, kFriction};
constexpr FieldInfo kStaticFriction =
    added_field({"static_friction", "Static friction", "",
                 "Holds a contact that is not sliding. It is never taken as less than friction.",
                 Effect::Physics, kFriction});
constexpr FieldInfo kRollingFriction =
    added_field({"rolling_friction", "Rolling friction", "",
                 "Resists rolling with a torque of at most this × radius × normal force.",
                 Effect::Physics, kFriction});
constexpr FieldInfo kTwistingFriction =
    added_field({"twisting_friction", "Twisting friction", "",
                 "Resists a ball's spin on the spot with a torque of at most this × friction × "
                 "radius × normal force.",
                 Effect::Physics, kFriction},
                3);

template <class Record>
void add_coefficients(Table<Record>& table) {
  table.add(&Record::restitution, added_field(kRestitution));
  table.add(&Record::friction, added_field(kSlidingFriction));
  table.add(&Record::static_friction, kStaticFriction);
  table.add(&Record::rolling_friction, kRollingFriction);
  table.add(&Record::twisting_friction, kTwistingFriction);
  table.add(&Record::temperature,
            added_field({"temperature", "Temperature", "J",
                         "The temperature, as kT. A ball leaves a hot wall, plane or locked object "
                         "as if from a gas at that temperature.",
                         Effect::Physics, kAnySize}));
}

}  // namespace

void describe(Table<SurfaceMaterial>& table) {
  add_coefficients(table);
}

void describe(Table<ContactException>& table) {
  table.add(&ContactException::ends, {"ends",
                                      "Ends",
                                      "",
                                      "The names of two objects, soft bodies, planes or groups.",
                                      Effect::Physics,
                                      {},
                                      Style::Bookkeeping});
  table.add(
      &ContactException::collide,
      {"collide", "Collide", "", "Whether the two collide. If not, they pass through each other."});
  add_coefficients(table);
}

std::vector<Choice> choices_of(ContactRule /*tag*/) {
  return {
      {"impulse", "Impulse", "The physical rule: equal and opposite impulses keep momentum."},
      {"mirror", "Mirror",
       "Each velocity is reflected in the tangent plane. Keeps every speed, but not momentum."}};
}

void describe(Table<Contact>& table) {
  table.add(&Contact::rule, {"rule", "Rule", "", "How two balls bounce off each other."});
  table.add(&Contact::restitution, kRestitution);
  table.add(&Contact::friction, kSlidingFriction);
  table.add(&Contact::static_friction, kStaticFriction);
  table.add(&Contact::rolling_friction, kRollingFriction);
  table.add(&Contact::twisting_friction, kTwistingFriction);
  table.add(&Contact::pairs,
            {"pairs", "Objects collide", "",
             "Whether objects hit each other. Walls and planes stop them either way."});
  table.add(&Contact::merge, {.name = "merge",
                              .label = "Merge impacts",
                              .help = "Whether a heap may be moved by a fast method that solves "
                                      "its impacts together. Its results are then approximate.",
                              .sparse = true,
                              .since = 2});
  table.add(&Contact::exceptions,
            added_field({.name = "exceptions",
                         .label = "Exceptions",
                         .help = "Coefficients for particular pairs, which override their "
                                 "materials. If two name the same pair, the later one counts.",
                         .max_items = kMaxExceptions}));
}

}  // namespace carom
