#pragma once

#include "core/base/diagnostic.hpp"
#include "core/scene/edit.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// Edits that are made, refused and undone together.
struct Change {
  std::string label;  ///< completes "Undo …"
  std::vector<Edit> edits;
  std::vector<Edit> passing;  ///< apply to the present moment only, whatever their fields' effect
  bool continues = false;     ///< part of the same drag or held key as the change before
  bool is_selection = false;  ///< not an edit at all: no undo step, no unsaved mark
  bool is_viewing = false;    ///< a way of looking that is not worth an unsaved mark
};

/// The contents of a document, as a value that is cheap to copy.
struct Draft {
  Scene start;    ///< with its recipes
  Scene opening;  ///< the start with its recipes expanded
  SharedFrame now;
  bool has_restarted = false;  ///< by the change that made this draft
};

/// Throws InputError.
Draft open_draft(SceneFile file, Warnings& warnings);

/// What Save writes: the moment on screen, and the start if that differs.
SceneFile to_file(const Draft& draft);

Draft restarted(Draft draft);
bool is_look_only(const Draft& draft, const Change& change);

/// The draft after a change, by the effect of each field edited. Throws InputError.
Draft changed(Draft draft, const Change& change, Warnings& warnings);

/// Where the start keeps its copy of a value, if it has one outside its recipes.
std::optional<std::string> twin_pointer(const Scene& now, const std::string& pointer,
                                        const Scene& start);

}  // namespace carom
