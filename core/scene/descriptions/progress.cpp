#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

constexpr Range kAnyFinite{-std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
constexpr Range kAnyCount{0, kLargestExactInteger};

constexpr FieldInfo gathered(std::string_view name, std::string_view label, std::string_view unit,
                             std::string_view help, Range range = kAnyFinite) {
  return {name, label, unit, help, Effect::Physics, range, Style::Bookkeeping, true};
}

}  // namespace

void describe(Table<SavedMeasure>& table) {
  table.add(&SavedMeasure::name, gathered("name", "Name", "", "The name of the measure."));
  table.add(&SavedMeasure::value, gathered("value", "Value", "", "Its value so far."));
  table.add(&SavedMeasure::sum,
            gathered("sum", "Sum", "", "A mean's integral, or a period's first crossing."));
  table.add(&SavedMeasure::weight,
            gathered("weight", "Weight", "", "A mean's seconds, or the number of crossings."));
  table.add(&SavedMeasure::crossed_at,
            gathered("crossed_at", "Crossed at", "s", "A crossing that is not yet counted."));
  table.add(&SavedMeasure::crossings,
            gathered("crossings", "Crossings", "",
                     "The latest crossings, each as its time and the height before it."));
  table.add(&SavedMeasure::lobe,
            gathered("lobe", "Lobe", "", "The formula's extreme since it last crossed 0."));
  table.add(&SavedMeasure::height,
            gathered("height", "Height", "", "The height of the last lobe that was not small."));
  table.add(&SavedMeasure::small_lobes, gathered("small_lobes", "Small lobes", "",
                                                 "How many have come since, up to 2.", {0, 2}));
  table.add(&SavedMeasure::has_ripples,
            gathered("has_ripples", "Has ripples", "",
                     "Whether small lobes have come between tall ones."));
}

void describe(Table<SavedImpactCount>& table) {
  table.add(&SavedImpactCount::name, gathered("name", "Name", "", "The name of the object."));
  table.add(&SavedImpactCount::count,
            gathered("count", "Count", "", "The count so far.", kAnyCount));
}

void describe(Table<SavedProgress>& table) {
  table.add(&SavedProgress::dissipated,
            gathered("dissipated", "Dissipated", "J", "That term of the energy ledger."));
  table.add(&SavedProgress::input,
            gathered("input", "Input", "J", "That term of the energy ledger."));
  table.add(&SavedProgress::error,
            gathered("error", "Error", "J", "That term of the energy ledger."));
  table.add(
      &SavedProgress::pair_impacts,
      gathered("pair", "Pair impacts", "", "The number of impacts between objects.", kAnyCount));
  table.add(&SavedProgress::wall_impacts,
            gathered("wall", "Wall impacts", "", "The number of impacts with walls and planes.",
                     kAnyCount));
  table.add(&SavedProgress::heap_steps,
            gathered("merged", "Steps of heaps", "",
                     "Steps taken by the approximate method for heaps.", kAnyCount));
  table.add(
      &SavedProgress::impacts,
      gathered("impacts", "Impacts", "", "The count of impacts of each object that has a name."));
  table.add(&SavedProgress::measures,
            gathered("measures", "Measures", "", "The state that each measure has reached."));
}

}  // namespace carom
