#include <fmt/format.h>
#include <gif_lib.h>

#include <cstring>

#include "core/base/diagnostic.hpp"
#include "core/export/quantise.hpp"
#include "core/export/recording.hpp"
#include "core/io/picture_files.hpp"
#include "core/io/platform.hpp"

namespace carom {
namespace {

class GifFilm final : public Recording {
 public:
  GifFilm(const FilePath& path, Shot shot) : Recording(path), shot_(std::move(shot)) {
    if (shot_.frames_per_second > 50)
      throw InputError({}, Problem::Value,
                       "viewers slow down a GIF of more than 50 frames a second",
                       "use fewer, or MP4");
    const auto collect = [](GifFileType* gif, const GifByteType* bytes, int count) {
      static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
      return count;
    };
    gif_.reset(EGifOpen(&encoded_, collect, nullptr));
    pass_on(gif_ != nullptr);
    EGifSetGifVersion(gif_.get(), true);
    constexpr std::string_view kLoopExtension = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForEver{1, 0, 0};
    pass_on(EGifPutScreenDesc(gif_.get(), shot_.size.x, shot_.size.y, kColorBits, 0, nullptr) ==
                GIF_OK &&
            EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
            EGifPutExtensionBlock(gif_.get(), kLoopExtension.size(), kLoopExtension.data()) ==
                GIF_OK &&
            EGifPutExtensionBlock(gif_.get(), kForEver.size(), kForEver.data()) == GIF_OK &&
            EGifPutExtensionTrailer(gif_.get()) == GIF_OK);
  }

  /// Delays are whole hundredths of a second, so each makes up for the rounding of those before.
  void add(const Frame& frame) override {
    IndexedPicture picture = with_palette(shot_.picture_of(frame));
    const auto hundredths = [&](double frames) {
      return std::round(100 * frames / shot_.frames_per_second);
    };
    const GraphicsControlBlock timing{.DisposalMode = DISPOSE_DO_NOT,
                                      .DelayTime = static_cast<int>(std::min(
                                          hundredths(frames_ + 1) - hundredths(frames_), 65535.0)),
                                      .TransparentColor = NO_TRANSPARENT_COLOR};
    ++frames_;
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&timing, extension.data());
    std::array<GifColorType, 1U << kColorBits> colors{};
    std::memcpy(colors.data(), picture.colors.data(), picture.colors.size());
    const ColorMapObject palette{
        .ColorCount = colors.size(), .BitsPerPixel = kColorBits, .Colors = colors.data()};
    pass_on(
        EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) ==
            GIF_OK &&
        EGifPutImageDesc(gif_.get(), 0, 0, shot_.size.x, shot_.size.y, false, &palette) == GIF_OK &&
        EGifPutLine(gif_.get(), picture.indices.data(), static_cast<int>(picture.indices.size())) ==
            GIF_OK);
  }

 private:
  static constexpr int kColorBits = 8;

  static int close(GifFileType* gif) { return EGifCloseFile(gif, nullptr); }

  void end(const Frame& /*last*/) override { pass_on(close(gif_.release()) == GIF_OK); }

  void pass_on(bool succeeded) {
    if (!succeeded)
      throw RunError(at_source(file().name().string()), Problem::System,
                     "the GIF cannot be encoded", "use a smaller size");
    file().write(std::exchange(encoded_, {}));
  }

  Shot shot_;
  std::string encoded_;
  std::unique_ptr<GifFileType, int (*)(GifFileType*)> gif_{nullptr, close};
  double frames_ = 0;
};

class Mp4Film final : public Recording {
 public:
  Mp4Film(const FilePath& path, Shot shot)
      : Recording(path),
        shot_(std::move(shot)),
        ffmpeg_(arguments(), "install it to write this kind of film") {}

  void add(const Frame& frame) override { require(ffmpeg_.feed(shot_.picture_of(frame).bytes)); }

 private:
  void end(const Frame& /*last*/) override { require(ffmpeg_.wait()); }

  /// "file:" keeps ffmpeg from reading any part of a name as a protocol or an option.
  std::vector<std::string> arguments() {
    // Players need even sides, and guess at the colours unless they are named.
    constexpr const char* kFilters =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709";
    std::vector<std::string> all{"ffmpeg",   "-loglevel",
                                 "error",    "-y",
                                 "-f",       "rawvideo",
                                 "-pix_fmt", "rgba",
                                 "-s",       fmt::format("{}x{}", shot_.size.x, shot_.size.y),
                                 "-r",       fmt::format("{}", shot_.frames_per_second),
                                 "-i",       "-"};
    all.insert(all.end(), {"-vf", kFilters, "-c:v", "libx264", "-pix_fmt", "yuv420p", "-crf", "18",
                           "-movflags", "+faststart", "-f", "mp4"});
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
  return std::make_unique<GifFilm>(path, shot);
}

OpenRecording record_mp4(const FilePath& path, const Shot& shot) {
  return std::make_unique<Mp4Film>(path, shot);
}

}  // namespace carom
