#include "core/check/mistakes/episodes.hpp"

#include "core/check/reference.hpp"
#include "core/check/tolerances.hpp"
#include "core/scene/ids.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

constexpr std::size_t kMostSubjects = 120;
/// How many pairs of rows may be looked at.
constexpr std::size_t kPairBudget = 2'500'000;
/// Things are near within this share of their radii, so that a wrong radius is still seen to act.
constexpr double kNearShare = 0.25;
/// In seconds. A long flight makes a small fault plain, and a long contact must be seen whole.
constexpr double kLongestFlight = 0.3;
constexpr double kLongestRoundedFlight = 1;
constexpr double kLongestContact = 1.5;
constexpr double kLongestSprung = 0.15;

Scene excerpt_of(const Scene& scene, const std::vector<std::size_t>& objects) {
  Scene excerpt = scene;
  excerpt.balls = {};
  excerpt.bodies = {};
  excerpt.links = {};
  excerpt.skins = {};
  excerpt.groups = {};
  excerpt.head = excerpt.tail = std::nullopt;
  for (const std::size_t object : objects) {
    if (const Body* body = body_at(scene, object))
      excerpt.bodies.edit().push_back(*body);
    else
      excerpt.balls.edit().push_back(scene.balls[object]);
  }
  index_ids(excerpt);
  return excerpt;
}

}  // namespace

bool can_take_apart(const Scene& scene) {
  const auto is_mutual = [](const Force& force) {
    return is_enabled(force) && reach_of(force) == Reach::Mutual;
  };
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (!object_at(scene, i).forces.empty() || is_turning_body(scene, i)) return false;
  return scene.joints.empty() && scene.rules.empty() && scene.surfaces.empty() &&
         scene.contact.exceptions.empty() && !scene.glide &&
         std::ranges::none_of(scene.forces, is_mutual);
}

void EpisodeFinder::Neighbours::include(const Neighbours& more) {
  has_wall = has_wall || more.has_wall;
  has_platform = has_platform || more.has_platform;
  if (more.other != kNobody)
    other = other == kNobody || other == more.other ? more.other : kSeveral;
}

EpisodeFinder::EpisodeFinder(const Scene& scene, const Submission& submission, std::size_t sample,
                             std::size_t slot)
    : scene_(scene),
      submission_(submission),
      centre_(sample),
      frequencies_(link_frequencies(scene)) {
  const std::size_t count = submission.objects.size();
  const std::size_t subjects = std::min(count, kMostSubjects);
  const std::size_t reach = std::max<std::size_t>(8, kPairBudget / (subjects * count) / 2);
  first_ = last_ = sample - std::min(sample, reach);
  const auto is_sound = [&](std::size_t each) {
    return is_sane(submission.samples[each].rows) &&
           submission.samples[each].time - submission.samples[each - 1].time < kLongestContact;
  };
  while (last_ + 1 < std::min(submission.samples.size(), first_ + 2 * reach) && is_sound(last_ + 1))
    ++last_;
  for (const std::size_t object : submission.objects)
    radii_.push_back(bounding_sphere(scene, object).radius);
  for (std::size_t i = 0; i < subjects; ++i)
    if (const std::size_t object = submission.objects[(slot + i) % count];
        frequencies_[object] == 0 && is_dynamic(scene, object))
      add_stretches((slot + i) % count);
  const auto remoteness = [&](const Stretch& stretch) {
    return std::max(stretch.first + 1, centre_) - std::min(stretch.last, centre_);
  };
  for (std::vector<Stretch>& stretches : stretches_)
    std::ranges::stable_sort(stretches, {}, remoteness);
}

EpisodeFinder::Neighbours EpisodeFinder::neighbours_in(std::size_t slot,
                                                       std::size_t interval) const {
  Neighbours near;
  const double seconds =
      submission_.samples[interval + 1].time - submission_.samples[interval].time;
  for (const std::size_t sample : {interval, interval + 1}) {
    const std::vector<TrajectoryRow>& rows = submission_.samples[sample].rows;
    const Vec3& position = rows[slot].position;
    const Vec3 reach = (1 + kNearShare) * radii_[slot] + abs(rows[slot].velocity) * seconds;
    near.include({scene_.box.walls == Walls::Solid &&
                      largest(abs(position) + reach - scene_.box.size / 2.0) > 0,
                  scene_.platform && position.y < reach.y});
    for (const Plane& plane : scene_.planes)
      near.include(
          {std::abs(dot(position - plane.point, normalize(plane.normal))) < length(reach)});
    for (std::size_t other = 0; scene_.contact.pairs && other < rows.size(); ++other) {
      const double touching = (1 + kNearShare) * (radii_[slot] + radii_[other]);
      const double closing = squared(rows[other].velocity - rows[slot].velocity) * squared(seconds);
      const double apart = squared(offset_between(scene_, position, rows[other].position));
      if (other != slot && apart < 2 * (squared(touching) + closing) &&
          std::sqrt(apart) < touching + std::sqrt(closing))
        near.include({.other = other});
    }
  }
  return near;
}

EpisodeFinder::Neighbours EpisodeFinder::neighbours_of(std::size_t slot, std::size_t first,
                                                       std::size_t last) const {
  Neighbours near;
  for (std::size_t interval = first; interval < last; ++interval)
    near.include(neighbours_in(slot, interval));
  return near;
}

bool EpisodeFinder::has_passed_through(std::size_t slot, std::size_t sample) const {
  constexpr double kDeep = 0.7;  // of the distance at which they touch
  const std::vector<TrajectoryRow>& rows = submission_.samples[sample].rows;
  for (std::size_t other = 0; scene_.contact.pairs && other < rows.size(); ++other)
    if (other != slot &&
        squared(offset_between(scene_, rows[slot].position, rows[other].position)) <
            squared(kDeep * (radii_[slot] + radii_[other])))
      return true;
  return scene_.box.walls == Walls::Solid &&
         largest(abs(rows[slot].position) - scene_.box.size / 2.0) > radii_[slot] / 2;
}

/// It goes on while the object stays clear of everything, or stays near something without passing
/// through it.
std::size_t EpisodeFinder::end_of_stretch(std::size_t slot, std::size_t first) const {
  const Neighbours near = neighbours_in(slot, first);
  const bool is_rounded = submission_.samples[first].position_rounding > tolerance_of(scene_) / 100;
  const double longest = near.is_empty()     ? (is_rounded ? kLongestRoundedFlight : kLongestFlight)
                         : near.has_platform ? kLongestSprung
                                             : kLongestContact;

  std::size_t last = first + 1;
  while (last < last_ && !has_passed_through(slot, last) &&
         submission_.samples[last].time - submission_.samples[first].time <
             longest - judging::kSameTime &&
         neighbours_in(slot, last).is_empty() == near.is_empty())
    ++last;
  return last;
}

/// Adds the other of a pair.
std::optional<Episode::Kind> EpisodeFinder::kind_of(Stretch& stretch) const {
  const std::size_t slot = stretch.slots[0];
  const Neighbours near = neighbours_of(slot, stretch.first, stretch.last);
  if (near.other == Neighbours::kNobody)
    return near.has_platform ? Episode::Kind::Platform
           : near.has_wall   ? Episode::Kind::Wall
                             : Episode::Kind::Flight;
  if (near.other == Neighbours::kSeveral || near.has_wall || near.has_platform) return std::nullopt;
  const Neighbours theirs = neighbours_of(near.other, stretch.first, stretch.last);
  const bool is_known = std::ranges::any_of(
      stretches_[static_cast<std::size_t>(Episode::Kind::Pair)], [&](const Stretch& each) {
        return each.first == stretch.first && std::ranges::count(each.slots, slot) > 0;
      });
  if (theirs.other != slot || theirs.has_wall || theirs.has_platform || is_known)
    return std::nullopt;
  stretch.slots = {std::min(slot, near.other), std::max(slot, near.other)};
  return Episode::Kind::Pair;
}

// A stretch near a wall or a ball counts only from its beginning, since the reference cannot start
// inside either.
void EpisodeFinder::add_stretches(std::size_t slot) {
  bool was_clear = first_ == 0;
  for (std::size_t first = first_; first < last_;) {
    Stretch stretch{{slot}, first, end_of_stretch(slot, first)};
    first = stretch.last;
    const std::optional<Episode::Kind> kind = kind_of(stretch);
    if (kind && (was_clear || kind == Episode::Kind::Flight || kind == Episode::Kind::Platform))
      stretches_[static_cast<std::size_t>(*kind)].push_back(stretch);
    was_clear = kind == Episode::Kind::Flight;
  }
}

Episode EpisodeFinder::episode_of(const Stretch& stretch) const {
  const Sample& first = submission_.samples[stretch.first];
  const Sample& last = submission_.samples[stretch.last];
  std::vector<std::size_t> objects;
  for (const std::size_t slot : stretch.slots) objects.push_back(submission_.objects[slot]);
  Episode episode{excerpt_of(scene_, objects), stretch.first,
                  static_cast<int>(stretch.last - stretch.first), last.time - first.time};
  episode.from.time = first.time;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    Object& object = edit_object(episode.from, i);
    object.position = first.rows[stretch.slots[i]].position;
    object.velocity = first.rows[stretch.slots[i]].velocity;
    episode.found.push_back(state_of(last.rows[stretch.slots[i]]));
  }
  return episode;
}

std::vector<Episode> EpisodeFinder::find(Episode::Kind kind, std::size_t most) const {
  std::vector<Episode> episodes;
  for (const Stretch& stretch : stretches_[static_cast<std::size_t>(kind)])
    if (episodes.size() < most) episodes.push_back(episode_of(stretch));
  return episodes;
}

}  // namespace carom
