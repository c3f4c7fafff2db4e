#include "core/workbench/outline.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

constexpr std::array kOutlinedSettings{"/mobile",   "/platform", "/box", "/contact",
                                       "/lighting", "/camera",   "/look"};
/// With more structures than this, their balls are listed as loose ones.
constexpr std::size_t kMaxStructures = 100;

/// Each takes the objects that it made from `is_loose`.
void add_groups(const Document& document, std::vector<bool>& is_loose,
                std::vector<Branch>& branches) {
  const Scene& start = document.draft().start;
  for (std::size_t i = 0; i < start.make.size(); ++i) {
    const std::string pointer = child_pointer("/make", i);
    Branch group{Branch::Kind::Group, place_name(start, pointer), pointer};
    const RecipeBase& recipe = base_of(start.make[i]);
    for (std::size_t made = 0; made < recipe.id_count; ++made) {
      const std::optional<std::size_t> object =
          object_with(document.scene(), with_id(id_of(recipe.first_id) + made));
      if (!object) continue;
      is_loose[*object] = false;
      group.children.push_back(static_cast<std::uint32_t>(*object));
    }
    branches.push_back(std::move(group));
  }
}

void add_structures(const Scene& scene, std::vector<bool>& is_loose,
                    std::vector<Branch>& branches) {
  if (scene.links.empty()) return;
  const std::vector<std::uint32_t> structures = structures_of(scene);
  std::map<std::uint32_t, std::vector<std::uint32_t>> members;
  for (const Link& link : scene.links)
    if (const std::size_t ball = index_of(scene, link.ends[0]); is_loose[ball])
      members[structures[ball]];
  if (members.size() > kMaxStructures) return;
  for (std::uint32_t i = 0; i < scene.balls.size(); ++i) {
    if (!is_loose[i] || !members.contains(structures[i])) continue;
    members[structures[i]].push_back(i);
    is_loose[i] = false;
  }
  int number = 0;
  for (auto& [structure, balls] : members)
    branches.push_back(
        {Branch::Kind::Objects, fmt::format("Structure {}", ++number), "", std::move(balls)});
}

/// Depth first, as a tree is read.
void list_plates(int plate, int depth, std::vector<std::uint32_t>& plates) {
  if (plate >= plate_count(depth)) return;
  plates.push_back(plate);
  for (const int child : {2 * plate + 1, 2 * plate + 2}) list_plates(child, depth, plates);
}

std::vector<Branch> whole_outline(const Document& document) {
  const Scene& scene = document.scene();
  std::vector<Branch> branches{{Branch::Kind::Objects, "Objects"}};
  std::vector<bool> is_loose(object_count(scene), true);
  add_groups(document, is_loose, branches);
  add_structures(scene, is_loose, branches);
  for (std::uint32_t i = 0; i < is_loose.size(); ++i)
    if (is_loose[i]) branches[0].children.push_back(i);
  if (branches[0].children.empty()) branches.erase(branches.begin());
  for (const char* list : kPartLists) {
    std::vector<std::uint32_t> items(find_value(view_of(scene), list)->size());
    std::iota(items.begin(), items.end(), 0);
    if (!items.empty())
      branches.push_back({Branch::Kind::List, place_name(scene, list), list, std::move(items)});
  }
  for (const char* setting : kOutlinedSettings)
    if (is_in_outline(scene, setting))
      branches.push_back({Branch::Kind::Setting, place_name(scene, setting), setting});
  if (scene.mobile)
    list_plates(0, scene.mobile->depth,
                std::ranges::find(branches, "/mobile", &Branch::pointer)->children);
  branches.push_back({Branch::Kind::Setting, "Scene"});
  return branches;
}

/// Links, which may be millions, are named without a walk through the descriptions.
std::string child_name(const Scene& scene, const Branch& branch, std::uint32_t child) {
  if (branch.has_objects()) return object_name(scene, object_at(scene, child).id);
  if (branch.pointer == "/mobile") return fmt::format("Plate {}", child);
  return branch.pointer == "/links" ? fmt::format("Link {}", child)
                                    : place_name(scene, child_pointer(branch.pointer, child));
}

}  // namespace

bool is_in_outline(const Scene& scene, const std::string& pointer) {
  const View value = find_value(view_of(scene), pointer).value();
  const auto is_it = [&](const char* each) { return pointer == each; };
  return (std::ranges::any_of(kPartLists, is_it) ||
          std::ranges::any_of(kOutlinedSettings, is_it)) &&
         (value.kind() == Kind::Record || value.size() > 0);
}

std::vector<Branch> outline_of(const Document& document, std::string_view search) {
  std::vector<Branch> branches = whole_outline(document);
  const std::string wanted = lower_case(trimmed(search));
  const auto misses = [&](const std::string& name) {
    return lower_case(name).find(wanted) == std::string::npos;
  };
  for (Branch& branch : branches)
    if (misses(branch.title))
      std::erase_if(branch.children, [&](std::uint32_t child) {
        return misses(child_name(document.scene(), branch, child));
      });
  std::erase_if(branches, [&](const Branch& branch) {
    return branch.children.empty() && misses(branch.title);
  });
  return branches;
}

}  // namespace carom
