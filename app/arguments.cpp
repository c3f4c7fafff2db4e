#include "app/arguments.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/picture_files.hpp"
#include "core/reflect/pointer.hpp"

namespace carom {

double parse_seconds(std::string_view text, const std::string& option) {
  const std::optional<double> seconds = parse_number(text);
  if (!seconds || *seconds < 0 || *seconds > 1e12)
    throw InputError(at_source(option), Problem::Value,
                     fmt::format("\"{}\" is not a time", printable(text)),
                     "give seconds from 0 to 1e12, such as 2.5");
  return *seconds;
}

double parse_interval(const std::string& text, double usual) {
  if (text.empty()) return usual;
  const double interval = parse_seconds(text, "--every");
  if (interval == 0)
    throw InputError(at_source("--every"), Problem::Value, "samples cannot be 0 s apart",
                     "use a longer interval");
  return interval;
}

glm::ivec2 parse_size(const std::string& text) {
  const std::size_t cross = lower_case(text).find('x');
  const std::size_t width = parse_index(text.substr(0, cross)).value_or(0);
  const std::size_t height =
      cross == std::string::npos ? 0 : parse_index(text.substr(cross + 1)).value_or(0);
  if (width == 0 || height == 0)
    throw InputError(at_source("--size " + printable(text)), Problem::Syntax,
                     "expected a width and height in pixels, as in 1280x720");
  if (std::max(width, height) > kMaxPictureSide)
    throw InputError(at_source("--size " + text), Problem::Limit,
                     "that is past the limit of 16,384 pixels a side", "use a smaller size");
  return {width, height};
}

const ExportFormat& format_for(ExportFormat::Group group, std::string_view name,
                               const std::string& place) {
  std::vector<std::string_view> known;
  if (group == ExportFormat::Group::Motion) known.emplace_back(".json");
  for (const ExportFormat& format : export_formats())
    if (format.group == group &&
        same_word(name, known.emplace_back(group == ExportFormat::Group::Table ? format.about.name
                                                                               : format.extension)))
      return format;
  throw InputError(
      at_source(place), Problem::Value, "that format cannot be written here",
      fmt::format("{} {}",
                  group == ExportFormat::Group::Table ? "the kinds are" : "end the name in",
                  list_alternatives(known)));
}

}  // namespace carom
