#pragma once

#include "core/reflect/type_of.hpp"
#include "core/scene/scene.hpp"

namespace carom {

// Wide enough for atoms and for galaxies, in SI units.
inline constexpr Range kLength{1e-18, 1e24};
inline constexpr Range kPlace{-1e24, 1e24};
inline constexpr Range kMass{1e-40, 1e45};
inline constexpr Range kAnySize{0, 1e60};
inline constexpr Range kFraction{0, 1};
inline constexpr Range kStrength{0, 1e9};
inline constexpr Range kId{0, kMaxId};
inline constexpr Range kFriction{0, 100};
/// Every whole number up to here is exact in a double, as JSON readers hold it.
inline constexpr double kLargestExactInteger = 9007199254740991;

template <>
struct Items<ObjectRef> {
  static constexpr Kind kKind = Kind::Integer;
};

template <>
struct Items<NamedRef> {
  static_assert(std::is_standard_layout_v<NamedRef>, "so that its address is its name's");
  static constexpr Kind kKind = Kind::Text;
};

inline FieldInfo id_field(std::string_view name, std::string_view label, std::string_view help) {
  return {.name = name,
          .label = label,
          .help = help,
          .effect = Effect::Initial,
          .range = kId,
          .style = Style::Bookkeeping,
          .sparse = true,
          .defaults_to_place = true,
          .since = 2};
}

/// A field that a later format added, which files leave out while it has its default.
constexpr FieldInfo added_field(FieldInfo info, int format = 2) {
  info.sparse = true;
  info.since = format;
  return info;
}

inline constexpr FieldInfo kNameField = added_field(
    {"name", "Name", "", "What lists and messages call it. No two may be the same.", Effect::Look});

inline constexpr FieldInfo kMaterialField =
    added_field({"material", "Material", "",
                 "Its own coefficients. A pair takes the lesser of those that its two sides state, "
                 "or else the scene's."});
inline constexpr FieldInfo kChargeField =
    added_field({"charge",
                 "Charge",
                 "",
                 "The q of formula forces and pair potentials.",
                 Effect::Physics,
                 {-1e60, 1e60}});

/// The fields of a CurveFields.
template <class Kind>
void add_curve(Table<Kind>& table, FieldInfo formulas) {
  std::tie(formulas.effect, formulas.sparse) = std::pair(Effect::Initial, true);
  table.add(&Kind::formulas, formulas);
  table.add(&Kind::range, {"range",
                           "Range",
                           "",
                           "The least and greatest s of the formulas.",
                           Effect::Initial,
                           {},
                           Style::Plain,
                           true});
  table.add(&Kind::through,
            {"through", "Points", "m", "A smooth spline passes through these, in order.",
             Effect::Initial, kPlace, Style::Plain, true, kMaxCurvePoints});
  table.add(&Kind::closed, {"closed",
                            "Closed",
                            "",
                            "Whether its end joins its start.",
                            Effect::Initial,
                            {},
                            Style::Plain,
                            true});
}

// Each is built in the file that describes its kinds, so they need no declarations here.
extern template const Type& type_of<Force>();
extern template const Type& type_of<Shape>();
extern template const Type& type_of<Recipe>();
extern template const Type& type_of<Joint>();
extern template const Type& type_of<Graph>();
extern template const Type& type_of<Instrument>();
extern template const Type& type_of<Prototype>();
extern template const Type& type_of<SceneAction>();
extern template const Type& type_of<Rule>();

std::vector<Choice> choices_of(StepMethod);
void describe(Table<FixedSteps>& table);
void describe(Table<Ball>& table);
void describe(Table<Body>& table);
void describe(Table<Plane>& table);
std::vector<Choice> choices_of(SurfaceSweep);
void describe(Table<Surface>& table);

void describe(Table<Pin>& table);
void describe(Table<Pull>& table);
void describe(Table<Deformation>& table);
void describe(Table<Cloth>& table);
void describe(Table<SoftSolid>& table);

std::vector<Choice> choices_of(SkinKind);
void describe(Table<Link>& table);
void describe(Table<Springs>& table);
void describe(Table<Skin>& table);
void describe(Table<Platform>& table);
void describe(Table<Glide>& table);

void describe(Table<Plate>& table);
void describe(Table<Mobile>& table);

std::vector<Choice> choices_of(LightMode);
std::vector<Choice> choices_of(WallStyle);
std::vector<Choice> choices_of(Shading);
std::vector<Choice> choices_of(Coloring);
std::vector<Choice> choices_of(StructureView);
std::vector<Choice> choices_of(PlateView);
std::vector<Choice> choices_of(RestFrame);
void describe(Table<Lighting>& table);
void describe(Table<Look>& table);
void describe(Table<Camera>& table);

std::vector<Choice> choices_of(SolverChoice);
std::vector<Choice> choices_of(Walls);
std::vector<Choice> choices_of(ContactRule);
void describe(Table<Box>& table);
void describe(Table<Contact>& table);
void describe(Table<SurfaceMaterial>& table);
void describe(Table<ContactException>& table);
void describe(Table<ObjectGroup>& table);
void describe(Table<Criteria>& table);
std::vector<Choice> choices_of(Take);
void describe(Table<Parameter>& table);
void describe(Table<Measure>& table);
void describe(Table<Hint>& table);
void describe(Table<Question>& table);
void describe(Table<Lesson>& table);
void describe(Table<Provenance>& table);
void describe(Table<Counter>& table);
void describe(Table<Control>& table);
void describe(Table<Banner>& table);
std::vector<Choice> choices_of(Logged);
void describe(Table<LogEntry>& table);
void describe(Table<SavedMeasure>& table);
void describe(Table<SavedImpactCount>& table);
void describe(Table<SavedProgress>& table);
void describe(Table<Scene>& table);
void describe(Table<SceneFile>& table);

}  // namespace carom
