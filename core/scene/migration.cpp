#include "core/scene/migration.hpp"

#include <nlohmann/json.hpp>

#include "core/base/words.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/json/stream.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/make/fitting.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/prose.hpp"
#include "core/scene/references.hpp"

namespace carom {
namespace {

constexpr double kOldSoftening = 0.1;  // m
constexpr double kOldTwistingFriction = 0.1;

constexpr auto kChangedFields = std::to_array<std::string_view>(
    {"version", "tumbles", "strength", "softening", "return_factor", "snap", "twisting_friction"});

/// Lists where a file gives those fields a value.
class StatedFields final : public JsonListener {
 public:
  bool enter(const std::string& key, Container container) override {
    std::string pointer = open_.empty() ? "" : next_pointer(key);
    open_.push_back({std::move(pointer), container});
    return true;
  }
  void leave() override { open_.pop_back(); }
  void take(const std::string& key, const Json& value) override {
    const auto is_it = [&](std::string_view name) { return same_word(key, name); };
    if (open_.back().container == Container::Array)
      ++open_.back().items;
    else if (!value.is_null() && std::ranges::any_of(kChangedFields, is_it))
      pointers.insert(next_pointer(key));
  }

  std::set<std::string> pointers;

 private:
  struct Open {
    std::string pointer;
    Container container = Container::Object;
    std::size_t items = 0;
  };

  std::string next_pointer(const std::string& key) {
    Open& parent = open_.back();
    return parent.pointer + "/" +
           (parent.container == Container::Array ? std::to_string(parent.items++)
                                                 : lower_case(key));
  }

  std::vector<Open> open_;
};

/// A number that named a counter was computed from the counter's first value, which takes its
/// place.
void replace_counters_in_formulas(Scene& scene) {
  if (!scene.has_formulas || scene.counters.empty()) return;
  for (std::size_t i = 0; i < scene.counters.size(); ++i) {
    const std::string first = formula_at(view_of(scene), child_pointer("/counters", i) + "/value")
                                  .value_or(exact_text(scene.counters[i].value));
    for (const Binding& binding : bindings_in(view_of(scene)))
      bind(ref_of(scene),
           {binding.pointer,
            with_name_replaced(binding.formula, scene.counters[i].name, "(" + first + ")")});
  }
}

void let_splits_lose_spin(Scene& scene) {
  for (Rule& rule : scene.rules.edit())
    for (SceneAction& action : base_of(rule).actions.edit())
      if (auto* split = std::get_if<SplitAction>(&action)) split->keeps_spin = false;
}

/// Its text was plain. One that has since been given marked questions is written in today's way.
void keep_text_plain(Scene& scene) {
  if (std::ranges::none_of(scene.lesson->questions, &Question::is_marked))
    for_each_prose(scene, [](std::string& text, const std::string& /*pointer*/) {
      text = escaped_prose(text);
    });
}

}  // namespace

bool Migration::states(const std::string& pointer) {
  assert(std::ranges::count(kChangedFields, split_pointer(pointer).back()) == 1);
  if (!stated_) {
    StatedFields stated;
    stream_json(json_, stated);
    stated_ = std::move(stated.pointers);
  }
  return stated_->contains(pointer);
}

void Migration::fill_in_objects(Scene& scene, const std::string& pointer) {
  for (std::size_t i = 0; i < scene.bodies.size(); ++i)
    if (!states(child_pointer(pointer + "/bodies", i) + "/tumbles"))
      scene.bodies.edit()[i].tumbles = false;
  for (std::size_t i = 0; i < scene.prototypes.size(); ++i)
    if (auto* body = std::get_if<PrototypeOf<Body>>(&scene.prototypes.edit()[i]);
        body != nullptr && !states(child_pointer(pointer + "/prototypes", i) + "/tumbles"))
      body->tumbles = false;
  for (Recipe& recipe : scene.make.edit()) recipe = handout_sized(recipe);
}

void Migration::fill_in_forces(Scene& scene, const std::string& pointer) {
  change_forces(scene, [&](Force& force, const std::string& place) {
    std::visit(
        [&]<class Kind>(Kind& kind) {
          if constexpr (std::is_same_v<Kind, Drag>)
            if (!states(pointer + place + "/strength")) kind.strength = Drag().strength;
          if constexpr (std::is_base_of_v<CentralField, Kind>)
            if (!states(pointer + place + "/softening")) kind.softening = kOldSoftening;
          if constexpr (std::is_same_v<Kind, Planet>) kind.adds = true;
        },
        force);
  });
}

void Migration::apply(Scene& scene, const std::string& pointer, int outer_version) {
  if (scene.version == kFormatVersion &&
      (outer_version == kFormatVersion || states(pointer + "/version")))
    return;
  scene.version = kFormatVersion;
  fill_in_objects(scene, pointer);
  fill_in_forces(scene, pointer);
  if (!states(pointer + "/springs/return_factor"))
    scene.springs.return_factor = handout_springs().return_factor;
  if (!states(pointer + "/springs/snap")) scene.springs.snap = handout_springs().snap;
  if (!states(pointer + "/contact/twisting_friction"))
    scene.contact.twisting_friction = kOldTwistingFriction;
  let_splits_lose_spin(scene);
  replace_counters_in_formulas(scene);
  if (scene.lesson) keep_text_plain(scene);
}

}  // namespace carom
