#include "core/export/gltf_builder.hpp"

#include <nlohmann/json.hpp>

#include "core/base/words.hpp"

namespace carom {
namespace {

constexpr std::array kChannelPaths{"translation", "rotation", "scale"};
constexpr std::array<std::size_t, 3> kChannelSizes{3, 4, 3};
constexpr std::size_t kListsPerNode = 4;
constexpr std::size_t kTimesList = 3;
/// From one key to the next, a turn is at most this many radians, if this many keys will do.
constexpr double kLongestTurn = 2;
constexpr double kMostKeysInSample = 64;

std::array<glm::vec4, 3> key_of(const GltfBuilder::Placing& placing) {
  const Quat& turn = placing.rotation;
  return {glm::vec4(placing.position, 0), glm::vec4(turn.x, turn.y, turn.z, turn.w),
          glm::vec4(placing.scale, 0)};
}

std::span<const float> channel_of(const std::array<glm::vec4, 3>& key, std::size_t channel) {
  return {&key[channel].x, kChannelSizes[channel]};
}

/// The share of a way after which it leaves a box about the origin.
double share_inside(const Vec3& from, const Vec3& way, const Vec3& size) {
  double share = 1;
  for (int axis = 0; axis < 3; ++axis)
    if (way[axis] != 0)
      share = std::min(share, (std::copysign(size[axis] / 2, way[axis]) - from[axis]) / way[axis]);
  return std::clamp(share, 0.01, 0.99);
}

}  // namespace

GltfBuilder::GltfBuilder(const std::string& title) : actors_{{printable(title, 1000)}} {}

GltfBuilder::Node GltfBuilder::add_node(const std::string& name, Node parent,
                                        const GltfSurface& surface) {
  const std::size_t first = times_.size() - std::min<std::size_t>(times_.size(), 2);
  actors_.push_back({.name = valid_utf8(name),
                     .parent = parent,
                     .first_sample = first,
                     .next_sample = times_.size() - 1});
  if (!surface.mesh_name.empty()) actors_.back().mesh = meshes_.mesh_for(surface);
  if (times_.size() > 1)
    add_key(actors_.size() - 1, times_[first],
            key_of({.scale = Vec3(0)}));  // it was not there before
  return actors_.size() - 1;
}

void GltfBuilder::add_skin(const std::string& name, std::span<const Node> joints,
                           std::span<const std::uint16_t> corners, const glm::vec4& color) {
  std::vector<glm::vec3> points;
  for (const Node joint : joints) points.emplace_back(actors_[joint].last[0]);
  const auto [mesh, matrices] = meshes_.add_skinned(points, corners, color);
  const GltfDocument::Index skin = document_.add(
      "skins",
      {{"joints", std::vector(joints.begin(), joints.end())}, {"inverseBindMatrices", matrices}});
  actors_.push_back({.name = name, .mesh = mesh, .skin = skin});
}

void GltfBuilder::shape(Node node, const Mesh& mesh, std::span<const std::uint32_t> vertices,
                        const GltfSurface& surface) {
  const auto [morph, is_new] =
      morphs_.try_emplace(node, document_, meshes_, mesh, vertices, surface);
  if (!is_new) morph->second.add_sample(document_, mesh);
}

bool GltfBuilder::begin_sample(double seconds) {
  if (!times_.empty() && static_cast<float>(seconds) <= times_.back()) return false;
  hide_the_rest();
  times_.push_back(static_cast<float>(seconds));
  return true;
}

void GltfBuilder::place(Node node, const Placing& placing, const Vec3& spin,
                        const std::optional<Vec3>& period) {
  if (actors_[node].last[2] != glm::vec4(0)) add_in_betweens(node, placing, spin, period);
  add_key(node, times_.back(), key_of(placing));
  actors_[node].next_sample = times_.size();
}

void GltfBuilder::add_in_betweens(Node node, const Placing& next, const Vec3& spin,
                                  const std::optional<Vec3>& period) {
  const double start = actors_[node].last_time;
  const double seconds = times_.back() - start;
  const Vec3 from(actors_[node].last[0]);
  const Vec3 way = period ? nearest_image(next.position - from, *period) : next.position - from;
  const bool wraps = period && distance(from + way, next.position) > smallest(*period) / 2;
  const double crossing = wraps ? share_inside(from, way, *period) : 1;
  const auto time_at = [&](double share) { return static_cast<float>(start + share * seconds); };
  const auto placing_at = [&](double share, bool has_crossed) {
    return Placing{has_crossed ? next.position - (1 - share) * way : from + share * way,
                   from_rotation_vector((share - 1) * seconds * spin) * next.rotation, next.scale};
  };
  const double pieces =
      std::clamp(std::ceil(length(spin) * seconds / kLongestTurn), 1.0, kMostKeysInSample);
  for (double piece = 1; piece <= pieces; ++piece) {
    if (wraps && (piece - 1) / pieces < crossing && crossing <= piece / pieces) {
      add_key_between(node, time_at(crossing), placing_at(crossing, false));
      add_key_between(node, std::nextafter(time_at(crossing), times_.back()),
                      placing_at(crossing, true));
    }
    if (piece < pieces)
      add_key_between(node, time_at(piece / pieces),
                      placing_at(piece / pieces, piece / pieces > crossing));
  }
}

void GltfBuilder::add_key_between(Node node, float time, const Placing& placing) {
  Actor& actor = actors_[node];
  if (time <= actor.last_time || time >= times_.back()) return;
  if (!std::exchange(actor.has_own_times, true))
    spool_.append(kListsPerNode * node + kTimesList,
                  std::span(times_).subspan(actor.first_sample, actor.keys));
  add_key(node, time, key_of(placing));
}

void GltfBuilder::add_key(Node node, float time, Key key) {
  Actor& actor = actors_[node];
  if (dot(key[1], actor.last[1]) < 0) key[1] = -key[1];
  if (actor.keys++ == 0) actor.first = key;
  for (std::size_t i = 0; i < key.size(); ++i) {
    actor.varies[i] = actor.varies[i] || key[i] != actor.first[i];
    spool_.append(kListsPerNode * node + i, channel_of(key, i));
  }
  if (actor.has_own_times) spool_.append(kListsPerNode * node + kTimesList, {&time, 1});
  actor.last = key;
  actor.last_time = time;
}

void GltfBuilder::hide_the_rest() {
  for (Node node = 0; node < actors_.size(); ++node)
    if (Actor& actor = actors_[node];
        !actor.skin && std::exchange(actor.next_sample, times_.size()) < times_.size())
      add_key(node, times_.back(), {actor.last[0], actor.last[1], glm::vec4(0)});
}

GltfDocument::Index GltfBuilder::clock_of(Node node, GltfDocument::Index shared_view,
                                          std::vector<std::size_t>& spooled) {
  const Actor& actor = actors_[node];
  if (!actor.has_own_times && clocks_.contains(actor.first_sample))
    return clocks_[actor.first_sample];
  nlohmann::json accessor = gltf_accessor(
      actor.has_own_times ? document_.add_later_view(actor.keys * sizeof(float)) : shared_view,
      "SCALAR", actor.keys);
  accessor["min"] = {times_[actor.first_sample]};
  accessor["max"] = {times_.back()};
  accessor["byteOffset"] = actor.has_own_times ? 0 : actor.first_sample * sizeof(float);
  const GltfDocument::Index clock = document_.add("accessors", accessor);
  if (actor.has_own_times)
    spooled.push_back(kListsPerNode * node + kTimesList);
  else
    clocks_[actor.first_sample] = clock;
  return clock;
}

/// Adds to `spooled` the lists that are to follow the document.
void GltfBuilder::animate(Node node, GltfDocument::Index shared_view,
                          std::vector<std::size_t>& spooled) {
  const Actor& actor = actors_[node];
  if (actor.varies == std::array<bool, 3>{}) return;
  const GltfDocument::Index clock = clock_of(node, shared_view, spooled);
  for (std::size_t i = 0; i < kChannelPaths.size(); ++i) {
    if (!actor.varies[i]) continue;
    spooled.push_back(kListsPerNode * node + i);
    const GltfDocument::Index view =
        document_.add_later_view(actor.keys * kChannelSizes[i] * sizeof(float));
    const GltfDocument::Index keys =
        document_.add("accessors", gltf_accessor(view, i == 1 ? "VEC4" : "VEC3", actor.keys));
    add_channel(node, kChannelPaths[i], clock, keys);
  }
}

void GltfBuilder::add_channel(Node node, std::string_view path, GltfDocument::Index clock,
                              GltfDocument::Index keys) {
  const GltfDocument::Index sampler = document_.add(
      "samplers",
      {{"input", clock}, {"output", keys}, {"interpolation", path == "scale" ? "STEP" : "LINEAR"}});
  document_.add("channels", {{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
}

// A skin stands beside the root, since only its joints move it.
void GltfBuilder::describe_nodes() {
  std::map<Node, std::vector<Node>> children;
  std::vector<Node> roots{kRoot};
  for (Node node = 1; node < actors_.size(); ++node)
    (actors_[node].skin ? roots : children[actors_[node].parent]).push_back(node);
  for (Node node = 0; node < actors_.size(); ++node) {
    const Actor& actor = actors_[node];
    nlohmann::json item{{"name", actor.name}};
    if (actor.mesh) item["mesh"] = *actor.mesh;
    if (actor.skin) item["skin"] = *actor.skin;
    if (children.contains(node)) item["children"] = children[node];
    for (std::size_t i = 0; actor.keys > 0 && i < kChannelPaths.size(); ++i)
      for (const float number : channel_of(actor.first, i))
        item[kChannelPaths[i]].push_back(number);
    document_.add("nodes", item);
  }
  document_.add("scenes", {{"nodes", roots}});
}

void GltfBuilder::write(AtomicFile& out) {
  hide_the_rest();
  for (const auto& [node, morph] : morphs_) actors_[node].mesh = morph.add_mesh(document_);
  describe_nodes();
  const GltfDocument::Index shared_view = document_.add_view(std::as_bytes(std::span(times_)), {});
  std::vector<std::size_t> spooled;
  for (const auto& [node, morph] : morphs_)
    if (const std::optional<GltfDocument::Index> weights = morph.add_weights(document_))
      add_channel(node, "weights", clock_of(node, shared_view, spooled), *weights);
  for (Node node = 0; node < actors_.size(); ++node) animate(node, shared_view, spooled);
  document_.write(actors_[kRoot].name, out);
  for (const std::size_t list : spooled) spool_.copy_to(list, out);
}

}  // namespace carom
