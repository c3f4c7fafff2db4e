#pragma once

#include "core/scene/descriptions/type_of.hpp"
#include "core/scene/scene.hpp"

namespace carom {

inline constexpr Range kLength{1e-9, 1e9};
inline constexpr Range kMass{1e-30, 1e30};
inline constexpr Range kFraction{0, 1};
inline constexpr Range kStrength{0, 1e9};

std::vector<Choice> choices_of(GravityFrame);
Choice describe(Table<Gravity>& table);

void describe(Table<Ball>& table);

Choice describe(Table<GasRecipe>& table);

std::vector<Choice> choices_of(LightMode);
std::vector<Choice> choices_of(WallStyle);
std::vector<Choice> choices_of(Shading);
void describe(Table<Lighting>& table);
void describe(Table<Look>& table);
void describe(Table<Camera>& table);

std::vector<Choice> choices_of(LabId);
std::vector<Choice> choices_of(SolverChoice);
std::vector<Choice> choices_of(Walls);
std::vector<Choice> choices_of(ContactRule);
void describe(Table<Box>& table);
void describe(Table<Contact>& table);
void describe(Table<Scene>& table);
void describe(Table<SceneFile>& table);

}  // namespace carom
