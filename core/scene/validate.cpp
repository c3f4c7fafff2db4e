#include <fmt/core.h>

#include "core/scene/edit.hpp"
#include "core/scene/errors.hpp"
#include "core/scene/pointer.hpp"

namespace carom {
namespace {

void check_intervals(View record, const std::string& pointer) {
  for (const Field& field : record.type->fields) {
    const View value = record.member(field);
    if (value.type->is_interval && value.item(0).number() > value.item(1).number())
      throw InputError(child_pointer(pointer, field.name),
                       "the range runs backward; put the smaller number first");
  }
}

void check_ball_fits(const Ball& ball, const Box& box, std::size_t index) {
  if (box.walls == Walls::None || 2 * ball.radius <= smallest(box.size)) return;
  throw InputError(child_pointer("/balls", index) + "/radius",
                   fmt::format("a ball {:g} m across does not fit in a box {:g} m across; make the "
                               "ball smaller or /box/size larger",
                               2 * ball.radius, smallest(box.size)));
}

}  // namespace

void validate(const Scene& scene) {
  for (std::size_t i = 0; i < scene.balls.size(); ++i)
    check_ball_fits(scene.balls[i], scene.box, i);
  for (std::size_t i = 0; i < scene.make.size(); ++i) {
    const std::string pointer = child_pointer("/make", i);
    check_intervals(find_value(view_of(scene), pointer)->item(0), pointer);
  }
}

}  // namespace carom
