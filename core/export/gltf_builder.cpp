#ifdef CAROM_HAS_TINYGLTF

#include "core/export/gltf_builder.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <cstring>
#include <map>
#include <sstream>

#include "core/base/math.hpp"
#include "core/base/words.hpp"
#include "core/export/key_spool.hpp"
#include "core/io/picture_files.hpp"

namespace carom {
namespace {

std::string word(std::size_t number) {
  return {static_cast<char>(number), static_cast<char>(number >> 8U),
          static_cast<char>(number >> 16U), static_cast<char>(number >> 24U)};
}

std::size_t word_at(const std::string& bytes, std::size_t offset) {
  std::uint32_t number = 0;
  std::memcpy(&number, &bytes[offset], sizeof(number));
  return number;
}

double to_linear(double value) {
  return value < 0.04045 ? value / 12.92 : math::pow((value + 0.055) / 1.055, 2.4);
}

template <class Item>
int appended(std::vector<Item>& list, Item item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size() - 1);
}

}  // namespace

class GltfBuilder::Parts {
  using Keys = std::array<std::vector<float>, 3>;  // translation, rotation, scale

  /// What is known of one node's animation.
  struct Actor {
    std::size_t first_sample = 0;
    std::size_t samples = 0;
    Keys first;
    Keys last;
    std::array<bool, 3> varies{};
  };

 public:
  explicit Parts(const std::string& title) {
    model_.asset.generator = "Carom";
    model_.buffers.emplace_back().data.resize(4);
    model_.defaultScene = 0;
    model_.scenes.emplace_back().nodes = {kRoot};
    model_.nodes.emplace_back().name = printable(title, 1000);
    actors_.emplace_back();
  }

  Node add_node(const std::string& name, Node parent, const Surface& surface) {
    tinygltf::Node node;
    node.name = name;
    node.mesh = mesh_for(surface);
    model_.nodes[parent].children.push_back(static_cast<int>(model_.nodes.size()));
    actors_.push_back({times_.size() - 1});
    if (times_.size() > 1) {  // it was not there before
      --actors_.back().first_sample;
      add_keys(actors_.size() - 1, {{{0, 0, 0}, {0, 0, 0, 1}, {0, 0, 0}}});
    }
    return appended(model_.nodes, std::move(node));
  }

  bool begin_sample(double seconds) {
    if (!times_.empty() && static_cast<float>(seconds) <= times_.back()) return false;
    hide_the_rest();
    times_.push_back(static_cast<float>(seconds));
    return true;
  }

  void place(Node node, const Placing& placing) {
    const glm::vec3 at = placing.position;
    const glm::vec3 scale = placing.scale;
    glm::vec4 turn(placing.rotation.x, placing.rotation.y, placing.rotation.z, placing.rotation.w);
    if (const std::vector<float>& last = actors_[node].last[1];
        !last.empty() && dot(turn, glm::vec4(last[0], last[1], last[2], last[3])) < 0)
      turn = -turn;
    add_keys(node,
             {{{at.x, at.y, at.z}, {turn.x, turn.y, turn.z, turn.w}, {scale.x, scale.y, scale.z}}});
  }

  /// tinygltf writes all but the keys, which then follow as the rest of the one buffer.
  void write(AtomicFile& out) {
    hide_the_rest();
    const int clock = view_of_bytes(times_.data(), times_.size() * sizeof(float));
    size_ = model_.buffers[0].data.size();
    for (std::size_t node = 0; node < actors_.size(); ++node) animate(node, clock);
    std::ostringstream stream;
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    writer.WriteGltfSceneToStream(&model_, stream, false, true);
    const std::string whole = std::move(stream).str();
    auto json = nlohmann::json::parse(whole.substr(20, word_at(whole, 12)));
    json["buffers"][0]["byteLength"] = size_;
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    if (std::uint64_t{28} + text.size() + size_ >= std::uint64_t{1} << 32U)
      throw RunError(at_source(out.name().string()), Problem::Limit,
                     "that is past glTF's limit of 4 GiB", "use fewer samples");
    out.write("glTF" + word(2) + word(28 + text.size() + size_) + word(text.size()) + "JSON" +
              text + word(size_) + std::string("BIN\0", 4));
    out.write(std::string_view(whole).substr(28 + word_at(whole, 12)));
    for (std::size_t list = 0; list < 3 * actors_.size(); ++list)
      if (actors_[list / 3].varies[list % 3]) spool_.copy_to(list, out);
  }

 private:
  void add_keys(std::size_t node, const Keys& keys) {
    Actor& actor = actors_[node];
    if (actor.samples++ == 0) actor.first = keys;
    for (std::size_t i = 0; i < 3; ++i) {
      actor.varies[i] = actor.varies[i] || keys[i] != actor.first[i];
      spool_.append(3 * node + i, keys[i]);
    }
    actor.last = keys;
  }

  void hide_the_rest() {
    for (std::size_t node = 0; node < actors_.size(); ++node)
      if (const Actor& actor = actors_[node]; actor.first_sample + actor.samples < times_.size())
        add_keys(node, {actor.last[0], actor.last[1], {0, 0, 0}});
  }

  int add_view(std::size_t offset, std::size_t bytes) {
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = offset;
    view.byteLength = bytes;
    return appended(model_.bufferViews, std::move(view));
  }

  int view_of_bytes(const void* bytes, std::size_t count) {
    std::vector<unsigned char>& data = model_.buffers[0].data;
    const std::size_t offset = data.size();
    data.resize(offset + (count + 3) / 4 * 4);
    std::memcpy(&data[offset], bytes, count);
    return add_view(offset, count);
  }

  int add_accessor(int view, int type, std::size_t count, std::size_t offset = 0,
                   std::vector<double> least = {}, std::vector<double> most = {}) {
    tinygltf::Accessor accessor;
    accessor.bufferView = view;
    accessor.byteOffset = offset;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = type;
    accessor.count = count;
    accessor.minValues = std::move(least);
    accessor.maxValues = std::move(most);
    return appended(model_.accessors, std::move(accessor));
  }

  std::map<std::string, int> attributes_of(Mesh mesh) {
    Bounds bounds;
    for (Vertex& vertex : mesh) {
      bounds.include(vertex.position);
      vertex = {vertex.position, normalize(vertex.normal), {vertex.uv.x, 1 - vertex.uv.y}};
    }
    const int view = view_of_bytes(mesh.data(), mesh.size() * sizeof(Vertex));
    model_.bufferViews[view].byteStride = sizeof(Vertex);
    model_.bufferViews[view].target = TINYGLTF_TARGET_ARRAY_BUFFER;
    return {
        {"POSITION", add_accessor(view, TINYGLTF_TYPE_VEC3, mesh.size(), 0,
                                  {bounds.low.x, bounds.low.y, bounds.low.z},
                                  {bounds.high.x, bounds.high.y, bounds.high.z})},
        {"NORMAL", add_accessor(view, TINYGLTF_TYPE_VEC3, mesh.size(), offsetof(Vertex, normal))},
        {"TEXCOORD_0", add_accessor(view, TINYGLTF_TYPE_VEC2, mesh.size(), offsetof(Vertex, uv))}};
  }

  int add_material(const Surface& surface) {
    tinygltf::Material material;
    material.doubleSided = true;
    material.alphaMode = surface.color.a < 1 ? "BLEND" : "OPAQUE";
    material.pbrMetallicRoughness.baseColorFactor = {to_linear(surface.color.r),
                                                     to_linear(surface.color.g),
                                                     to_linear(surface.color.b), surface.color.a};
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = 0.45;
    if (surface.picture) {
      const std::string png = png_bytes(*surface.picture);
      tinygltf::Image image;
      image.mimeType = "image/png";
      image.bufferView = view_of_bytes(png.data(), png.size());
      tinygltf::Texture texture;
      texture.source = appended(model_.images, std::move(image));
      material.pbrMetallicRoughness.baseColorTexture.index =
          appended(model_.textures, std::move(texture));
    }
    return appended(model_.materials, std::move(material));
  }

  int mesh_for(const Surface& surface) {
    const glm::vec4& color = surface.color;
    const auto [known, is_new] = meshes_.try_emplace(
        fmt::format("{} {} {} {} {}", surface.mesh_name, color.r, color.g, color.b, color.a));
    if (!is_new) return known->second;
    if (!shapes_.contains(surface.mesh_name))
      shapes_[surface.mesh_name] = attributes_of(surface.make_mesh());
    tinygltf::Mesh mesh;
    tinygltf::Primitive& primitive = mesh.primitives.emplace_back();
    primitive.attributes = shapes_[surface.mesh_name];
    primitive.material = add_material(surface);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    return known->second = appended(model_.meshes, std::move(mesh));
  }

  void animate(std::size_t index, int clock) {
    constexpr std::array kPaths{"translation", "rotation", "scale"};
    const Actor& actor = actors_[index];
    tinygltf::Node& node = model_.nodes[index];
    const std::array rest{&node.translation, &node.rotation, &node.scale};
    for (std::size_t i = 0; i < 3; ++i) {
      rest[i]->assign(actor.first[i].begin(), actor.first[i].end());
      if (!actor.varies[i]) continue;
      if (model_.animations.empty())
        model_.animations.emplace_back().name = model_.nodes[kRoot].name;
      if (!clocks_.contains(actor.first_sample))
        clocks_[actor.first_sample] = add_accessor(clock, TINYGLTF_TYPE_SCALAR, actor.samples,
                                                   actor.first_sample * sizeof(float),
                                                   {times_[actor.first_sample]}, {times_.back()});
      const std::size_t bytes = actor.samples * actor.first[i].size() * sizeof(float);
      tinygltf::AnimationSampler sampler;
      sampler.input = clocks_[actor.first_sample];
      sampler.output =
          add_accessor(add_view(std::exchange(size_, size_ + bytes), bytes),
                       i == 1 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3, actor.samples);
      sampler.interpolation = i == 2 ? "STEP" : "LINEAR";
      tinygltf::AnimationChannel& channel = model_.animations[0].channels.emplace_back();
      channel.sampler = appended(model_.animations[0].samplers, std::move(sampler));
      channel.target_node = static_cast<int>(index);
      channel.target_path = kPaths[i];
    }
  }

  tinygltf::Model model_;
  std::vector<Actor> actors_;  ///< for each node
  std::vector<float> times_;
  KeySpool spool_;
  std::map<std::string, std::map<std::string, int>> shapes_;
  std::map<std::string, int> meshes_;
  std::map<std::size_t, int> clocks_;  ///< accessors of times, by first sample
  std::size_t size_ = 0;               ///< of the buffer, with the keys
};

GltfBuilder::GltfBuilder(const std::string& title) : parts_(std::make_unique<Parts>(title)) {}
GltfBuilder::~GltfBuilder() = default;

GltfBuilder::Node GltfBuilder::add_node(const std::string& name, Node parent,
                                        const Surface& surface) {
  return parts_->add_node(name, parent, surface);
}

bool GltfBuilder::begin_sample(double seconds) {
  return parts_->begin_sample(seconds);
}

void GltfBuilder::place(Node node, const Placing& placing) {
  parts_->place(node, placing);
}

void GltfBuilder::write(AtomicFile& out) {
  parts_->write(out);
}

}  // namespace carom

#endif
