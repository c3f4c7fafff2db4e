#include "core/export/sharing.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/export/markup.hpp"
#include "core/io/bundle.hpp"
#include "core/io/platform.hpp"

namespace carom {
namespace {

/// Firefox takes no address past 1 MiB.
constexpr std::size_t kMaxLinkLength = 1'000'000;

/// Replaces the text of the first element that opens with `tag`.
void fill_element(std::string& page, std::string_view tag, const std::string& contents) {
  const std::size_t opening = page.find(tag);
  if (opening == std::string::npos)
    throw RunError({}, Problem::System, "this build lacks the web page that a scene is shared in",
                   "run ./package.sh web in Carom's source folder to add it");
  const std::size_t first = opening + tag.size();
  page.replace(first, page.find('<', first) - first, contents);
}

}  // namespace

std::string link_to(const SceneFile& file, std::string_view base) {
  std::string link =
      fmt::format("{}#scene={}", trimmed(base.substr(0, base.find('#'))), pack(bundle_of(file)));
  if (link.size() > kMaxLinkLength)
    throw InputError({}, Problem::Limit,
                     fmt::format("the link would be past the limit of {} characters",
                                 with_commas(kMaxLinkLength)),
                     "save it as a web page");
  return link;
}

std::string page_of(const SceneFile& file) {
  return page_of(file, web_page());
}

std::string page_of(const SceneFile& file, std::string page) {
  fill_element(page, "<title>", xml_text(file.title.empty() ? "Carom" : file.title));
  fill_element(page, R"(<script id="scene" type="text/plain">)", pack(bundle_of(file)));
  return page;
}

}  // namespace carom
