#pragma once

#include "core/workbench/workbench.hpp"

namespace carom {

/// A scene that the gallery offers.
struct Card {
  std::string name;
  SceneFile scene;
  std::string heading;  ///< a lesson's topic, or the label of another scene's lab
};

/// Lessons in the order of a course, and then the other scenes with the current lab's first.
std::vector<Card> built_in_cards(Workbench& bench);

/// The scene a little way into its run; or at its start, if the run is to be predicted. The
/// viewpoint gives the size and the background.
Picture thumbnail_of(const Card& card, Viewpoint viewpoint, const Painter& paint);

/// Once any unsaved work has been saved or given up.
void open_card(Workbench& bench, const Card& card);

}  // namespace carom
