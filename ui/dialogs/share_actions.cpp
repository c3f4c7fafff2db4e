#include "ui/dialogs/share_actions.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/export/sharing.hpp"
#include "ui/dialogs/dialogs.hpp"

namespace carom {
namespace {

/// Mail programs and course sites begin to cut addresses about here.
constexpr std::size_t kLongLink = 8000;

bool shares_moment(const Workbench& bench) {
  return !bench.tab().running && !bench.scene().lesson &&
         bench.scene().time != bench.original().draft().start.time;
}

SceneFile shared_file(const Workbench& bench) {
  return shares_moment(bench) ? bench.original().as_file() : bench.original().start_as_file();
}

std::string where_it_opens(const Workbench& bench) {
  return shares_moment(bench) ? fmt::format("It opens at {} s.", shown_number(bench.scene().time))
                              : "It opens at the start.";
}

std::string link_advice(const std::string& base, const std::string& link) {
  const bool is_local = base.starts_with("http://localhost") || base.starts_with("http://127.");
  if (base.starts_with("file:") || (is_local && is_in_browser()))
    return " It works only on this computer: save a web page to hand out.";
  if (is_local) return " It points to this computer: give your site's address in Preferences.";
  return link.size() > kLongLink ? " It is long, and may be cut in a message: a web page is safer."
                                 : "";
}

void copy_tried_link(Ui& ui) {
  ui.bench.attempt([&] {
    const std::string base = is_in_browser() ? page_address() : ui.preferences.link_base;
    const std::string link =
        within("No link was made", [&] { return link_to(shared_file(ui.bench), base); });
    ImGui::SetClipboardText(link.c_str());
    const std::string advice = link_advice(base, link);
    ui.bench.notify(advice.empty() ? Notice::Level::Info : Notice::Level::Warning,
                    {.cause = "Copied a link. " + where_it_opens(ui.bench) + advice});
  });
}

}  // namespace

void copy_link(Ui& ui) {
  after_trying_draws(ui, {ui.bench.original().draft().start}, [&ui] { copy_tried_link(ui); });
}

void save_page(Ui& ui) {
  std::string page;
  try {
    page = page_of({shared_file(ui.bench)}, web_page());
  } catch (const Error& error) {
    return ui.dialogs.open(question("No page was made", error.what(), {{"Close"}}));
  }
  ui.dialogs.choose_file({"Save as a web page",
                          true,
                          {".html", ".htm"},
                          ui.bench.original().suggested_stem() += ".html",
                          [&ui, page, note = where_it_opens(ui.bench)](const FilePath& path) {
                            after_trying_draws(
                                ui, {ui.bench.original().draft().start},
                                [&bench = ui.bench, page, note, path] {
                                  if (bench.attempt([&] { write_file(path, page); }))
                                    bench.inform(fmt::format(
                                        "Saved {}. {}", printable(path.filename().string()), note));
                                });
                          }});
}

}  // namespace carom
