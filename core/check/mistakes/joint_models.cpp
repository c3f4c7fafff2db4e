// Wrong links, springs and constraints.

#include <fmt/format.h>

#include <set>

#include "core/base/words.hpp"
#include "core/check/mistakes/equation_models.hpp"
#include "core/check/mistakes/model.hpp"
#include "core/scene/joint_queries.hpp"

namespace carom {
namespace {

/// All of its links, or those of one relaxed length.
void stiffen(Scene& scene, double factor, std::optional<double> relaxed) {
  for (Link& link : scene.links.edit())
    if (!relaxed || is_about(*link.relaxed, *relaxed))
      link.stiffness = factor * link.stiffness.value_or(scene.springs.stiffness);
}

// A cloth's stretch, shear and bend links differ in their lengths.
void add_stiffness_models(ModelList& list) {
  constexpr std::size_t kMostLengths = 6;
  std::vector<std::optional<double>> lengths{std::nullopt};
  for (const Link& link : list.scene.links)
    if (lengths.size() <= kMostLengths &&
        std::ranges::none_of(lengths, [&](const std::optional<double>& each) {
          return each && is_about(*link.relaxed, *each);
        }))
      lengths.push_back(link.relaxed);
  if (lengths.size() == 2 || lengths.size() > kMostLengths) lengths.resize(1);
  for (const std::optional<double>& relaxed : lengths)
    list.add_fitted(
        "a link",
        [term = relaxed ? fmt::format("a link of length {:.3g} m", *relaxed)
                        : "a link"](double factor) {
          const std::string how = how_far_off(factor, "stiff", "soft");
          return is_about(factor, -1) ? term + " has the sign of its force reversed"
                 : how.empty()        ? how
                                      : fmt::format("{} is {}", term, how);
        },
        [relaxed](ProgramEquations& wrong, double factor) {
          stiffen(wrong.scene, factor, relaxed);
        });
}

/// `term` is "a link" or "the spring".
void add_hooke_slips(ModelList& list, const std::string& term) {
  using Links = Slips::Links;
  for (const auto& [slip, name] : std::initializer_list<std::pair<Links, const char*>>{
           {Links::Massless, "'s force is not divided by the mass"},
           {Links::FirstMass, "'s force is divided by the first end's mass at both ends"},
           {Links::OnlyPulling, " only pulls, where one that is too short should push"},
           {Links::LongDirection, "'s direction is not made a unit vector"},
           {Links::ByStrain, "'s stretch is divided by its relaxed length"},
           {Links::FirstEndOnly, " acts on only one of its two ends"},
           {Links::SecondEndOnly, " acts on only one of its two ends"}})
    list.add(term, term + name, &Slips::links, slip);
}

std::string relaxed_length_name(const std::string& term, double factor) {
  const std::string how = how_far_off(factor, "long", "short");
  return how.empty() ? how : term + "'s relaxed length is " + (how == "missing" ? "left out" : how);
}

void add_link_models(ModelList& list) {
  add_stiffness_models(list);
  add_hooke_slips(list, "a link");
  list.add("a link's length", "every link has the first one's relaxed length",
           [](ProgramEquations& wrong) {
             const std::optional<double> first = wrong.scene.links[0].relaxed;
             for (Link& link : wrong.scene.links.edit()) link.relaxed = first;
           });
  list.add("a link", "the last link is left out",
           [](ProgramEquations& wrong) { wrong.scene.links.edit().pop_back(); });
  list.add_fitted(
      "a link's length", [](double factor) { return relaxed_length_name("a link", factor); },
      [](ProgramEquations& wrong, double factor) {
        for (Link& link : wrong.scene.links.edit()) *link.relaxed *= factor;
      });
  const double right = list.scene.springs.return_factor;
  if (right == 1 || right == 0) return;
  list.add("a link", "the return factor is left out",
           [](ProgramEquations& wrong) { wrong.scene.springs.return_factor = 1; });
  list.add("a link",
           "the return factor is applied while a link stretches, and not while it returns",
           [right](ProgramEquations& wrong) {
             stiffen(wrong.scene, right, std::nullopt);
             wrong.scene.springs.return_factor = 1 / right;
           });
  list.add_fitted(
      "a link",
      [right](double factor) {
        return fmt::format("the return factor is {:.2g}, where the scene has {}", factor * right,
                           right);
      },
      [](ProgramEquations& wrong, double factor) { wrong.scene.springs.return_factor *= factor; });
}

template <class Kind>
void add_spring_parts(ModelList& list, const Kind& joint, const std::string& term) {
  if constexpr (requires { joint.damping; }) {
    const auto add_part = [&](const char* part, auto scale) {
      list.add_scaled(fmt::format("{}'s {}", term, part),
                      [scale](ProgramEquations& wrong, double factor) {
                        for (Joint& each : wrong.scene.joints.edit())
                          if (Kind* kind = std::get_if<Kind>(&each)) scale(*kind, factor);
                      });
      list.models.back().term = term;
    };
    add_part("stiffness", [](Kind& kind, double factor) { kind.stiffness *= factor; });
    add_part("damping", [](Kind& kind, double factor) { kind.damping *= factor; });
    add_part(std::is_same_v<Kind, HingeJoint> ? "relaxed angle" : "relaxed length",
             [](Kind& kind, double factor) {
               kind.relaxed = factor * std::optional<double>(kind.relaxed).value_or(0);
             });
    if (!std::is_same_v<Kind, HingeJoint>)
      list.models.back().name = [term](double factor) { return relaxed_length_name(term, factor); };
    add_part("force", [](Kind& kind, double factor) {
      std::tie(kind.stiffness, kind.damping) =
          std::pair(factor * kind.stiffness, factor * kind.damping);
    });
  }
  if constexpr (std::is_same_v<Kind, TrackJoint>)
    list.add_scaled("the track's friction", [](ProgramEquations& wrong, double factor) {
      for (Joint& each : wrong.scene.joints.edit())
        if (auto* track = std::get_if<TrackJoint>(&each)) track->friction *= std::abs(factor);
    });
  if constexpr (std::is_same_v<Kind, SpringJoint>) {
    add_hooke_slips(list, term);
    list.add(
        term,
        "the spring damps the whole relative velocity, where it should damp only the part along it",
        &Slips::damper, Slips::Damper::Sideways);
    list.add(term, "the spring's damper uses the centre's velocity, and leaves out ω × r",
             &Slips::damper, Slips::Damper::AtCentres);
    for (const Slips::Damper alone : {Slips::Damper::FirstEndAlone, Slips::Damper::SecondEndAlone})
      list.add(
          term,
          "the spring's damper uses one end's own velocity, where it should use the relative one",
          &Slips::damper, alone);
  }
}

/// As if its arm at the start were already in the body's frame.
void leave_arms_unturned(Scene& scene, const Scene& start) {
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    auto* span = joint_as<SpanJoint>(scene.joints.edit()[i]);
    const JointEnds ends = ends_of(start.joints[i], start);
    for (std::size_t end = 0; span != nullptr && end < 2; ++end)
      if (ends[end] && span->points[end]) {
        const Object& now = object_at(scene, *ends[end]);
        span->points[end] =
            now.position + orientation_of(now) * (anchors_of(start.joints[i], start)[end] -
                                                  object_at(start, *ends[end]).position);
      }
  }
}

void add_constraint_models(ModelList& list) {
  using Joints = Slips::Joints;
  list.add("the joints", "the joints exert no force",
           [](ProgramEquations& wrong) { wrong.scene.joints = {}; });
  list.add("the joints",
           "a constraint drifts, since nothing puts the objects back on their joints after a step",
           &Slips::joints, Joints::Drifting);
  list.add("the joints",
           "a constraint's velocity drifts, since only the positions are put back on their joints",
           &Slips::joints, Joints::VelocitiesDrifting);
  for (const Joints kept : {Joints::Held, Joints::Drifting})
    list.add("the joints", "a constraint's force leaves out (dJ/dt)·v, the centripetal term",
             [kept](ProgramEquations& wrong) {
               std::tie(wrong.slips.joints, wrong.slips.lacks_centripetal) = std::pair(kept, true);
             });
}

}  // namespace

void add_joint_models(ModelList& list) {
  if (!list.scene.links.empty()) add_link_models(list);
  std::set<std::size_t> kinds;
  for (const Joint& joint : list.scene.joints)
    if (kinds.insert(joint.index()).second)
      std::visit(
          [&](const auto& kind) {
            add_spring_parts(list, kind, "the " + lower_case(kind_of(joint).label));
          },
          joint);
  if (!kinds.empty() && !list.scene.bodies.empty())
    list.add("a joint's point",
             "a joint's point is not taken into its body's frame at the start, though the body "
             "starts turned",
             [&start = list.scene](ProgramEquations& wrong) {
               leave_arms_unturned(wrong.scene, start);
             });
  if (kinds.size() > kinds.count(Joint(SpringJoint()).index())) add_constraint_models(list);
}

}  // namespace carom
