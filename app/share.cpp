#include <fmt/format.h>

#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/verbs.hpp"
#include "core/export/sharing.hpp"
#include "core/io/scene_files.hpp"

namespace carom {

int share_scene(const Options& options) {
  for (const std::string& out : options.outs)
    if (extension_of(out) != ".html" && extension_of(out) != ".htm")
      throw InputError(at_source("--out " + out), Problem::Value, "a page's name ends in .html");
  Warnings warnings;
  const SceneFile file = to_file(load_draft(options.scenes[0], options, warnings));
  if (file.lesson && file.time > 0)
    print_warning(fmt::format(
        "the lesson will open {:.4g} s into its run; add --from start for its start", file.time));
  const std::string page = within(source_name(options.scenes[0]), [&] { return page_of(file); });
  for (const std::string& out : options.outs) write_file(out, page);
  return 0;
}

}  // namespace carom
