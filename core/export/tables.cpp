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

const Mobile& mobile_in(const Frame& frame) {
  if (!frame.scene.mobile)
    throw InputError(at_pointer("/mobile"), Problem::Conflict,
                     "this scene has no mobile to make a table of", "open or add one");
  return *frame.scene.mobile;
}

void write_plates(const Frame& frame, AtomicFile& out) {
  const Mobile& mobile = mobile_in(frame);
  out.write("plate,parent,angle,frame,m00,m01,m02,m03,m10,m11,m12,m13,m20,m21,m22,m23\n");
  for (int plate = 0; plate < plate_count(mobile.depth); ++plate) {
    for (const auto& [name, pose] :
         {std::pair("parent", local_pose(mobile, plate)), {"world", world_pose(mobile, plate)}}) {
      out.write(fmt::format("{},{},{},{}", plate,
                            plate == 0 ? "" : std::to_string(parent_of(plate)),
                            exact_text(mobile.plates[plate].angle), name));
      for (int cell = 0; cell < 12; ++cell) out.write("," + exact_text(pose[cell % 4][cell / 4]));
      out.write("\n");
    }
  }
}

void write_curve(const Frame& frame, AtomicFile& out) {
  const BumpCurve& curve = mobile_in(frame).bump;
  out.write("u,f,slope,nx,ny,nz\n");
  for (int u = 0; u <= kCurveWidth; ++u)
    out.write(fmt::format("{},{},{},{}\n", u, exact_text(curve_height(curve, u)),
                          exact_text(curve_slope(curve, u)), joined(bump_normal(curve, u), ",")));
}

void write_links(const Frame& frame, AtomicFile& out) {
  const Scene& scene = frame.scene;
  out.write("link,a,b,relaxed,length,stress,snapped,snapped_at\n");
  for (std::size_t i = 0; i < scene.links.size(); ++i) {
    const Link& link = scene.links[i];
    const double reach = length_of(link, scene);
    out.write(fmt::format(
        "{},{},{},{},{:d},{}\n", i, link.ends[0], link.ends[1],
        joined({*link.relaxed, reach, stress_of(link, reach, scene.springs)}, ","), link.snapped,
        link.snapped && link.snapped_at ? exact_text(*link.snapped_at) : ""));
  }
}

}  // namespace

OpenRecording record_plates(const FilePath& path, const Shot& /*shot*/) {
  return record_last(path, write_plates);
}

OpenRecording record_curve(const FilePath& path, const Shot& /*shot*/) {
  return record_last(path, write_curve);
}

OpenRecording record_links(const FilePath& path, const Shot& /*shot*/) {
  return record_last(path, write_links);
}

std::string csv_text(std::string_view text) {
  const std::string_view start = trimmed(text);
  std::string field =
      !start.empty() && std::string_view("=+-@").find(start[0]) != std::string_view::npos ? "\"'"
                                                                                          : "\"";
  for (const char letter : printable(text, 4000)) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

}  // namespace carom
