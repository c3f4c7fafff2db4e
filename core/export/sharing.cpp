#include "core/export/sharing.hpp"

#include <fmt/format.h>

#include <set>

#include "core/base/words.hpp"
#include "core/export/markup.hpp"
#include "core/export/zip.hpp"
#include "core/io/bundle.hpp"
#include "core/lesson/progress.hpp"

namespace carom {
namespace {

/// Firefox takes no address past 1 MiB.
constexpr std::size_t kMaxLinkLength = 1'000'000;
/// The progress of so many fits in SCORM's 4,096 characters.
constexpr std::size_t kMaxPackagedQuestions = 800;

/// Replaces the text of the first element that opens with `tag`.
void fill_element(std::string& page, std::string_view tag, const std::string& contents) {
  const std::size_t opening = page.find(tag);
  if (opening == std::string::npos)
    throw RunError({}, Problem::System, "this build lacks the web page that a scene is shared in",
                   "run ./package.sh web in Carom's source folder to add it");
  const std::size_t first = opening + tag.size();
  page.replace(first, page.find('<', first) - first, contents);
}

std::string title_of(const std::vector<SceneFile>& files) {
  std::string title;
  for (const SceneFile& file : files)
    if (!file.title.empty()) title += (title.empty() ? "" : "; ") + file.title;
  return title.empty() ? "Carom" : title;
}

/// Two such lessons would share their progress.
void refuse_twins(const std::vector<SceneFile>& files) {
  std::set<std::string> keys;
  for (const SceneFile& file : files)
    if (file.lesson && !keys.insert(progress_key(file)).second)
      throw InputError({}, Problem::Conflict,
                       fmt::format("two lessons are called \"{}\", and have the same questions",
                                   printable(file.title)),
                       "give each once, or give each a title of its own");
}

std::string filled_page(const std::vector<SceneFile>& files, std::string page,
                        const std::string& reports_to) {
  if (files.size() > kMaxSharedScenes)
    throw InputError({}, Problem::Limit,
                     fmt::format("{} scenes are past the limit of {} for one page", files.size(),
                                 kMaxSharedScenes),
                     "make several");
  refuse_twins(files);
  std::string bundles;
  for (const SceneFile& file : files)
    bundles += (bundles.empty() ? "" : " ") + pack(bundle_of(file));
  fill_element(page, "<title>", xml_text(title_of(files)));
  fill_element(page, R"(<script id="scene" type="text/plain">)", bundles);
  fill_element(page, R"(<script id="gradebook" type="text/plain">)", reports_to);
  return page;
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

std::string page_of(const std::vector<SceneFile>& files, std::string page) {
  return filled_page(files, std::move(page), "");
}

std::string scorm_package_of(const std::vector<SceneFile>& files, std::string page) {
  std::size_t marked = 0;
  for (const SceneFile& file : files) {
    if (!file.lesson)
      throw InputError({}, Problem::Conflict,
                       fmt::format("\"{}\" is not a lesson, and a package holds only those",
                                   printable(file.title)),
                       "make it a lesson, or save a web page");
    marked += std::ranges::count_if(file.lesson->questions, &Question::is_marked);
  }
  if (marked > kMaxPackagedQuestions)
    throw InputError({}, Problem::Limit,
                     fmt::format("{} marked questions are past the limit of {} for a package",
                                 marked, kMaxPackagedQuestions),
                     "make several packages");
  constexpr std::size_t kLongestTitle = 190;  // SCORM allows 200
  const std::string title = xml_text(printable(title_of(files), kLongestTitle));
  const std::string manifest = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="carom-{0:08x}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="lessons">
    <organization identifier="lessons">
      <title>{1}</title>
      <item identifier="homework" identifierref="page" isvisible="true"><title>{1}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html"><file href="index.html"/></resource>
  </resources>
</manifest>
)",
                                           checksum_of(title), title);
  return zip_bytes({{"imsmanifest.xml", manifest},
                    {"index.html", filled_page(files, std::move(page), "scorm")}});
}

}  // namespace carom
