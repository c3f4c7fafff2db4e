#pragma once

// Members that the functions over descriptions know how to treat.

#include <memory>
#include <string>

#include "core/base/shared_list.hpp"

namespace carom {

/// What a file said that a record's members cannot hold, kept so that saving loses nothing: a
/// member that this version does not know, or the formula behind one of its numbers.
struct UnknownField {
  std::string name;  ///< or that number's pointer from the record
  std::string json;  ///< or the formula
  bool is_formula = false;
};
using UnknownFields = SharedList<UnknownField>;

/// A file that a scene refers to. Only `path` is described and saved; it comes first, so that the
/// whole can be edited as text. io/assets.cpp fills in the rest.
template <class Contents>
struct Asset {
  std::string path;
  std::string loaded_path;
  std::shared_ptr<const Contents> contents;  ///< null if `loaded_path` could not be read
  std::size_t fingerprint = 0;               ///< differs when the contents do
};

/// A formula as it was written. A file may give a plain number in its place.
struct FormulaText {
  std::string text = "0";
};

}  // namespace carom
