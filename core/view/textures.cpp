#include "core/view/textures.hpp"

#include "core/base/math.hpp"
#include "core/base/random.hpp"
#include "core/view/numerals.hpp"
#include "core/view/tints.hpp"

namespace carom {
namespace {

/// Fills a picture from color(u, v), each running from 0 to 1 and v downward.
template <class Paint>
Picture painted(int width, int height, const Paint& color) {
  Picture picture(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const auto [rgb, opacity] = color(Vec2((x + 0.5) / width, (y + 0.5) / height));
      for (int i = 0; i < 4; ++i)
        picture.pixel(x, y)[i] = static_cast<std::uint8_t>(
            std::lround(255 * std::clamp(i < 3 ? rgb[i] : opacity, 0.0, 1.0)));
    }
  }
  return picture;
}

/// Smoothly blended random values on a unit lattice.
double noise(const Vec3& point) {
  const Vec3 cell = floor(point);
  const Vec3 t = smoothstep(0.0, 1.0, point - cell);
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side(corner % 2, corner / 2 % 2, corner / 4);
    const Vec3 weight = mix(1.0 - t, t, side);
    sum += weight.x * weight.y * weight.z *
           Random(5, static_cast<std::int64_t>(dot(cell + side, Vec3(1, 1e3, 1e6)))).uniform();
  }
  return sum;
}

double clouds(const Vec3& point) {
  return (8 * noise(point) + 4 * noise(2.0 * point) + 2 * noise(4.0 * point) + noise(8.0 * point)) /
         15;
}

/// 1 within `width` of zero, fading out over a pixel or so.
double stroke(double offset, double width) {
  return 1 - glm::smoothstep(width - 0.003, width + 0.003, std::abs(offset));
}

void add_star(Picture& sky, Random& random) {
  const Vec3 direction = random.direction();
  const Vec2 at(sky.width * (math::atan2(direction.z, direction.x) / (2 * kPi) + 0.5),
                sky.height * math::acos(direction.y) / kPi);
  const double brightness = 40 + 330 * math::pow(random.uniform(), 7);
  const Color tint = mix(Color(0.7, 0.8, 1), Color(1, 0.88, 0.72), random.uniform());
  for (int i = 0; i < 9; ++i) {
    const glm::ivec2 pixel = glm::ivec2(at) + glm::ivec2(i % 3 - 1, i / 3 - 1);
    const double glow = brightness * math::exp(-2.6 * squared(length(Vec2(pixel) + 0.5 - at)));
    std::uint8_t* bytes =
        sky.pixel((pixel.x + sky.width) % sky.width, std::clamp(pixel.y, 0, sky.height - 1));
    for (int c = 0; c < 3; ++c)
      bytes[c] = static_cast<std::uint8_t>(std::min(255.0, bytes[c] + glow * tint[c]));
  }
}

}  // namespace

Picture heat_picture() {
  return painted(256, 1, [](const Vec2& uv) { return std::pair(heat_color(uv.x), 1.0); });
}

Picture sky_picture() {
  constexpr int kZoom = 8;  // the clouds are made small and enlarged
  const Picture haze = painted(512, 256, [](const Vec2& uv) {
    const Vec3 way(math::sin(kPi * uv.y) * math::cos(2 * kPi * uv.x), math::cos(kPi * uv.y),
                   math::sin(kPi * uv.y) * math::sin(2 * kPi * uv.x));
    const double blue = glm::smoothstep(0.35, 0.9, clouds(3.0 * way + 10.0));
    const double rose = glm::smoothstep(0.45, 0.95, clouds(2.5 * way + 30.0));
    return std::pair(
        Color(0.025, 0.03, 0.07) + blue * Color(0.04, 0.12, 0.25) + rose * Color(0.2, 0.04, 0.17),
        1.0);
  });
  Picture sky(kZoom * haze.width, kZoom * haze.height);
  for (int y = 0; y < sky.height; ++y)
    for (int x = 0; x < sky.width; ++x)  // the jitter hides the squares
      std::copy_n(haze.pixel((x + y * 5 % kZoom) / kZoom % haze.width,
                             std::min((y + x * 3 % kZoom) / kZoom, haze.height - 1)),
                  4, sky.pixel(x, y));
  Random random(3, 0);
  for (int star = 0; star < 14'000; ++star) add_star(sky, random);
  return sky;
}

Picture flare_picture() {
  return painted(384, 384, [](const Vec2& uv) {
    const double swirl = clouds(Vec3(5.0 * uv, 2));
    const double limb = distance(uv, Vec2(0.3, 1.75)) - 0.95;
    double heat = (limb < 0 ? 0.35 + 0.6 * clouds(Vec3(16.0 * uv, 7))
                            : 0.75 * math::exp(-9 * limb) * (0.5 + swirl));
    for (const double radius : {0.16, 0.25, 0.36, 0.44})
      heat += limb < 0 ? 0
                       : 0.8 * swirl *
                             math::exp(-std::abs(length((uv - Vec2(0.55, 0.74)) * Vec2(1.35, 1)) -
                                                 radius + 0.16 * (swirl - 0.5)) *
                                       38);
    return std::pair(mix(Color(0.35, 0.2, 0.75),
                         clamp(Color(2.4, 1.25, 1.5) * heat - Color(0, 0.2, 1), 0.0, 1.0),
                         std::min(1.0, 2.5 * heat)),
                     0.3 + 0.7 * heat);
  });
}

Picture plate_picture(int plate) {
  constexpr double kUnit = 0.038;  // of the numeral, in heights of the picture
  const Numeral numeral(plate);
  const double hue = 0.56 + 0.382 * plate;
  return painted(512, 256, [&](const Vec2& uv) {
    const Vec2 at(2 * uv.x, uv.y);
    Color color = mix(from_hsv(hue, 0.5, 1), from_hsv(hue + 0.08, 0.15, 1), uv.y * 1.3);
    color = mix(color, Color(1, 0.96, 0.62), stroke(distance(at, Vec2(1.55, 0.3)), 0.15));
    for (int ridge = 0; ridge < 3; ++ridge) {
      const double top = 0.42 + 0.15 * ridge + 0.32 * noise({(1.5 + ridge) * at.x, plate, ridge});
      color = mix(color, from_hsv(hue + 0.06 * ridge, 0.45 + 0.12 * ridge, 0.9 - 0.13 * ridge),
                  glm::smoothstep(-0.003, 0.003, at.y - top));
    }
    const double ink = stroke(kUnit * numeral.distance_to((at - Vec2(0.17, 0.13)) / kUnit), 0.02);
    return std::pair(mix(color, from_hsv(hue, 0.8, 0.35), ink), 1.0);
  });
}

}  // namespace carom
