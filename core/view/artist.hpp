#pragma once

#include <functional>
#include <map>
#include <set>

#include "core/scene/fragment.hpp"
#include "core/sim/frame.hpp"
#include "core/view/draw_list.hpp"
#include "core/view/meshes.hpp"

namespace carom {

class History;
struct ChartDrawing;
struct Forecast;

/// Where another program had an object.
struct Ghost {
  ObjectRef id = kNoObject;
  Vec3 position;
  bool is_wrong = false;
};

inline constexpr Color kDarkStage{0.145, 0.163, 0.2};

/// How a lab's handout has its scenes shown, where that is not the usual way.
struct LabStyle {
  Heading heading{-158, -16};  ///< of a camera that the scene does not place
  bool is_studio = true;       ///< otherwise light is hard and walls are coloured
  bool tints_locks = false;    ///< a locked ball is green; otherwise it has a pin
};

/// How a frame is being looked at: what is not part of the scene.
struct Viewpoint {
  Camera camera;
  Vec2 size{1, 1};  ///< in pixels
  double pixels_per_point = 1;
  Color background = kDarkStage;
  ObjectRefs selected;
  bool is_final = false;  ///< the camera is used as it is, even if the scene would move it
  const History* history = nullptr;    ///< for trails
  const Forecast* forecast = nullptr;  ///< to be drawn, with one of its events picked out
  std::optional<std::size_t> picked_event;
  bool explains = false;  ///< whether to show the forces on the selected objects
  std::vector<Ghost> ghosts;
  LabStyle style;
  std::set<std::string, std::less<>>
      selected_parts;                   ///< the pointers of planes, links and the like
  bool is_annotated = true;             ///< with labels, scales and axes
  double margin = 0;                    ///< the pixels at each side that something hides
  const History* last_run = nullptr;    ///< whose paths are drawn faintly
  const ChartDrawing* chart = nullptr;  ///< that is drawn in place of the scene
  ObjectRefs overlapping;               ///< to be marked
  std::vector<std::size_t> overlapping_soft_bodies;
  bool shows_banner = true;  ///< the window has a card for it instead
  char decimal_mark = '.';
};

/// For a picture so many pixels high, so that its lines and text grow with it.
inline double usual_pixels_per_point(double height) {
  return std::max(1.0, height / 720);
}

/// Draws a frame into a picture of the viewpoint's size.
using Painter = std::function<Picture(const Frame&, const Viewpoint&)>;

/// Things that are slow to make, kept by name for as long as each picture uses them.
template <class Thing>
class Cache {
 public:
  std::shared_ptr<const Thing> get(const std::string& name, const std::function<Thing()>& make) {
    std::shared_ptr<const Thing>& kept = fresh_[name];
    if (!kept) kept = old_.contains(name) ? old_[name] : std::make_shared<const Thing>(make());
    return kept;
  }
  void begin_picture() { old_ = std::exchange(fresh_, {}); }

 private:
  std::map<std::string, std::shared_ptr<const Thing>> fresh_;
  std::map<std::string, std::shared_ptr<const Thing>> old_;
};

/// What outlives one picture.
struct Caches {
  Cache<Mesh> meshes;
  Cache<Picture> pictures;
  Cache<std::vector<SurfaceEdge>> edges;
};

/// Turns frames into draw lists.
class Artist {
 public:
  DrawList draw(const Frame& frame, const Viewpoint& viewpoint);

 private:
  Caches caches_;
};

/// In metres: a round length that is a few dozen points at the camera's target.
double grid_spacing(const Lens& lens, double pixels_per_point);

/// Of a coloured wall, if it is drawn. They are counted at −x, +x, −y, +y, −z and +z.
std::optional<Color> wall_color(const Look& look, int wall);

/// Whether the picture marks where the light is.
inline bool shows_lamp(const Scene& scene) {
  return !scene.look.handout &&
         (scene.lighting.mode == LightMode::Point || scene.lighting.mode == LightMode::Spot);
}

}  // namespace carom
