#include "core/io/bundle.hpp"

#include <fmt/format.h>
#include <sodium/utils.h>
#include <zlib.h>

#include <set>

#include "core/base/words.hpp"
#include "core/io/assets.hpp"
#include "core/io/picture_codec.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/make/make.hpp"

namespace carom {
namespace {

// What a browser opens in a few seconds.
constexpr std::size_t kMaxSharedBytes = 32'000'000;
constexpr std::size_t kMaxSharedAssets = 256;
constexpr std::size_t kMaxSharedPixels = 50'000'000;
constexpr Yield kMaxShared{.balls = 100'000, .bodies = 5000, .links = 300'000};

void check_shared(std::size_t count, std::size_t limit, std::string_view things) {
  if (count > limit)
    throw InputError({}, Problem::Limit,
                     fmt::format("it is past the limit of {} {} for a link or a shared page",
                                 with_commas(limit), things),
                     "hand it out as a scene file");
}

void check_objects(const Scene& scene) {
  check_limits(scene);
  check_shared(scene.balls.size() + total_yield(scene, &Yield::balls), kMaxShared.balls, "balls");
  check_shared(scene.bodies.size() + total_yield(scene, &Yield::bodies), kMaxShared.bodies,
               "bodies");
  check_shared(scene.links.size() + total_yield(scene, &Yield::links), kMaxShared.links, "links");
}

void check_bundle(const Bundle& bundle) {
  check_objects(bundle.file);
  if (bundle.file.start) check_objects(*bundle.file.start);
  check_shared(bundle.assets.size(), kMaxSharedAssets, "meshes and pictures");
  std::size_t pixels = 0;
  for (const auto& [name, bytes] : bundle.assets) {
    const auto [width, height] = picture_size(bytes);
    pixels += static_cast<std::size_t>(std::min(1.0 * width * height, kMaxSharedPixels + 1.0));
    check_shared(pixels, kMaxSharedPixels, "pixels");
  }
}

[[noreturn]] void refuse_damaged() {
  throw InputError({}, Problem::Syntax, "it is damaged or cut short",
                   "copy all of it again, or ask for a new one");
}

/// Gives the parts of a bundle in turn, and stops unpacking at the limit.
class PartReader {
 public:
  explicit PartReader(std::string_view text) : text_(text) {}

  bool has_more() const { return !text_.empty(); }

  std::string next() {
    const std::string_view part = text_.substr(0, text_.find('.'));
    text_.remove_prefix(std::min(part.size() + 1, text_.size()));
    std::vector<Bytef> packed(part.size() + 1);
    std::size_t packed_size = 0;
    const char* end = nullptr;  // what follows, such as a sentence's bracket, is not read
    if (sodium_base642bin(packed.data(), packed.size(), part.data(), part.size(), nullptr,
                          &packed_size, &end, sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0)
      refuse_damaged();
    constexpr std::size_t kMostDeflation = 1032;  // zlib's own bound
    std::string bytes(std::min(kMostDeflation * packed_size, kMaxSharedBytes) + 1, '\0');
    auto size = static_cast<uLongf>(bytes.size());
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size, packed.data(),
                                  static_cast<uLong>(packed_size));
    check_shared(total_ += size, kMaxSharedBytes, "bytes");
    if (status != Z_OK) refuse_damaged();
    return bytes.substr(0, size);
  }

 private:
  std::string_view text_;
  std::size_t total_ = 0;
};

std::string encoded_as(int variant, std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), variant), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), variant);
  text.pop_back();  // its closing zero
  return text;
}

bool has_asset_extension(const std::string& name) {
  const std::string extension = extension_of(name);
  return extension == ".obj" || extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

/// A carried file may be downloaded under this name.
bool is_asset_name(const std::string& name) {
  return name == printable(name, 255) && has_asset_extension(name) && name[0] != '.' &&
         name.find_first_of("/\\") == std::string::npos;
}

/// Someone else's scene may name any file here, and sharing it again must not give that file away.
std::string read_asset(const FilePath& path) {
  std::string bytes = read_file(path);
  if (picture_size(bytes).first <= 0) read_mesh(bytes);
  return bytes;
}

std::string free_name(const FilePath& path, const std::string& bytes, const Bundle& bundle) {
  std::string wanted = printable(path.filename().string(), 200);
  std::ranges::replace(wanted, '\\', '_');
  if (!has_asset_extension(wanted))
    wanted += picture_size(bytes).first <= 0 ? ".obj" : bytes.starts_with("\x89") ? ".png" : ".jpg";
  std::string name = wanted;
  for (int n = 2; bundle.assets.contains(name) || !is_asset_name(name); ++n)
    name = fmt::format("{}-{}", n, wanted);
  return name;
}

}  // namespace

Bundle bundle_of(SceneFile file) {
  Bundle bundle;
  std::map<std::string, std::string> names;
  change_paths(file, [&](const std::string& path) {
    std::string& name = names[path];
    if (name.empty()) {
      std::string bytes = within(printable(path, 300), [&] { return read_asset(path); });
      name = free_name(path, bytes, bundle);
      bundle.assets[name] = std::move(bytes);
    }
    return name;
  });
  bundle.file = std::move(file);
  return bundle;
}

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string base64_of(std::string_view bytes) {
  return encoded_as(sodium_base64_VARIANT_ORIGINAL, bytes);
}

std::string encode_part(const std::string& bytes) {
  uLongf size = compressBound(static_cast<uLong>(bytes.size()));
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()),
                Z_BEST_COMPRESSION) != Z_OK)
    throw std::bad_alloc();
  return encoded_as(sodium_base64_VARIANT_URLSAFE_NO_PADDING, {packed.data(), size});
}

std::string pack(const Bundle& bundle) {
  check_bundle(bundle);
  std::string text;
  std::size_t total = 0;
  const auto add = [&](const std::string& bytes) {
    check_shared(total += bytes.size(), kMaxSharedBytes, "bytes");
    text += (text.empty() ? "" : ".") + encode_part(bytes);
  };
  add(scene_text(view_of(bundle.file)));
  for (const auto& [name, bytes] : bundle.assets) {
    add(name);
    add(bytes);
  }
  return text;
}

Bundle unpack(std::string_view text, Warnings& warnings) {
  check_shared(text.size() / 2, kMaxSharedBytes, "bytes");
  PartReader parts(text);
  Bundle bundle{read_scene(parts.next(), warnings)};
  while (parts.has_more() && bundle.assets.size() <= kMaxSharedAssets) {
    const std::string name = parts.next();
    if (!is_asset_name(name) || !bundle.assets.emplace(name, parts.next()).second) refuse_damaged();
  }
  check_bundle(bundle);
  std::set<std::string> used;
  change_paths(bundle.file, [&](std::string path) {
    used.insert(path);
    if (!bundle.assets.contains(path))
      throw InputError({}, Problem::Unknown,
                       fmt::format("it names \"{}\", which it does not carry", printable(path)),
                       "ask for a new one");
    return path;
  });
  if (used.size() != bundle.assets.size()) refuse_damaged();
  return bundle;
}

}  // namespace carom
