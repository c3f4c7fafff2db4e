#include "core/scene/descriptions/descriptions.hpp"

namespace carom {

void describe(Table<Plate>& table) {
  table.add(&Plate::angle,
            {"angle", "Angle", "°",
             "Its angle about +y, relative to its parent. Positive is anticlockwise from above."});
  table.add(&Plate::spin,
            {"spin", "Spin", "°/s", "How fast that angle grows.", Effect::Physics, {-1e6, 1e6}});
  table.add(&Plate::picture,
            {"picture",
             "Picture",
             "",
             "A PNG or JPEG, relative to the scene's file. Without one it has its own default.",
             Effect::Look,
             {},
             Style::PictureFile,
             true});
}

void describe(Table<Mobile>& table) {
  const int most_plates = plate_count(Mobile::kMaxDepth);
  table.add(&Mobile::depth, {"depth",
                             "Depth",
                             "",
                             "The number of rows.",
                             Effect::Physics,
                             {1, Mobile::kMaxDepth},
                             Style::Slider});
  table.add(&Mobile::selected, {"selected",
                                "Selected",
                                "",
                                "The plate that the keys turn.",
                                Effect::Look,
                                {0, most_plates - 1.0},
                                Style::Bookkeeping});
  table.add(&Mobile::bump, {"bump",
                            "Curve",
                            "",
                            "The heights of the nine control points, at u = 0, 10, … 80.",
                            Effect::Look,
                            {-Mobile::kMaxBump, Mobile::kMaxBump}});
  table.add(&Mobile::plates,
            {.name = "plates",
             .label = "Plates",
             .help = "The plates, row by row from the top. Any that are missing have the defaults.",
             .max_items = static_cast<std::size_t>(most_plates)});
}

}  // namespace carom
