#pragma once

#include <span>

#include "core/io/files.hpp"
#include "core/reflect/field.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// A file that takes a run one frame at a time. It appears, whole, only when it is finished.
/// Everything here throws RunError if it cannot be written.
class Recording {
 public:
  explicit Recording(const FilePath& path) : file_(path) {}
  virtual ~Recording() = default;

  /// Throws InputError at once if it could not take so many samples of a scene.
  virtual void expect(std::uint64_t /*samples*/, const Scene& /*scene*/) const {}
  /// Frames come at equal intervals, and the last may come sooner.
  virtual void add(const Frame& /*frame*/) {}
  virtual bool takes_samples() const { return true; }
  void finish(const Frame& last) {
    end(last);
    file_.commit();
  }

 protected:
  virtual void end(const Frame& /*last*/) {}
  AtomicFile& file() { return file_; }

 private:
  AtomicFile file_;
};

using OpenRecording = std::unique_ptr<Recording>;

inline constexpr double kUsualSampleInterval = 0.02;  // s
inline constexpr double kUsualFrameRate = 25;

/// How a picture or film is shot.
struct Shot {
  std::function<Picture(const Frame&)> picture_of;
  glm::ivec2 size{1280, 720};
  double frames_per_second = kUsualFrameRate;
};

/// One kind of file that a run can be written as.
struct ExportFormat {
  enum class Group : std::uint8_t { Motion, Image, Table };

  Choice about;
  std::string_view extension;
  Group group = Group::Motion;
  bool is_series = true;  ///< otherwise it holds one moment
  OpenRecording (*open)(const FilePath&, const Shot&) = nullptr;
  std::array<double, 2> usual_size{1920, 1080};  ///< of an image, in the window's form
  bool is_for_start = false;                     ///< it is most often wanted of the first moment
  bool runs_program = false;                     ///< which a browser cannot
};

std::span<const ExportFormat> export_formats();

OpenRecording record_csv(const FilePath& path, const Shot& shot);
OpenRecording record_xyz(const FilePath& path, const Shot& shot);
OpenRecording record_gltf(const FilePath& path, const Shot& shot);
OpenRecording record_obj(const FilePath& path, const Shot& shot);
OpenRecording record_flat_text(const FilePath& path, const Shot& shot);
OpenRecording record_png(const FilePath& path, const Shot& shot);
OpenRecording record_gif(const FilePath& path, const Shot& shot);
OpenRecording record_mp4(const FilePath& path, const Shot& shot);
OpenRecording record_plates(const FilePath& path, const Shot& shot);
OpenRecording record_curve(const FilePath& path, const Shot& shot);
OpenRecording record_links(const FilePath& path, const Shot& shot);
OpenRecording record_normals(const FilePath& path, const Shot& shot);

using FrameWriter = std::function<void(const Frame&, AtomicFile&)>;

/// A heading, and then each sample in turn.
OpenRecording record_each(const FilePath& path, std::string_view heading, FrameWriter write);
OpenRecording record_last(const FilePath& path, FrameWriter write);

/// The times of a recording's samples, from the start to the end inclusive.
class Sampling {
 public:
  /// Throws InputError for more than a billion.
  Sampling(double duration, double interval);

  std::uint64_t count() const { return count_; }
  double time_of(std::uint64_t sample) const {
    return sample + 1 == count_ ? duration_ : static_cast<double>(sample) * interval_;
  }

 private:
  double duration_;
  double interval_;
  std::uint64_t count_;
};

}  // namespace carom
