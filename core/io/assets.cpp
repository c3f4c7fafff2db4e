#include "core/io/assets.hpp"

#include <fmt/format.h>

#include <map>

#include "core/base/words.hpp"
#include "core/geometry/polyhedron.hpp"
#include "core/io/picture_files.hpp"
#include "core/io/platform.hpp"
#include "core/io/scene_files.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/soft_queries.hpp"

namespace carom {
namespace {

/// Calls visit(asset, pointer) for each asset that `wanted` picks, copying no list needlessly.
template <class Wanted, class Visit>
void for_each_asset(Scene& scene, const Wanted& wanted, const Visit& visit) {
  const Scene before = scene;
  const auto visit_meshes = [&](const auto& body, std::string_view list, std::size_t index) {
    for (const auto& [place, mesh] : meshes_in(body.shape)) {
      const std::string pointer = fmt::format("{}/{}/shape{}/file", list, index, place);
      if (wanted(mesh->file))
        visit(*static_cast<Asset<Polyhedron>*>(resolve(ref_of(scene), pointer).data), pointer);
    }
  };
  for (std::size_t i = 0; i < before.bodies.size(); ++i)
    visit_meshes(before.bodies[i], "/bodies", i);
  for (std::size_t i = 0; i < before.prototypes.size(); ++i)
    if (const auto* body = std::get_if<PrototypeOf<Body>>(&before.prototypes[i]))
      visit_meshes(*body, "/prototypes", i);
  for (std::size_t i = 0; i < before.solids.size(); ++i)
    visit_meshes(before.solids[i], "/solids", i);
  for (std::size_t i = 0; i < before.cloths.size(); ++i)
    if (wanted(before.cloths[i].file))
      visit(scene.cloths.edit()[i].file, fmt::format("/cloths/{}/file", i));
  for (std::size_t i = 0; i < soft_count(before); ++i)
    if (wanted(soft_at(before, i).picture))
      visit(edit_soft(scene, i).picture, soft_pointer(scene, i) + "/picture");
  for (std::size_t i = 0; scene.mobile && i < scene.mobile->plates.size(); ++i)
    if (wanted(scene.mobile->plates[i].picture))
      visit(scene.mobile->plates.edit()[i].picture, fmt::format("/mobile/plates/{}/picture", i));
}

/// `read` takes a file's bytes. Its errors are given the place and the path.
template <class Contents, class Read>
Asset<Contents> asset_at(const std::string& path, const std::string& pointer, const Read& read) {
  try {
    std::string text = read_file(whole_path(path));
    const std::size_t fingerprint = std::hash<std::string>()(text);
    return {path, path, std::make_shared<const Contents>(read(std::move(text))), fingerprint};
  } catch (const InputError& error) {
    const Diagnostic& found = error.diagnostic();
    throw InputError(at_pointer(pointer), found.kind, printable(path, 300) + ": " + found.cause,
                     found.remedy);
  }
}

Asset<Polyhedron> mesh_at(const std::string& path, const std::string& pointer, Warnings& warnings) {
  return asset_at<Polyhedron>(path, pointer, [&](std::string text) {
    MeshFile mesh = read_mesh(std::move(text));
    if (mesh.holes > 0)
      warnings.push_back({at_pointer(pointer), Problem::Value,
                          fmt::format("{} is open, with {}; its mass and shape are those of the "
                                      "solid that flat lids close",
                                      printable(path, 300), counted(mesh.holes, "hole")),
                          "to keep a hollow, give its walls a thickness"});
    return std::move(mesh.surface);
  });
}

/// Reads each file once, however many assets name it.
class Loader {
 public:
  explicit Loader(Warnings& warnings) : warnings_(warnings) {}

  void operator()(Asset<Polyhedron>& mesh, const std::string& pointer) {
    Asset<Polyhedron>& known = meshes_[mesh.path];
    if (!known.contents && !mesh.path.empty()) known = mesh_at(mesh.path, pointer, warnings_);
    mesh = known;
  }

  void operator()(Asset<SoftPlan>& sheet, const std::string& pointer) const {
    sheet = sheet.path.empty() ? Asset<SoftPlan>()
                               : asset_at<SoftPlan>(sheet.path, pointer, read_sheet);
  }

  void operator()(Asset<Picture>& picture, const std::string& pointer) {
    const auto [known, is_new] = pictures_.try_emplace(picture.path);
    try {
      if (is_new && !picture.path.empty())
        known->second = std::make_shared<const Picture>(load_picture(whole_path(picture.path)));
    } catch (const InputError& error) {
      const Diagnostic& found = error.diagnostic();
      warnings_.push_back({at_pointer(pointer), found.kind,
                           printable(picture.path, 300) + " " + found.cause,
                           found.remedy + ". The default picture is shown."});
    }
    picture = {picture.path, picture.path, known->second};
  }

 private:
  Warnings& warnings_;
  std::map<std::string, Asset<Polyhedron>> meshes_;
  std::map<std::string, std::shared_ptr<const Picture>> pictures_;
};

}  // namespace

void change_paths(SceneFile& file, const std::function<FilePath(std::string)>& change) {
  for (Scene* scene : {static_cast<Scene*>(&file), file.start ? &*file.start : nullptr})
    if (scene != nullptr)
      for_each_asset(
          *scene, [](const auto& asset) { return !asset.path.empty(); },
          [&](auto& asset, const std::string& /*pointer*/) {
            asset.path = change(asset.path).string();  // generic_string would spoil //server
            std::ranges::replace(asset.path, static_cast<char>(FilePath::preferred_separator), '/');
          });
}

void make_paths_whole(SceneFile& file, const FilePath& folder) {
  change_paths(file, [&](std::string path) {
    std::ranges::replace(path, '\\', '/');  // as saved on Windows
    const bool lost_its_folder = is_in_browser() && !is_plain_file(folder / path);  // in a picker
    return whole_path(folder / (lost_its_folder ? FilePath(path).filename() : FilePath(path)));
  });
}

void make_paths_relative(SceneFile& file, const FilePath& folder) {
  change_paths(file, [&](const std::string& path) {
    const FilePath plain = whole_path(path).lexically_proximate(whole_path(folder));
    // Through a symbolic link, ".." leads somewhere else.
    return whole_path(folder / plain) == whole_path(path)
               ? plain
               : resolved_path(path).lexically_proximate(resolved_path(whole_path(folder)));
  });
}

void load_assets(Scene& scene, Warnings& warnings) {
  Loader loader(warnings);
  for_each_asset(
      scene, [](const auto& asset) { return asset.path != asset.loaded_path; },
      [&](auto& asset, const std::string& pointer) { loader(asset, pointer); });
}

}  // namespace carom
