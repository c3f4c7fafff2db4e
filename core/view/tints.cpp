#include "core/view/tints.hpp"

#include "core/base/math.hpp"
#include "core/sim/ledger.hpp"
#include "core/view/structures.hpp"

namespace carom {
namespace {

double strain_of(const Link& link, const Scene& scene) {
  return link.snapped || *link.relaxed <= kShortestBreakable
             ? 0
             : 100 * (length_of(link, scene) / *link.relaxed - 1);
}

}  // namespace

Color heat_color(double share) {
  constexpr std::array<Color, 5> kStops{
      {{0.2, 0.33, 0.9}, {0.3, 0.75, 0.95}, {0.9, 0.9, 0.82}, {1, 0.68, 0.2}, {0.92, 0.16, 0.14}}};
  const double place = 4 * std::clamp(share, 0.0, 1.0);
  const auto stop = static_cast<std::size_t>(std::min(place, 3.5));
  return mix(kStops[stop], kStops[stop + 1], place - static_cast<double>(stop));
}

double round_number_above(double value) {
  if (!(value > 1e-300)) return 1;
  const double power = math::pow(10, std::floor(math::log10(value)));
  for (const double factor : {1, 2, 5})
    if (value <= factor * power * (1 + 1e-9)) return factor * power;
  return 10 * power;
}

Tints::Tints(const Scene& scene) : scene_(scene) {
  if (scene.look.coloring == Coloring::Own) return;
  double greatest = 0;
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    // The few vertices at pins and contacts would leave all the rest one colour.
    std::vector<double> sizes = values_of_soft(i);
    for (double& size : sizes) size = std::abs(size);
    const auto high = sizes.end() - 1 - std::ssize(sizes) / 20;
    std::ranges::nth_element(sizes, high);
    greatest = std::max(greatest, *high);
  }
  if (scene.look.coloring == Coloring::Speed) {
    legend_ = {"Speed",
               "m/s",
               {0, round_number_above(std::max(1.5 * root_mean_square_speed(scene), greatest))}};
    return;
  }
  strains_.resize(object_count(scene));
  greatest = std::max(greatest, 0.01);
  for (const Link& link : scene.links) {
    const double strain = strain_of(link, scene);
    greatest = std::max(greatest, std::abs(strain));
    for (const std::size_t end : ends_of(link, scene))
      if (std::abs(strain) > std::abs(strains_[end])) strains_[end] = strain;
  }
  legend_ = {"Strain", "%", {-round_number_above(greatest), round_number_above(greatest)}};
}

std::vector<double> Tints::values_of_soft(std::size_t soft) const {
  std::vector<double> values;
  if (scene_.look.coloring == Coloring::Stress)
    for (const double strain : strains_of(soft_at(scene_, soft))) values.push_back(100 * strain);
  else
    for (const SoftMotion motion = motion_of(scene_, soft);
         const Vec3& velocity : motion.velocities)
      values.push_back(length(velocity));
  return values;
}

std::vector<double> Tints::shares_of_soft(std::size_t soft) const {
  std::vector<double> values = values_of_soft(soft);
  for (double& value : values) value = share_of(value);
  return values;
}

Color Tints::of_object(std::size_t object) const {
  if (!legend_ ||
      (scene_.look.coloring == Coloring::Stress && scene_.links.empty() && soft_count(scene_) > 0))
    return object_at(scene_, object).color;
  return scaled(scene_.look.coloring == Coloring::Stress ? strains_[object]
                : !is_dynamic(scene_, object)            ? 0
                                              : length(object_at(scene_, object).velocity));
}

Color Tints::of_link(const Link& link) const {
  return scene_.look.coloring == Coloring::Stress ? scaled(strain_of(link, scene_))
                                                  : stress_color(link, scene_);
}

}  // namespace carom
