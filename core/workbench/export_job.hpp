#pragma once

#include "core/export/recording.hpp"
#include "core/view/artist.hpp"
#include "core/workbench/document.hpp"
#include "core/workbench/player.hpp"

namespace carom {

/// Writes part of a document's timeline, edits and all, a little at a time. If it is dropped
/// before it is done, it leaves no file.
class ExportJob {
 public:
  struct Plan {
    const ExportFormat* format = nullptr;
    FilePath path;
    double from = 0;
    double to = 0;
    double interval = kUsualSampleInterval;  ///< of the scene's time, between samples or frames
    double frames_per_second = kUsualFrameRate;
    Viewpoint viewpoint;
    Painter paint;
  };

  /// Throws InputError or RunError, as `step` does.
  ExportJob(const Document& document, Plan plan);
  ExportJob(const ExportJob&) = delete;
  ExportJob& operator=(const ExportJob&) = delete;

  /// Returns the share that is done, which is 1 once the file is in place.
  double step();

 private:
  Plan plan_;
  Player player_{0};
  Sampling sampling_;
  History history_;
  OpenRecording recording_;
  std::uint64_t next_ = 0;
  double start_;  ///< of the timeline
};

}  // namespace carom
