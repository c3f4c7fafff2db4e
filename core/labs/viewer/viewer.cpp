#include <fmt/format.h>

#include "core/labs/shared_commands.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

void next_light(Workbench& bench) {
  cycle(bench, "/lighting/mode", "Next light");
}

std::string viewer_modes(const Workbench& bench) {
  const View scene = view_of(bench.scene());
  return fmt::format("Light: {}     Rule: {}", choice_at(scene, "/lighting/mode").name,
                     choice_at(scene, "/contact/rule").name);
}

}  // namespace

Lab viewer_lab() {
  return {.about = {"viewer", "Viewer",
                    "Bouncing balls, from collision to collision, under four kinds of light."},
          .scene = "viewer",
          .commands =
              {
                  {"next-light",
                   "Next light",
                   "Cycle ambient, directional, point and spot light.",
                   {{'l'}, {keys::kSpace}},
                   next_light},
                  add_ball_command({{'+'}}, GasRecipe()),
                  remove_ball_command({{'-'}}),
                  {"quit-viewer", "Quit", "Close Carom.", {{'q'}}, posting(Request::Quit)},
              },
          .modes = viewer_modes,
          .style = {.heading = {-22, -16}, .is_studio = false}};
}

}  // namespace carom
