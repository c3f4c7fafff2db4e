#pragma once

#include "core/check/finding.hpp"
#include "core/check/reference.hpp"
#include "core/view/artist.hpp"

// Tables and pictures. Each shows a scene at the end of its assignment's duration, or at its start
// if it has none.

namespace carom {

/// The kind of table that a file's header shows it to be, as `--table` names it; empty for none.
std::string_view table_kind_of(std::string_view bytes);
/// Carom's own.
std::string right_table(std::string_view kind, const Scene& end);
Finding judge_table(std::string_view kind, const Scene& start, const Scene& end, std::string bytes);

/// Draws each list into a picture of its lens's size.
using ListPainter = std::function<std::vector<Picture>(const std::vector<DrawList>&)>;

/// The handout look, in each way that a right program may draw it. The first is the plainest.
std::vector<Picture> right_pictures(Frame end, const glm::ivec2& size, const LabStyle& style,
                                    const ListPainter& paint);
/// They must be of one size.
Finding judge_picture(const std::vector<Picture>& right, const Picture& found);

}  // namespace carom
