#pragma once

#include "core/base/diagnostic.hpp"
#include "core/scene/edit.hpp"
#include "core/sim/frame.hpp"

namespace carom {

enum class Purpose : std::uint8_t {
  Adjusting,
  Building,   ///< adding, removing, joining or placing things, as they are seen
  Viewing,    ///< a way of looking that is not worth an unsaved mark
  Selecting,  ///< not an edit at all: no undo step, no unsaved mark
};

/// Edits that are made, refused and undone together.
struct Change {
  std::string label;  ///< completes "Undo …"
  std::vector<Edit> edits;
  std::vector<Edit> passing;  ///< apply to the present moment only, whatever their fields' effect
  bool continues = false;     ///< part of the same drag or held key as the change before
  Purpose purpose = Purpose::Adjusting;
};

inline Change building(std::string label, std::vector<Edit> edits) {
  return {.label = std::move(label), .edits = std::move(edits), .purpose = Purpose::Building};
}

/// What becomes of objects that an edit leaves overlapping at the start.
enum class Overlaps : bool {
  Resolve,  ///< they are moved apart for good
  Keep,     ///< they stay where they were put, and are moved apart only for a run
};

/// A start as it was built, which differs from the opening because some of its objects overlap.
struct AsBuilt {
  Frame frame;
  ObjectRefs overlapping;
  std::vector<std::size_t> soft_bodies;  ///< that overlap something too
};

/// The contents of a document, as a value that is cheap to copy.
struct Draft {
  Scene start;    ///< with its recipes
  Scene opening;  ///< the start with its recipes expanded
  SharedFrame now;
  bool has_restarted = false;  ///< by the change that made this draft
  std::shared_ptr<const AsBuilt> as_built;

  bool has_left_start() const { return now->scene.time != opening.time; }
};

/// Throws InputError.
Draft open_draft(SceneFile file, Warnings& warnings);

/// What Save writes: the moment on screen, and the start if that differs.
SceneFile to_file(const Draft& draft);

Draft restarted(Draft draft);
bool is_look_only(const Draft& draft, const Change& change);

/// The draft after a change, by the effect of each field edited. Throws InputError.
Draft changed(Draft draft, const Change& change, Warnings& warnings,
              Overlaps overlaps = Overlaps::Resolve);

/// The draft with its present moment as its start. Throws InputError.
Draft begun_here(const Draft& draft, Warnings& warnings, Overlaps overlaps);
/// Whether that would cut no number off from its formula.
bool can_begin_here(const Draft& draft);

}  // namespace carom
