#include "core/export/tables.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/export/recording.hpp"
#include "core/export/trajectory.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/view/mobile_graph.hpp"

namespace carom {

namespace {

const Mobile& mobile_in(const Scene& scene) {
  if (!scene.mobile)
    throw InputError(at_pointer("/mobile"), Problem::Conflict,
                     "this scene has no mobile to make a table of", "open or add one");
  return *scene.mobile;
}

OpenRecording record_table(const FilePath& path, std::string (*table)(const Scene&)) {
  return record_last(
      path, [table](const Frame& frame, AtomicFile& out) { out.write(table(frame.scene)); });
}

}  // namespace

std::string plates_table(const Scene& scene) {
  const Mobile& mobile = mobile_in(scene);
  return plates_table_with(mobile, [&](int plate) { return world_pose(mobile, plate); });
}

std::string plates_table_with(const Mobile& mobile,
                              const std::function<Mat4(int plate)>& world_of) {
  std::string text = "plate,parent,angle,frame,m00,m01,m02,m03,m10,m11,m12,m13,m20,m21,m22,m23\n";
  for (int plate = 0; plate < plate_count(mobile.depth); ++plate) {
    for (const auto& [name, pose] :
         {std::pair("parent", local_pose(mobile, plate)), {"world", world_of(plate)}}) {
      text += fmt::format("{},{},{},{}", plate, plate == 0 ? "" : std::to_string(parent_of(plate)),
                          exact_text(mobile.plates[plate].angle), name);
      for (int cell = 0; cell < 12; ++cell) text += "," + exact_text(pose[cell % 4][cell / 4]);
      text += "\n";
    }
  }
  return text;
}

std::string curve_table(const Scene& scene) {
  const BumpCurve& curve = mobile_in(scene).bump;
  return curve_table_with(
      curve, [&](double u) { return curve_slope(curve, u); }, normal_of_slope);
}

std::string curve_table_with(const BumpCurve& curve,
                             const std::function<double(double u)>& slope_at,
                             const std::function<Vec3(double slope)>& normal_of) {
  std::string text = "u,f,slope,nx,ny,nz\n";
  for (int u = 0; u <= kCurveWidth; ++u)
    text += fmt::format("{},{},{},{}\n", u, exact_text(curve_height(curve, u)),
                        exact_text(slope_at(u)), joined(normal_of(slope_at(u)), ","));
  return text;
}

std::string links_table(const Scene& scene) {
  std::string text = "link,a,b,relaxed,length,stress,snapped,snapped_at\n";
  for (std::size_t i = 0; i < scene.links.size(); ++i) {
    const Link& link = scene.links[i];
    const double reach = length_of(link, scene);
    text += fmt::format("{},{},{},{},{:d},{}\n", i, link.ends[0], link.ends[1],
                        joined({*link.relaxed, reach, stress_of(link, reach, scene.springs)}, ","),
                        link.snapped,
                        link.snapped && link.snapped_at ? exact_text(*link.snapped_at) : "");
  }
  return text;
}

std::string normals_table(const Scene& scene) {
  return normals_table_with(skin_normals(scene, NormalWeights::Equal));
}

std::string normals_table_with(const std::vector<SkinNormals>& skins) {
  std::string text = "skin,ball,nx,ny,nz\n";

  for (std::size_t skin = 0; skin < skins.size(); ++skin)
    for (const auto& [ball, normal] : skins[skin])
      text += fmt::format("{},{},{}\n", skin, ball, joined(normal, ","));
  return text;
}

OpenRecording record_normals(const FilePath& path, const Shot& /*shot*/) {
  return record_table(path, normals_table);
}

OpenRecording record_plates(const FilePath& path, const Shot& /*shot*/) {
  return record_table(path, plates_table);
}

OpenRecording record_curve(const FilePath& path, const Shot& /*shot*/) {
  return record_table(path, curve_table);
}

OpenRecording record_links(const FilePath& path, const Shot& /*shot*/) {
  return record_table(path, links_table);
}

}  // namespace carom
