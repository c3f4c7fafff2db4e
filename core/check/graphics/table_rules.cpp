#include "core/check/graphics/table_rules.hpp"

#include <fmt/format.h>

#include "core/check/reference.hpp"
#include "core/check/tolerances.hpp"
#include "core/export/tables.hpp"
#include "core/export/trajectory.hpp"
#include "core/view/mobile_graph.hpp"

namespace carom {
namespace {

using Mistakes = std::vector<TableRules::Mistake>;
using Tables = std::vector<std::string>;

double scenes_tolerance(const Scene& scene, std::string_view /*column*/, double /*expected*/) {
  return tolerance_of(scene);
}

/// A program sees a snap at the end of a step, and its method moves the moment a little.
double snap_tolerance(const Scene& scene, std::string_view column, double expected) {
  constexpr double kSteps = 4;
  constexpr double kShare = 0.005;
  return column == "snapped" ? 0 : kSteps * scene.time_step + kShare * expected;
}

std::string with_angles_scaled(Scene scene, double factor) {
  for (Plate& plate : scene.mobile->plates.edit()) plate.angle *= factor;
  return plates_table(scene);
}

/// `compose` gives a plate's world matrix from its parent's and its own.
std::string with_composition(const Mobile& mobile, Mat4 (*compose)(const Mat4&, const Mat4&)) {
  std::vector<Mat4> worlds(plate_count(mobile.depth));
  for (int plate = 0; plate < plate_count(mobile.depth); ++plate)
    worlds[plate] = plate == 0 ? local_pose(mobile, 0)
                               : compose(worlds[parent_of(plate)], local_pose(mobile, plate));
  return plates_table_with(mobile, [&](int plate) { return worlds[plate]; });
}

Mistakes plate_mistakes(const Scene& /*start*/, const Scene& end) {
  return {
      {"the plates turn the wrong way: a positive angle is anticlockwise from above",
       with_angles_scaled(end, -1)},
      {"angles in degrees are used as radians", with_angles_scaled(end, 1 / kDegree)},
      {"matrices are multiplied in the wrong order: the world's is the parent's times the plate's "
       "own",
       with_composition(*end.mobile,
                        [](const Mat4& parent, const Mat4& own) { return own * parent; })},
      {"the parent's matrix is left out",
       with_composition(*end.mobile, [](const Mat4& /*parent*/, const Mat4& own) { return own; })}};
}

/// At a control point, either side's slope is as right as their mean.
Tables right_curves(const Scene& end) {
  Tables tables{curve_table(end)};
  for (const double side : {-0.5, 0.5})
    tables.push_back(curve_table_with(
        end.mobile->bump, [&](double u) { return curve_slope(end.mobile->bump, u + side); },
        normal_of_slope));
  return tables;
}

Mistakes curve_mistakes(const Scene& /*start*/, const Scene& end) {
  const BumpCurve& curve = end.mobile->bump;
  Mistakes mistakes;
  for (const double side : {0.0, -0.5, 0.5}) {
    const auto slope = [&](double u) { return curve_slope(curve, u + side); };
    mistakes.insert(
        mistakes.end(),
        {{"the normal leans the wrong way: its x is minus the slope",
          curve_table_with(curve, slope, [](double each) { return normal_of_slope(-each); })},
         {"the normal is not made a unit vector",
          curve_table_with(curve, slope, [](double each) { return Vec3(-each, 0, 1); })},
         {"the slope is not divided by the 10 between control points",
          curve_table_with(
              curve, [&](double u) { return 10 * slope(u); }, normal_of_slope)}});
  }
  return mistakes;
}

Mistakes link_mistakes(const Scene& start, const Scene& end) {
  const auto edited = [&](const auto& edit) {
    Scene scene = start;
    for (Link& link : scene.links.edit()) edit(link);
    const std::optional<Frame> frame = follow(scene, end.time - start.time);
    return links_table(frame ? frame->scene : end);
  };
  return {
      {"links never snap", edited([](Link& link) { link.snap = kNeverSnaps; })},
      {"links snap at the ratio where they are only stressed",
       edited([&](Link& link) { link.snap = link.stressed.value_or(start.springs.stressed); })},
      {"the snap ratio is taken as a length, and not multiplied by the link's own relaxed length",
       edited([&](Link& link) {
         link.snap =
             link.snap.value_or(start.springs.snap) / std::max(*link.relaxed, kShortestBreakable);
       })}};
}

Mistakes normal_mistakes(const Scene& /*start*/, const Scene& end) {
  Mistakes mistakes;
  for (const NormalWeights weights : {NormalWeights::Equal, NormalWeights::ByArea}) {
    std::vector<SkinNormals> skins = skin_normals(end, weights);
    for (SkinNormals& skin : skins)
      for (auto& [ball, normal] : skin) normal *= -1;
    mistakes.push_back({"the normals point inward: corners run anticlockwise from outside",
                        normals_table_with(skins)});
  }
  return mistakes;
}

}  // namespace

std::vector<TableRules> table_rules() {
  return {{"plates",
           {"plate", "frame"},
           {"m00", "m01", "m02", "m03", "m10", "m11", "m12", "m13", "m20", "m21", "m22", "m23"},
           [](const Scene& end) { return Tables{plates_table(end)}; },
           plate_mistakes,
           scenes_tolerance},
          {"curve",
           {"u"},
           {"f", "slope", "nx", "ny", "nz"},
           right_curves,
           curve_mistakes,
           scenes_tolerance},
          {"links",
           {"link"},
           {"snapped", "snapped_at"},
           [](const Scene& end) { return Tables{links_table(end)}; },
           link_mistakes,
           snap_tolerance},
          {"normals",
           {"skin", "ball"},
           {"nx", "ny", "nz"},
           [](const Scene& end) {
             return Tables{normals_table(end),
                           normals_table_with(skin_normals(end, NormalWeights::ByArea))};
           },
           normal_mistakes,
           scenes_tolerance}};
}

}  // namespace carom
