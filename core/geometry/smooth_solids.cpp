#include "core/geometry/smooth_solids.hpp"

#include "core/base/math.hpp"

namespace carom {
namespace {

/// A hollow solid's parts. They enclose it, so nothing can meet it without meeting them first.
constexpr int kSectors = 64;
/// Of a part that is never drawn.
constexpr int kFewestSteps = 4;

SharedSolid shared(SolidPlan plan) {
  return std::make_shared<const Solid>(std::move(plan), 0);
}

std::vector<SolidPart> round_the_axis(const SharedSolid& sector, const Pose& first) {
  std::vector<SolidPart> parts;
  parts.reserve(kSectors);
  for (int i = 0; i < kSectors; ++i)
    parts.push_back(
        {sector, Pose{{}, matrix_from_angles({0, 360.0 * i / kSectors, 0})}.to_world(first)});
  return parts;
}

/// One sector of a tube, about +x.
SharedSolid wedge(double radius, double height, double bore) {
  Polyhedron surface = box_surface({1, height, 2});
  for (Vec3& vertex : surface.vertices) {
    const double out = vertex.x > 0 ? radius / math::cos(kPi / kSectors) : bore;
    vertex = {out * math::cos(kPi / kSectors), vertex.y,
              vertex.z * out * math::sin(kPi / kSectors)};
  }
  return shared({surface});
}

}  // namespace

SolidPlan smooth_sphere(double radius, int steps) {
  const double moment = 0.4 * radius * radius;
  return {sphere_surface(radius, steps),
          SolidForm::Revolved,
          revolved_mass(sphere_volume(radius), moment, moment),
          {{{0, 0}}, radius}};
}

SolidPlan smooth_cone(double radius, double height, int steps) {
  const double square = radius * radius;
  return {cone_surface(radius, height, steps),
          SolidForm::Revolved,
          revolved_mass(kPi * square * height / 3, 0.3 * square,
                        0.15 * square + 3 * height * height / 80),
          {{{0, -height / 4}, {radius, -height / 4}, {0, 0.75 * height}}}};
}

SolidPlan smooth_cylinder(double radius, double height, double bore, int steps) {
  const double squares = radius * radius + bore * bore;
  SolidPlan plan{
      cylinder_surface(radius, height, bore, steps),
      bore > 0 ? SolidForm::Hollow : SolidForm::Revolved,
      revolved_mass(kPi * (radius - bore) * (radius + bore) * height, squares / 2,
                    squares / 4 + height * height / 12),
      {{{bore, -height / 2}, {radius, -height / 2}, {radius, height / 2}, {bore, height / 2}}}};
  if (bore == 0) return plan;
  const SharedSolid sector = wedge(radius, height, bore);
  plan.parts = round_the_axis(sector, {sector->mass.centre});
  return plan;
}

SolidPlan smooth_capsule(double radius, double height, int steps) {
  const double square = radius * radius;
  const double volume = kPi * square * height + sphere_volume(radius);
  const double caps = sphere_volume(radius) / volume;
  const double across =
      glm::mix(square / 4 + height * height / 12,
               0.4 * square + height * height / 4 + 3 * height * radius / 8, caps);
  return {capsule_surface(radius, height, steps),
          SolidForm::Revolved,
          revolved_mass(volume, glm::mix(0.5, 0.4, caps) * square, across),
          {{{0, -height / 2}, {0, height / 2}}, radius}};
}

SolidPlan smooth_torus(double radius, double tube, int steps) {
  const SharedSolid chord =
      shared(smooth_capsule(tube + radius * (1 - math::cos(kPi / kSectors)),
                            2 * radius * math::sin(kPi / kSectors), kFewestSteps));
  return {torus_surface(radius, tube, steps),
          SolidForm::Hollow,
          revolved_mass(2 * kPi * kPi * radius * tube * tube, radius * radius + 0.75 * tube * tube,
                        radius * radius / 2 + 0.625 * tube * tube),
          {{{radius, 0}}, tube},
          round_the_axis(
              chord, {{radius * math::cos(kPi / kSectors), 0, 0}, matrix_from_angles({90, 0, 0})})};
}

SolidPlan smooth_dumbbell(double length, double radius, double bar, int steps) {
  const SharedSolid end = shared(smooth_sphere(radius, kFewestSteps));
  return {.surface = dumbbell_surface(length, radius, bar, steps),
          .form = SolidForm::Compound,
          .parts = {{end, {{0, -length / 2, 0}}},
                    {end, {{0, length / 2, 0}}},
                    {shared(smooth_capsule(bar, length, kFewestSteps)), {}}}};
}

SolidPlan faceted(const Polyhedron& surface) {
  Polyhedron whole = welded(surface);
  std::optional<Polyhedron> convex = as_convex(whole);
  return convex ? SolidPlan{std::move(*convex)} : SolidPlan{std::move(whole), SolidForm::Facets};
}

SolidPlan compound_of(std::vector<SolidPart> parts, std::span<const double> densities) {
  Polyhedron surface{.finish = Finish::Creased};
  std::vector<MassPart> masses;
  for (const auto& [solid, pose] : parts) {
    masses.push_back({{solid->mass.volume, pose.position, solid->mass.inertia},
                      from_matrix(pose.axes),
                      densities[masses.size()]});
    const auto first = static_cast<std::uint32_t>(surface.vertices.size());
    for (const Vec3& vertex : solid->surface.vertices)
      surface.vertices.push_back(pose.to_world(vertex));
    for (std::uint32_t face = 0; face < solid->surface.faces.size(); ++face) {
      std::vector corners(solid->surface.faces[face].begin(), solid->surface.faces[face].end());
      for (std::uint32_t& corner : corners) corner += first;
      surface.faces.add(corners);
    }
  }
  return {std::move(surface), SolidForm::Compound, mass_properties(masses), {}, std::move(parts)};
}

}  // namespace carom
