#include "core/export/gltf_document.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/diagnostic.hpp"
#include "core/reflect/json/stream.hpp"
#include "core/reflect/json/writer.hpp"

namespace carom {
namespace {

std::string glb_word(std::size_t number) {
  return {static_cast<char>(number), static_cast<char>(number >> 8U),
          static_cast<char>(number >> 16U), static_cast<char>(number >> 24U)};
}

std::size_t in_whole_words(std::size_t bytes) {
  return (bytes + 3) / 4 * 4;
}

}  // namespace

GltfDocument::Index GltfDocument::add(const std::string& list, const nlohmann::json& item) {
  List& items = lists_[list];
  items.text += (items.count > 0 ? "," : "") + item.dump();
  return items.count++;
}

GltfDocument::Index GltfDocument::add_view(std::span<const std::byte> bytes, nlohmann::json more) {
  more.update({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
  buffer_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  buffer_.resize(in_whole_words(buffer_.size()));
  return add("bufferViews", more);
}

GltfDocument::Index GltfDocument::add_later_view(std::size_t bytes) {
  const std::size_t offset = buffer_.size() + std::exchange(later_bytes_, later_bytes_ + bytes);
  return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes}});
}

void GltfDocument::write(const std::string& animation, AtomicFile& out) {
  constexpr std::uint64_t kHeaderBytes = 28;  // of the file and its two chunks
  const std::size_t binary = buffer_.size() + later_bytes_;
  std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0","generator":"Carom"}},"scene":0,"buffers":[{{"byteLength":{}}}])",
      binary);
  if (count("channels") > 0)
    json += fmt::format(R"(,"animations":[{{"name":{},"channels":[{}],"samplers":[{}]}}])",
                        json_string(animation), lists_["channels"].text, lists_["samplers"].text);
  for (auto& [name, list] : lists_)
    if (const std::string text = std::move(list.text);
        list.count > 0 && name != "channels" && name != "samplers")
      json += fmt::format(R"(,"{}":[{}])", name, text);
  json += '}';
  json.resize(in_whole_words(json.size()), ' ');
  if (kHeaderBytes + json.size() + binary >= std::uint64_t{1} << 32U)
    throw RunError(at_source(out.name().string()), Problem::Limit,
                   "that is past glTF's limit of 4 GiB", "use fewer samples");
  out.write("glTF" + glb_word(2) + glb_word(kHeaderBytes + json.size() + binary) +
            glb_word(json.size()) + "JSON");
  out.write(json);
  out.write(glb_word(binary) + std::string("BIN\0", 4));
  out.write(buffer_);
}

}  // namespace carom
