#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/export/quantise.hpp"
#include "core/export/recording.hpp"
#include "core/io/picture_files.hpp"
#include "core/io/platform.hpp"

#ifdef CAROM_HAS_CGIF
#include <cgif.h>
#endif

namespace carom {
namespace {

#ifdef CAROM_HAS_CGIF
class GifFilm final : public Recording {
 public:
  GifFilm(const FilePath& path, Shot shot) : Recording(path), shot_(std::move(shot)) {
    if (shot_.frames_per_second > 50)
      throw InputError({}, Problem::Value,
                       "viewers slow down a GIF of more than 50 frames a second",
                       "use fewer, or MP4");
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(shot_.size.x);
    config.height = static_cast<std::uint16_t>(shot_.size.y);
    config.pContext = &encoded_;
    config.pWriteFn = [](void* text, const std::uint8_t* bytes, std::size_t count) {
      static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
      return 0;
    };
    gif_.reset(cgif_newgif(&config));
    pass_on(gif_ != nullptr);
  }

  /// Delays are whole hundredths of a second, so each makes up for the rounding of those before.
  void add(const Frame& frame) override {
    IndexedPicture picture = with_palette(shot_.picture_of(frame));
    const auto hundredths = [&](double frames) {
      return std::round(100 * frames / shot_.frames_per_second);
    };
    CGIF_FrameConfig config{};
    config.pLocalPalette = picture.colors.data();
    config.numLocalPaletteEntries = static_cast<std::uint16_t>(picture.colors.size() / 3);
    config.pImageData = picture.indices.data();
    config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    config.delay = static_cast<std::uint16_t>(
        std::min(hundredths(frames_ + 1) - hundredths(frames_), 65535.0));
    ++frames_;
    pass_on(cgif_addframe(gif_.get(), &config) == 0);
  }

 private:
  void end(const Frame& /*last*/) override { pass_on(cgif_close(gif_.release()) == 0); }

  void pass_on(bool succeeded) {
    if (!succeeded)
      throw RunError(at_source(file().name().string()), Problem::System,
                     "the GIF cannot be encoded", "use a smaller size");
    file().write(std::exchange(encoded_, {}));
  }

  Shot shot_;
  std::string encoded_;
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif_{nullptr, cgif_close};
  double frames_ = 0;
};
#endif

class FfmpegFilm final : public Recording {
 public:
  FfmpegFilm(const FilePath& path, const Shot& shot, std::initializer_list<const char*> encoding)
      : Recording(path),
        shot_(shot),
        ffmpeg_(arguments_for(encoding), "install it to write this kind of film") {}

  void add(const Frame& frame) override { require(ffmpeg_.feed(shot_.picture_of(frame).bytes)); }

 private:
  void end(const Frame& /*last*/) override { require(ffmpeg_.wait()); }

  /// "file:" keeps ffmpeg from reading any part of a name as a protocol or an option.
  std::vector<std::string> arguments_for(std::initializer_list<const char*> encoding) {
    std::vector<std::string> all{"ffmpeg",   "-loglevel",
                                 "error",    "-y",
                                 "-f",       "rawvideo",
                                 "-pix_fmt", "rgba",
                                 "-s",       fmt::format("{}x{}", shot_.size.x, shot_.size.y),
                                 "-r",       fmt::format("{}", shot_.frames_per_second),
                                 "-i",       "-"};
    all.insert(all.end(), encoding.begin(), encoding.end());
    all.push_back("file:" + file().draft_path().string());
    return all;
  }

  void require(bool succeeded) {
    if (!succeeded)
      throw RunError(at_source(file().name().string()), Problem::System,
                     "ffmpeg could not write it", "its own message, on standard error, says why");
  }

  Shot shot_;
  ChildProgram ffmpeg_;
};

}  // namespace

OpenRecording record_png(const FilePath& path, const Shot& shot) {
  return record_last(path, [shot](const Frame& frame, AtomicFile& out) {
    out.write(png_bytes(shot.picture_of(frame)));
  });
}

OpenRecording record_gif(const FilePath& path, const Shot& shot) {
#ifdef CAROM_HAS_CGIF
  return std::make_unique<GifFilm>(path, shot);
#else
  return std::make_unique<FfmpegFilm>(
      path, shot,
      std::initializer_list<const char*>{
          "-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1", "-f",
          "gif"});
#endif
}

OpenRecording record_mp4(const FilePath& path, const Shot& shot) {
  // Players need even sides, and guess at the colours unless they are named.
  constexpr const char* kFilters =
      "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709";
  return std::make_unique<FfmpegFilm>(
      path, shot,
      std::initializer_list<const char*>{"-vf", kFilters, "-c:v", "libx264", "-pix_fmt", "yuv420p",
                                         "-crf", "18", "-movflags", "+faststart", "-f", "mp4"});
}

}  // namespace carom
