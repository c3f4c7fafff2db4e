#include "render/lettering.hpp"

#include <fmt/format.h>
#include <freetype/freetype.h>
#include <ft2build.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/view/fonts.hpp"

namespace carom {
namespace {

// In points.
constexpr double kTypeSize = 12.5;
constexpr double kPatchHeight = 18;
constexpr double kBaseline = 13.5;
constexpr double kPatchPadding = 4;

void put(Picture& picture, int x, int y, const glm::vec4& color) {
  for (int i = 0; i < 4; ++i)
    picture.pixel(x, y)[i] = static_cast<std::uint8_t>(std::lround(255 * color[i]));
}

/// How much of a pixel a rectangle with round corners covers.
float patch_cover(const Vec2& pixel, const Vec2& size, double radius) {
  const Vec2 beyond = max(abs(pixel + 0.5 - size / 2.0) - size / 2.0 + radius, 0.0);
  return static_cast<float>(std::clamp(radius + 0.5 - length(beyond), 0.0, 1.0));
}

glm::vec4 ink_over(const glm::vec4& ink, const glm::vec4& under) {
  const float opacity = ink.a + under.a * (1 - ink.a);
  return {opacity > 0 ? mix(glm::vec3(under), glm::vec3(ink), ink.a / opacity) : glm::vec3(ink),
          opacity};
}

}  // namespace

struct Lettering::Font {
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library{nullptr, FT_Done_FreeType};
  FT_Face face = nullptr;  ///< which the library owns
};

Lettering::Lettering() : font_(std::make_unique<Font>()) {
  const std::string_view bytes = font_files()[1].bytes;
  FT_Library library = nullptr;
  FT_Init_FreeType(&library);
  font_->library.reset(library);
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                         static_cast<FT_Long>(bytes.size()), 0, &font_->face) != 0)
    throw RunError({}, Problem::System, "FreeType cannot read the font");
}

Lettering::~Lettering() = default;

std::shared_ptr<const Picture> Lettering::picture_of(const Label& label, double pixels_per_point) {
  pixels_per_point *= label.size;
  const std::string key = fmt::format("{} {} {} {} {} {}", label.text, pixels_per_point,
                                      label.color.r, label.color.b, label.patch.g, label.patch.a);
  return pictures_.get(key, [&] { return set(label, pixels_per_point); });
}

Picture Lettering::set(const Label& label, double pixels_per_point) const {
  const auto pixels = [&](double points) {
    return std::max(1, static_cast<int>(std::lround(points * pixels_per_point)));
  };
  FT_Set_Char_Size(font_->face, 0, pixels(64 * kTypeSize), 72, 72);
  const int height = pixels(kPatchHeight);
  std::vector<std::uint8_t> columns;  // the ink's cover, a column at a time
  int pen = pixels(kPatchPadding);
  for (const char32_t letter : code_points(label.text)) {
    if (FT_Load_Char(font_->face, letter, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) continue;
    const FT_GlyphSlotRec& glyph = *font_->face->glyph;
    const glm::ivec2 size(glyph.bitmap.width, glyph.bitmap.rows);
    const glm::ivec2 corner(std::max(0, pen + glyph.bitmap_left),
                            pixels(kBaseline) - glyph.bitmap_top);
    columns.resize(std::max(columns.size(), static_cast<std::size_t>(corner.x + size.x) * height));
    for (int y = std::max(0, -corner.y); y < std::min(size.y, height - corner.y); ++y)
      for (int x = 0; x < size.x; ++x)
        columns[(corner.x + x) * height + corner.y + y] |=
            glyph.bitmap.buffer[y * glyph.bitmap.pitch + x];
    pen += static_cast<int>((glyph.advance.x + 32) / 64);
  }
  Picture picture(pen + pixels(kPatchPadding), height);
  columns.resize(picture.bytes.size() / 4);
  for (int x = 0; x < picture.width; ++x)
    for (int y = 0; y < height; ++y)
      put(picture, x, y,
          ink_over(
              with_opacity(label.color, columns[x * height + y] / 255.0),
              label.patch *
                  glm::vec4(1, 1, 1, patch_cover({x, y}, {picture.width, height}, pixels(4)))));
  return picture;
}

}  // namespace carom
