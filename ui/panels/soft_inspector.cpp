#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/workbench/soft_editing.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

void preset_row(Ui& ui, std::size_t soft) {
  auto [choices, present] = preset_choices(ui.scene(), soft);
  const std::size_t count = choices.size();
  std::size_t chosen = present.value_or(count);
  if (!present) choices.push_back({"", "Custom", "The constants below."});
  if (drop_down(ui, "Made of", choices, chosen, row_label(ui, "Made of")) && chosen < count)
    ui.submit(preset_change(ui.scene(), soft, chosen));
}

}  // namespace

void soft_inspector(Ui& ui, std::size_t soft) {
  const std::string pointer = soft_pointer(ui.scene(), soft);
  const std::initializer_list<std::string_view> first{
      "density", "stiffness", "bending", "young",    "poisson",  "tear",  "prestrain", "size",
      "cells",   "shape",     "cell",    "position", "rotation", "color", "material"};
  const SoftBody own = soft_at(ui.scene(), soft);
  readout(ui, "Mass",
          fmt::format("{} kg, {} vertices", shown_number(mass_of(own), 3),
                      with_commas(own.mesh->vertices.size())),
          "It follows from the density and the size.");
  command_faces(ui, {{"tool-pin", "Pin or unpin by clicking"}});
  preset_row(ui, soft);
  for (const std::string_view name : first) field(ui, child_pointer(pointer, name));
  if (section(ui, "More", false))
    fields_of(ui, pointer, [&](const Field& member) {
      return member.name != "name" && std::ranges::count(first, member.name) == 0;
    });
}

}  // namespace carom
