#pragma once

#include <span>

#include "ui/context.hpp"

namespace carom {

/// A labelled row of number fields, each dragged sideways or clicked and typed in. A drag stops at
/// the limit; a typed number commits on Enter or on leaving, and one out of range gets a notice
/// that names `place`. Returns whether `values` changed.
bool number_row(Ui& ui, const FieldInfo& info, std::span<double> values, bool is_whole = false,
                std::string_view place = {});

inline bool number_row(Ui& ui, const FieldInfo& info, double& value) {
  return number_row(ui, info, std::span(&value, 1));
}
inline bool number_row(Ui& ui, const FieldInfo& info, Vec3& value) {
  return number_row(ui, info, std::span(&value.x, 3));
}

/// The fields alone, filling `width`.
bool number_fields(Ui& ui, const FieldInfo& info, std::span<double> values, float width,
                   bool is_whole, std::string_view place);

}  // namespace carom
