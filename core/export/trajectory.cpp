#include "core/export/trajectory.hpp"

#include <fmt/format.h>

#include "core/geometry/solid.hpp"
#include "core/reflect/json/stream.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

/// Calls visit(object, velocity, radius) for each object that is there.
template <class Visit>
void for_each_object(const Scene& scene, const Visit& visit) {
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (is_present(scene, i))
      visit(object_at(scene, i), velocity_of(scene, i), bounding_sphere(scene, i).radius);
}

std::string turning_cells(const Scene& scene, const Object& object) {
  const Quat q = orientation_of(object);
  return fmt::format(",{},{},{}", exact_text(q.w), joined({q.x, q.y, q.z}, ","),
                     joined(spin_of(scene, index_of(scene, object.id)), ","));
}

void write_xyz_sample(const Frame& frame, AtomicFile& out) {
  const Scene& scene = frame.scene;
  const Vec3& size = scene.box.size;
  out.write(fmt::format(
      "{}\nLattice=\"{} 0 0 0 {} 0 0 0 {}\" Origin=\"{}\" pbc=\"{}\" Time={} "
      "Properties=species:S:1:pos:R:3:id:I:1:velo:R:3:radius:R:1:color:R:3:masses:R:1:momenta:R:"
      "3\n",
      scene.balls.size() + enabled_bodies(scene), size.x, size.y, size.z, joined(-size / 2.0, " "),
      scene.box.walls == Walls::Wrap ? "T T T" : "F F F", scene.time));
  for_each_object(scene, [&](const Object& object, const Vec3& velocity, double radius) {
    out.write(fmt::format("X {} {} {} {} {} {} {}\n", joined(object.position, " "), object.id,
                          joined(velocity, " "), radius, joined(object.color, " "),
                          exact_text(object.mass), joined(object.mass * velocity, " ")));
  });
}

}  // namespace

std::string joined(const Vec3& v, std::string_view separator) {
  return fmt::format("{1}{0}{2}{0}{3}", separator, exact_text(v.x), exact_text(v.y),
                     exact_text(v.z));
}

std::string_view trajectory_heading(TrajectoryKind kind) {
  return kind == TrajectoryKind::Plain ? "time,id,x,y,z,vx,vy,vz\n"
                                       : "time,id,x,y,z,vx,vy,vz,qw,qx,qy,qz,wx,wy,wz\n";
}

void write_trajectory_rows(const Scene& scene, TrajectoryKind kind, const TextSink& put) {
  const std::string time = exact_text(scene.time);
  for_each_object(scene, [&](const Object& object, const Vec3& velocity, double /*radius*/) {
    put(fmt::format("{},{},{},{}{}\n", time, object.id, joined(object.position, ","),
                    joined(velocity, ","),
                    kind == TrajectoryKind::Plain ? "" : turning_cells(scene, object)));
  });
}

OpenRecording record_trajectory(const FilePath& path, TrajectoryKind kind) {
  return record_each(path, trajectory_heading(kind), [kind](const Frame& frame, AtomicFile& out) {
    write_trajectory_rows(frame.scene, kind, [&](std::string_view row) { out.write(row); });
  });
}

OpenRecording record_csv(const FilePath& path, const Shot& /*shot*/) {
  return record_trajectory(path, TrajectoryKind::Plain);
}

OpenRecording record_xyz(const FilePath& path, const Shot& /*shot*/) {
  return record_each(path, "", write_xyz_sample);
}

std::string summary_text(const Frame& frame, double solver_seconds) {
  const Scene& scene = frame.scene;
  const Totals& totals = frame.totals;
  std::string readings;
  for (std::size_t i = 0; i < frame.readings.size(); ++i)
    readings +=
        fmt::format("{}{}: {}", i > 0 ? ", " : "", json_string(scene.measures[i].name),
                    frame.readings[i].value ? exact_text(*frame.readings[i].value) : "null");
  return fmt::format(
      R"({{"time": {}, "solver": "{}", "approximate": {}, "balls": {}, "bodies": {}, "links": {}, "snapped": {}, )"
      R"("collisions": {{"pair": {}, "wall": {}, "merged": {}}}, "momentum": [{}], )"
      R"("energy": {{"kinetic": {}, "potential": {}, "elastic": {}, "dissipated": {}, "input": {}, "error": {}}}, )"
      R"("measures": {{{}}}, "solver_seconds": {:.6f}}})",
      scene.time, name_of(frame.solver), frame.is_approximate(), scene.balls.size(),
      enabled_bodies(scene), scene.links.size(), snapped_links(scene), frame.tally.pair_impacts,
      frame.tally.wall_impacts, frame.tally.heap_steps, joined(totals.momentum, ", "),
      totals.kinetic, totals.potential, totals.elastic, frame.tally.dissipated, frame.tally.input,
      frame.energy_error(), readings, solver_seconds);
}

}  // namespace carom
