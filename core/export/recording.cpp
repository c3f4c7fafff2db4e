#include "core/export/recording.hpp"

#include "core/base/diagnostic.hpp"

namespace carom {
namespace {

class EachFrame final : public Recording {
 public:
  EachFrame(const FilePath& path, std::string_view heading, FrameWriter write)
      : Recording(path), write_(std::move(write)) {
    file().write(heading);
  }
  void add(const Frame& frame) override { write_(frame, file()); }

 private:
  FrameWriter write_;
};

class LastFrame final : public Recording {
 public:
  LastFrame(const FilePath& path, FrameWriter write) : Recording(path), write_(std::move(write)) {}
  bool takes_samples() const override { return false; }

 private:
  void end(const Frame& last) override { write_(last, file()); }

  FrameWriter write_;
};

}  // namespace

std::span<const ExportFormat> export_formats() {
  using Group = ExportFormat::Group;
  static constexpr std::array<ExportFormat, 12> kFormats{{
      {{"csv", "Trajectory (CSV)", "Each object's position and velocity at each sample."},
       ".csv",
       Group::Motion,
       true,
       record_csv},
      {{"xyz", "Extended XYZ", "For OVITO and ASE. A body is its bounding sphere."},
       ".xyz",
       Group::Motion,
       true,
       record_xyz},
      {{"glb", "Animated glTF",
        "For Blender: objects, soft bodies, links, joints, skins, walls and the mobile."},
       ".glb",
       Group::Motion,
       true,
       record_gltf},
      {{"obj", "Surfaces (OBJ)", "The cloths and soft solids at one moment, as triangles."},
       ".obj",
       Group::Motion,
       false,
       record_obj},
      {{"txt", "Flat text",
        "The scene as lines of numbers, for a student's program to read with the kit."},
       ".txt",
       Group::Motion,
       false,
       record_flat_text,
       {},
       true},
      {{"png", "Picture (PNG)", "One moment, at any size."},
       ".png",
       Group::Image,
       false,
       record_png},
      {{"gif", "Film (GIF)", "A loop of 255 colours, for a web page."},
       ".gif",
       Group::Image,
       true,
       record_gif,
       {640, 360}},
      {{"mp4", "Film (MP4)", "Needs ffmpeg, so a browser cannot make one."},
       ".mp4",
       Group::Image,
       true,
       record_mp4,
       {1920, 1080},
       false,
       true},
      {{"plates", "Table of plates", "Each plate's matrix, in its parent's frame and the world's."},
       ".csv",
       Group::Table,
       false,
       record_plates},
      {{"curve", "Table of the curve", "u, f(u) and N along the mobile's bump map."},
       ".csv",
       Group::Table,
       false,
       record_curve},
      {{"links", "Table of links", "Each link's length and stress, and when it snapped."},
       ".csv",
       Group::Table,
       false,
       record_links},
      {{"normals", "Table of skin normals", "The normal at each ball of each skin."},
       ".csv",
       Group::Table,
       false,
       record_normals},
  }};
  return kFormats;
}

OpenRecording record_each(const FilePath& path, std::string_view heading, FrameWriter write) {
  return std::make_unique<EachFrame>(path, heading, std::move(write));
}

OpenRecording record_last(const FilePath& path, FrameWriter write) {
  return std::make_unique<LastFrame>(path, std::move(write));
}

Sampling::Sampling(double duration, double interval) : duration_(duration), interval_(interval) {
  if (interval == 0 || duration / interval > 1e9)
    throw InputError({}, Problem::Limit, "that is more than the limit of a billion samples",
                     "use a longer interval");
  count_ = static_cast<std::uint64_t>(std::ceil(duration / interval - 1e-9) + 1);
}

}  // namespace carom
