#include "core/scene/described.hpp"
#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

template <class Record>
void add_header(Table<Record>& table) {
  table.add(&Scene::schema, {"$schema",
                             "Schema",
                             "",
                             "Where an editor finds the JSON Schema.",
                             Effect::Look,
                             {},
                             Style::Bookkeeping,
                             true});
  table.add(&Scene::version, {"version",
                              "Version",
                              "",
                              "The version of the file format. A higher one needs a newer Carom.",
                              Effect::Look,
                              {1, kFormatVersion},
                              Style::Bookkeeping});
  table.add(&Scene::lab, {"lab",
                          "Lab",
                          "",
                          "Chooses the keys and panels, never the physics.",
                          Effect::Look,
                          {},
                          Style::Bookkeeping});
  table.add(&Scene::title, {"title",
                            "Title",
                            "",
                            "The scene's name in the gallery and in exports.",
                            Effect::Look,
                            {},
                            Style::Paragraph,
                            true});
  table.add(&Scene::description, {"description",
                                  "Description",
                                  "",
                                  "What to watch for.",
                                  Effect::Look,
                                  {},
                                  Style::Paragraph,
                                  true});
  table.add(&Scene::time, {"time",
                           "Time",
                           "s",
                           "The moment that the scene shows.",
                           Effect::Initial,
                           {0, 1e24},
                           Style::Bookkeeping});
  table.add(&Scene::seed, {"seed",
                           "Seed",
                           "",
                           "It decides every random choice, so the same seed gives the same scene.",
                           Effect::Initial,
                           {-kLargestExactInteger, kLargestExactInteger}});
  table.add(&Scene::draws, {"draws",
                            "Draws",
                            "",
                            "How many random choices the seed has made so far.",
                            Effect::Physics,
                            {0, kLargestExactInteger},
                            Style::Bookkeeping});
  table.add(&Scene::wall_draws, added_field({"wall_draws",
                                             "Wall draws",
                                             "",
                                             "How many random choices hot walls have made so far.",
                                             Effect::Physics,
                                             {0, kLargestExactInteger},
                                             Style::Bookkeeping}));
  table.add(&Scene::solver, {"solver", "Method", "", "How motion is computed."});
  table.add(&Scene::time_step,
            {"time_step",
             "Time step",
             "s",
             "How far Step goes, and the longest step that motion is computed in.",
             Effect::Physics,
             {1e-24, 1e18}});
  table.add(&Scene::planar, added_field({"planar", "Planar", "",
                                         "Keeps every object at its z, turning about z only."}));
}

template <class Record>
void add_contents(Table<Record>& table) {
  table.add(&Scene::lesson,
            added_field({"lesson", "Lesson", "",
                         "Text and questions. A scene that has them opens in a simple view.",
                         Effect::Look}));
  table.add(
      &Scene::parameters,
      added_field({.name = "parameters",
                   .label = "Parameters",
                   .help = "Sliders. Any number may be a formula of them, such as \"=2*speed\".",
                   .effect = Effect::Initial,
                   .max_items = 100}));
  table.add(&Scene::measures,
            added_field({.name = "measures",
                         .label = "Measures",
                         .help = "Named results of a run, such as a range or a period.",
                         .effect = Effect::Initial,
                         .max_items = 100}));
  table.add(&Scene::graphs,
            added_field({.name = "graphs",
                         .label = "Graphs",
                         .help = "Graphs, which are shown side by side under the scene.",
                         .effect = Effect::Look,
                         .max_items = 12}));
  table.add(
      &Scene::instruments,
      added_field({.name = "instruments",
                   .label = "Instruments",
                   .help = "Rulers, protractors and stopwatches. They do not affect the motion.",
                   .effect = Effect::Look,
                   .max_items = 100}));
  table.add(&Scene::box, {"box", "World box", "", "The world, centred on the origin."});
  table.add(&Scene::contact,
            {"contact", "Bounce and friction", "", "What happens when things meet."});
  table.add(&Scene::forces,
            {"forces", "Forces", "", "Accelerations that act on every object, whatever its mass."});
  table.add(&Scene::planes, {.name = "planes",
                             .label = "Planes",
                             .help = "Fixed surfaces, infinite or finite.",
                             .max_items = 10'000});
  table.add(&Scene::surfaces,
            added_field({.name = "surfaces",
                         .label = "Surfaces",
                         .help = "Fixed, smooth sheets with two sides, such as a bowl.",
                         .max_items = kMaxSurfaces},
                        3));
  table.add(&Scene::platform,
            {"platform", "Platform", "",
             "A springy floor at y = 0, a metre thick. Bodies meet it as a hard one."});
  table.add(&Scene::springs,
            {"springs", "Springs", "", "How links behave, unless they say otherwise."});
  table.add(&Scene::head,
            {"head", "Head", "",
             "The ball that keys call the head: in a file, its index. Without it, the first.",
             Effect::Physics, kId, Style::Plain, true});
  table.add(&Scene::tail,
            {"tail", "Tail", "",
             "The ball that keys call the tail: in a file, its index. Without it, the last.",
             Effect::Physics, kId, Style::Plain, true});
  table.add(&Scene::glide, {"glide",
                            "Glide",
                            "",
                            "A ball on its way to where a key or the mouse sent it.",
                            Effect::Physics,
                            {},
                            Style::Bookkeeping,
                            true});
  table.add(&Scene::mobile, {"mobile", "Mobile", "", "A tree of bump-mapped plates."});
  table.add(&Scene::assignment, {"assignment",
                                 "Compare",
                                 "",
                                 "What Compare asks of another program's trajectory.",
                                 Effect::Look,
                                 {},
                                 Style::Plain,
                                 true});
  table.add(&Scene::lighting, {"lighting", "Light", "", "What lights the scene.", Effect::Look});
  table.add(&Scene::look, {"look", "Appearance", "", "How the scene is drawn.", Effect::Look});
  table.add(&Scene::camera, {"camera", "Camera", "", "The point of view.", Effect::Look});
  table.add(&Scene::balls,
            {.name = "balls", .label = "Balls", .help = "Solid spheres.", .max_items = kMaxBalls});
  table.add(&Scene::bodies, {.name = "bodies",
                             .label = "Bodies",
                             .help = "Solids made of triangles.",
                             .max_items = kMaxBodies});
  table.add(&Scene::cloths, added_field({.name = "cloths",
                                         .label = "Cloths",
                                         .help = "Sheets that stretch, shear, bend and tear.",
                                         .max_items = kMaxSoftBodies},
                                        3));
  table.add(&Scene::solids, added_field({.name = "solids",
                                         .label = "Soft solids",
                                         .help = "Elastic solids, such as rubber or jelly.",
                                         .max_items = kMaxSoftBodies},
                                        3));
  table.add(
      &Scene::links,
      {.name = "links",
       .label = "Links",
       .help = "Springs between balls. Balls that links connect do not collide with each other.",
       .max_items = kMaxLinks});
  table.add(&Scene::skins, {.name = "skins",
                            .label = "Skins",
                            .help = "Triangles stretched over balls. They never collide.",
                            .sparse = true,
                            .max_items = kMaxBalls});
  table.add(
      &Scene::joints,
      added_field({.name = "joints",
                   .label = "Joints",
                   .help = "What ties objects to each other and to the world. They have no mass.",
                   .max_items = kMaxJoints}));
  table.add(&Scene::make, {.name = "make",
                           .label = "Groups",
                           .help = "Recipes, each of which makes a group of objects at the start, "
                                   "after those that are listed.",
                           .effect = Effect::Initial,
                           .sparse = true});
  table.add(&Scene::groups, added_field({.name = "groups",
                                         .label = "Groups",
                                         .help = "Which objects each named recipe made.",
                                         .style = Style::Bookkeeping}));
}

template <class Record>
void add_rules(Table<Record>& table) {
  table.add(&Scene::counters,
            added_field({.name = "counters",
                         .label = "Counters",
                         .help = "Numbers that actions change and that formulas read.",
                         .effect = Effect::Initial,
                         .max_items = 100}));
  table.add(&Scene::prototypes, added_field({.name = "prototypes",
                                             .label = "Prototypes",
                                             .help = "Objects that actions make copies of.",
                                             .effect = Effect::Initial,
                                             .max_items = 100}));
  table.add(&Scene::setup,
            added_field(
                {.name = "setup",
                 .label = "Setup actions",
                 .help = "Actions that are carried out once, after the recipes, to make the start.",
                 .effect = Effect::Initial,
                 .max_items = 100}));
  table.add(&Scene::controls,
            added_field({.name = "controls",
                         .label = "Controls",
                         .help = "Keys that the scene answers, in place of its lab.",
                         .effect = Effect::Physics,
                         .max_items = 30}));
  table.add(
      &Scene::rules,
      added_field(
          {.name = "rules",
           .label = "Rules",
           .help = "What happens when things collide, at a time, or when a formula turns true.",
           .effect = Effect::Physics,
           .max_items = 200}));
  table.add(&Scene::banners,
            added_field({.name = "banners",
                         .label = "Banners",
                         .help = "Words over the scene. The first that applies is shown.",
                         .effect = Effect::Look,
                         .max_items = 30}));
  table.add(
      &Scene::log,
      added_field(
          {.name = "log",
           .label = "Log",
           .help =
               "Forces and states that a script set, in order of time. Every run sets them again.",
           .style = Style::Bookkeeping,
           .max_items = kMaxLogEntries},
          3));
  table.add(&Scene::log_done,
            added_field({.name = "log_done",
                         .label = "Log done",
                         .help = "How many entries of the log have been applied so far.",
                         .range = {0, kMaxLogEntries},
                         .style = Style::Bookkeeping},
                        3));
}

}  // namespace

std::vector<Choice> choices_of(SolverChoice /*tag*/) {
  return {{"auto", "Auto", "Events where it can, otherwise steps."},
          {"events", "Events", "Jumps from collision to collision, exactly."},
          {"steps", "Steps", "Advances in time steps, and handles any scene."}};
}

std::vector<Choice> choices_of(Walls /*tag*/) {
  return {{"solid", "Solid", "Objects bounce off the walls."},
          {"wrap", "Wrap", "What leaves by one wall comes back by the opposite one."},
          {"none", "None", "Open space."}};
}

void describe(Table<Box>& table) {
  table.add(&Box::size,
            {"size", "Size", "m", "Width, height and depth.", Effect::Physics, kLength});
  table.add(&Box::walls, {"walls", "Walls", "", "What the walls do."});
  table.add(&Box::rotation, {"rotation", "Rotation", "°",
                             "Turns the picture, and global gravity as the box feels it."});
  table.add(&Box::material, kMaterialField);
}

void describe(Table<ObjectGroup>& table) {
  table.add(&ObjectGroup::name, kNameField);
  table.add(&ObjectGroup::first_id,
            {"first_id", "First id", "",
             "The id of its first object. The other ids follow in order.", Effect::Physics, kId});
  table.add(&ObjectGroup::count,
            {"count", "Count", "", "How many it made.", Effect::Physics, {0, kMaxBalls}});
}

void describe(Table<Criteria>& table) {
  table.add(
      &Criteria::duration,
      {"duration", "Duration", "s",
       "How long a program must follow the motion. A trajectory that ends sooner is incomplete.",
       Effect::Look, kLength});
  table.add(&Criteria::tolerance,
            {.name = "tolerance",
             .label = "Tolerance",
             .unit = "m",
             .help = "How far from its place an object may be. Without it, that is 0.001 m, or "
                     "what an assignment's integrators need.",
             .effect = Effect::Look,
             .range = kLength,
             .sparse = true});
  table.add(&Criteria::energy_tolerance,
            added_field({"energy_tolerance",
                         "Energy tolerance",
                         "",
                         "How far off the energy may be, as a share of the greatest kinetic "
                         "energy. Without it, that is 0.01, or what the integrators need.",
                         Effect::Look,
                         {1e-9, 1e9}},
                        3));
  table.add(&Criteria::integrators,
            added_field({.name = "integrators",
                         .label = "Integrators",
                         .help = "The methods that are sure to earn an assignment's marks.",
                         .effect = Effect::Look,
                         .max_items = 5},
                        3));
  table.add(&Criteria::step,
            added_field({"step",
                         "Program's step",
                         "s",
                         "The step that a program is told to take. Without it, that is the scene's "
                         "time step, or 0.001 s for a START.json.",
                         Effect::Look,
                         {1e-30, 1e30}},
                        3));
  table.add(&Criteria::exactly,
            added_field(
                {"exactly", "Exactly", "",
                 "A program must use the first of the integrators, with that step.", Effect::Look},
                3));
}

void describe(Table<Scene>& table) {
  add_header(table);
  add_contents(table);
  add_rules(table);
}

void describe(Table<SceneFile>& table) {
  add_header(table);
  add_contents(table);
  add_rules(table);
  table.add(&SceneFile::progress,
            added_field({.name = "progress",
                         .label = "Progress",
                         .help = "What the run had measured and counted by the saved moment.",
                         .style = Style::Bookkeeping},
                        3));
  table.add(&SceneFile::start, {"start",
                                "Start",
                                "",
                                "The scene that Restart returns to, when that is not this one.",
                                Effect::Initial,
                                {},
                                Style::Bookkeeping,
                                true});
}

template const Type& type_of<Scene>();

View view_of(const Scene& scene) {
  return {&type_of<Scene>(), &scene};
}
View view_of(const SceneFile& file) {
  return {&type_of<SceneFile>(), &file};
}
Ref ref_of(Scene& scene) {
  return {&type_of<Scene>(), &scene};
}
Ref ref_of(SceneFile& file) {
  return {&type_of<SceneFile>(), &file};
}

}  // namespace carom
