// Cloths and soft solids as materials: against the textbook, and what they conserve.

#include "tests/support/soft.hpp"

#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"

namespace carom {
namespace {

/// Records each resolution's result, and expects each to be nearer than the last by some factor.
void expect_convergence(const KnownAnswer& answer, double expected, double first_share,
                        double factor, std::initializer_list<int> resolutions,
                        const std::function<double(int)>& found) {
  double share = first_share;
  for (const int cells : resolutions) {
    expect_known({fmt::format(fmt::runtime(answer.what), cells), answer.formula}, found(cells),
                 expected, share * expected);
    share /= factor;
  }
}

// The free edges of a limp strip droop a little between their vertices, so its mean sag is
// measured.
TEST(Textbook, AStripOfClothSagsAsAnElasticCatenary) {
  constexpr int kPieces = 1000;
  double mean = 0;
  for (int i = 0; i < kPieces; ++i)
    mean += sag_of_catenary(1, 0.2 * kG / 100, (i + 0.5) / kPieces / 2) / kPieces;
  expect_convergence(
      {"Elastic catenary, {} cells: mean sag (m)",
       "of w(L²/4 − s²)/2k + √(a² + L²/4) − √(a² + s²)"},
      mean, 7e-3, 3.5, {10, 20, 40}, [](int cells) {
        return -value_in(
            run(open_space(
                    kG, 25,
                    fmt::format(R"("cloths": [{{"name": "c", "size": [1, 0.1], "cells": [{}, 2],
                         "stiffness": 100, "poisson": 0, "bending": 0,
                         "pins": [{{"within": [[-1, -1, -1], [-0.5, 1, 1]]}}, {{"within": [[0.5, -1, -1], [1, 1, 1]]}}]}}])",
                                cells)),
                2.5),
            "c.y");
      });
}

TEST(Textbook, ASoftCantileverDropsAsTimoshenkoSays) {
  constexpr double kBending = 1.5 * 1000 * 0.1 / (1e7 * 0.01);
  expect_convergence(
      {"Cantilever, {} cells through: drop (m)", "3ρgL⁴/2Eh² · (1 + 0.8h²/L²)"}, kBending * 1.008,
      0.01, 2.5, {1, 2, 4}, [](int cells) {
        return -0.05 -
               value_in(
                   run(open_space(
                           0.1, 19,
                           fmt::format(
                               R"("solids": [{{"name": "b", "shape": {{"type": "box", "width": 1, "height": 0.1, "depth": {0}}},
      "cell": {0}, "young": 1e7, "poisson": 0, "pins": [{{"within": [[-1, -1, -1], [-0.5, 1, 1]]}}]}}])",
                               0.1 / cells)),
                       1.5),
                   "b.min_y");
      });
}

/// Of unit radius, in rings of 6, 12 and so on.
SoftPlan disc_plan(std::uint32_t rings) {
  SoftPlan plan{{Vec3(0)}};
  const auto vertex = [](std::uint32_t ring, std::uint32_t i) {
    return ring == 0 ? 0 : 1 + 3 * ring * (ring - 1) + i % (6 * ring);
  };
  for (std::uint32_t ring = 1; ring <= rings; ++ring)
    for (std::uint32_t i = 0; i < 6 * ring; ++i) {
      const double angle = kPi * i / (3 * ring);
      plan.vertices.push_back(Vec3(std::cos(angle), 0, std::sin(angle)) * (1.0 * ring / rings));
      const std::uint32_t inner = i - i / ring;
      plan.triangles.push_back({vertex(ring, i), vertex(ring - 1, inner), vertex(ring, i + 1)});
      if (i % ring > 0)
        plan.triangles.push_back(
            {vertex(ring, i), vertex(ring - 1, inner - 1), vertex(ring - 1, inner)});
    }
  return plan;
}

// It is struck in the shape of its lowest mode.
TEST(Textbook, ADrumHasBesselsLowestNote) {
  constexpr double kFirstZero = 2.404825557695773;
  expect_convergence(
      {"Round drum, {} rings: frequency (Hz)", "2.4048 √(T/σ) / 2πr"},
      kFirstZero * std::sqrt(100 * 0.05 / 1.05 / 0.2) / (2 * kPi), 0.02, 4, {4, 8, 16},
      [](int rings) {
        Scene scene =
            run(open_space(0, 0, R"("measures": [{"name": "T", "formula": "c.y", "take": "period"}],
                         "cloths": [{"name": "c", "stiffness": 100, "poisson": 0, "bending": 0, "damping": 0, "prestrain": 0.05}])"),
                0)
                .scene;
        Cloth& drum = scene.cloths.edit()[0];
        drum.file = {.contents = std::make_shared<const SoftPlan>(disc_plan(rings))};
        for (const Vec3& vertex : drum.file.contents->vertices)
          if (length(vertex) > 0.999) drum.pins.edit().push_back({.at = vertex});
        scene = ready(scene).scene;
        SoftMotion motion = motion_of(scene, 0);
        for (std::size_t i = 0; i < motion.masses.size(); ++i)
          motion.velocities[i].y =
              1e-3 * std::cyl_bessel_j(0, kFirstZero * length(motion.positions[i]) / 1.05);
        set_motion(scene.cloths.edit()[0], motion);
        return 1 / *run(ready(scene), 3).readings[0].value;
      });
}

/// The angle below the level of the line to the tip of a strip that overhangs by some bending
/// lengths. Its slope obeys θ″ = −s·cos θ, with s counted from the tip.
double droop_of_elastica(double overhang) {
  constexpr int kSteps = 4000;
  const auto from_tip = [&](double slope) {
    const double step = overhang / kSteps;
    Vec3 end(0, 0, slope);
    double rate = 0;
    for (int i = 0; i < kSteps; ++i) {
      const double middle = end.z + step / 2 * rate;
      rate -= step * (i + 0.5) * step * std::cos(middle);
      end = {end.x + step * std::cos(middle), end.y + step * std::sin(middle),
             middle + step / 2 * rate};
    }
    return end;
  };
  const Vec3 tip =
      from_tip(rising_root([&](double slope) { return from_tip(slope).z; }, 0, kPi / 2));
  return std::atan2(tip.y, tip.x) / kDegree;
}

TEST(Textbook, AStripThatOverhangsByTwoBendingLengthsDroopsAsInPeircesTest) {
  expect_convergence(
      {"Peirce's test at twice the bending length, {} cells: droop (°)",
       "the elastica; Peirce's rule gives 41.5"},
      droop_of_elastica(2), 0.03, 3.5, {5, 10, 20}, [](int cells) {
        const double cell = 0.1 / cells;
        const Frame end =
            run(open_space(
                    kG, 25,
                    fmt::format(R"("cloths": [{{"name": "c", "size": [{0}, {1}], "cells": [{2}, 2],
                         "position": [{3}, 0, 0], "stiffness": 300, "poisson": 0, "bending": {4}, "pins": [{{"within": [[-1, -1, -1], [1e-6, 1, 1]]}}]}}])",
                                0.1 + cell, 2 * cell, cells + 1, (0.1 - cell) / 2,
                                0.2 * kG * std::pow(0.05, 3))),
                0.8);
        return std::atan2(-value_in(end, "c.min_y"), value_in(end, "c.max_x")) / kDegree;
      });
}

// Navier's series gives 0.00406 qL⁴/D for simple supports, whatever Poisson's ratio is.
TEST(Soft, ASquarePlateBendsAndTwistsAsKirchhoffSays) {
  const Frame end = run(
      open_space(
          0.1, 60,
          R"("cloths": [{"name": "c", "cells": [16, 16], "stiffness": 100, "bending": 0.5, "pins": [
    {"within": [[-1, -1, -1], [-0.5, 1, 1]]}, {"within": [[0.5, -1, -1], [1, 1, 1]]}, {"within": [[-1, -1, -1], [1, 1, -0.5]]}, {"within": [[-1, -1, 0.5], [1, 1, 1]]}]}])"),
      0.4);
  EXPECT_NEAR(-value_in(end, "c.min_y") / (0.00406 * 0.02 / 0.5), 1, 0.05);
}

TEST(Soft, EveryShapeBecomesASolidOfItsMassAndSizeThatIsAtRest) {
  for (const char* shape : {"box", "tetrahedron", "cone", "sphere", "torus", "dumbbell", "cylinder",
                            "capsule", "rock", "mesh", "compound"}) {
    SCOPED_TRACE(shape);
    const Frame end = run(
        open_space(0, 0,
                   fmt::format(R"("bodies": [{{"shape": {{"type": "{0}"}}, "position": [5, 0, 0]}}],
      "solids": [{{"name": "s", "shape": {{"type": "{0}"}}}}])",
                               shape)),
        0.02);
    const Solid& rigid = *end.scene.bodies[0].solid;
    EXPECT_NEAR(value_in(end, "s.mass") / (1000 * rigid.mass.volume), 1,
                rigid.form == SolidForm::Compound ? 0.15 : 1e-9);
    EXPECT_TRUE(near(bounds_of(end.scene.solids[0]).size(), rigid.bounds.size(),
                     0.12 * largest(rigid.bounds.size())));
    EXPECT_LT(end.totals.kinetic, 1e-15);
  }
}

TEST(Soft, RubberKeepsItsVolumeWhileFoamDoesNot) {
  const auto squashed = [](double poisson) {
    return run(
        open_space(
            kG, 10,
            fmt::format(
                R"("planes": [{{}}], "solids": [{{"name": "s", "cell": 0.1, "position": [0, 0.25, 0], "young": 2e4, "poisson": {}}}])",
                poisson)),
        1.5);
  };
  const Frame rubber = squashed(0.49);
  EXPECT_LT(value_in(rubber, "s.max_y"), 0.46);
  EXPECT_NEAR(value_in(rubber, "s.volume") / 0.125, 1 - 0.02 * 1000 * kG * 0.25 / 2e4, 5e-4);
  EXPECT_LT(value_in(squashed(0), "s.volume") / 0.125, 0.92);
}

TEST(Soft, AWobblingTumblingBodyKeepsItsMomentaAndClosesItsLedger) {
  for (const char* damping : {"0", "0.003"}) {
    Scene cloth =
        run(open_space(
                0, 0,
                fmt::format(
                    R"("cloths": [{{"cells": [8, 6], "bending": 1e-3, "self_contact": false, "damping": {}}}])",
                    damping)),
            0)
            .scene;
    const auto stir = [](Vec3& at, Vec3& velocity) {
      velocity =
          Vec3(0.3, 0, 0) + cross(Vec3(1, 2, 0.5), at) + Vec3(at.z, 3 * at.x * at.x, at.y * at.x);
    };
    SoftMotion motion = motion_of(cloth, 0);
    for (std::size_t i = 0; i < motion.masses.size(); ++i)
      stir(motion.positions[i], motion.velocities[i]);
    set_motion(cloth.cloths.edit()[0], motion);
    for (const Frame& first :
         {ready(cloth), deformed_cube(fmt::format(R"("damping": {})", damping), stir)}) {
      const Frame end = run(first, 10);
      EXPECT_TRUE(near(end.totals.momentum, first.totals.momentum, 1e-9));
      EXPECT_TRUE(near(motion_of(end.scene, 0).angular_momentum(),
                       motion_of(first.scene, 0).angular_momentum(),
                       1e-5 * length(motion_of(first.scene, 0).angular_momentum())));
      EXPECT_NEAR(end.energy_error(), 0, 2e-3 * first.totals.kinetic);
      EXPECT_EQ(end.tally.dissipated > 0, damping[1] != '\0');
      EXPECT_TRUE(end.is_approximate());
    }
  }
}

TEST(Soft, ASheetFallsAtTheSpeedThatItsAreaGivesIt) {
  for (const int cells : {2, 9}) {
    const Frame end = run(
        fmt::format(
            R"({{"box": {{"walls": "none"}}, "forces": [{{"type": "gravity"}}, {{"type": "wind", "velocity": [0, 0, 0]}}],
      "cloths": [{{"name": "c", "cells": [{0}, {0}]}}], "balls": [{{"name": "b", "position": [5, 0, 0], "radius": 0.2, "mass": 0.01}}]}})",
            cells),
        1.5);
    EXPECT_NEAR(value_in(end, "c.speed"), std::sqrt(2 * 0.2 * kG / (1.2 * 1.2)), 1e-4);
    EXPECT_NEAR(value_in(end, "b.speed"), std::sqrt(2 * 0.01 * kG / (1.2 * 0.47 * kPi * 0.04)),
                1e-4);
    EXPECT_NEAR(end.energy_error(), 0, 1e-4);
  }
}

TEST(Soft, TheScenesOtherForcesActOnThem) {
  const auto with = [](const std::string& forces, const std::string& more, double seconds) {
    return run(
        fmt::format(
            R"({{"box": {{"walls": "none"}}, "forces": [{}], "solids": [{{"name": "s", "cell": 0.1, "density": 400,
      "shape": {{"type": "box", "width": 0.6, "height": 0.4, "depth": 0.6}}, "young": 1e6}}] {}}})",
            forces, more),
        seconds);
  };
  const Frame afloat = with(R"({"type": "gravity"}, {"type": "liquid", "drag": 25})", "", 4);
  EXPECT_NEAR(value_in(afloat, "s.min_y"), -0.16, 0.003);
  EXPECT_NEAR(afloat.energy_error(), 0, 0.01 * afloat.tally.dissipated);
  EXPECT_NEAR(with(R"({"type": "formula", "force": [3, 0, 0]})", "", 1).totals.momentum.x, 3, 1e-9);
  const Frame pulled =
      with(R"({"type": "gravitation", "strength": 0.01})",
           R"(, "balls": [{"name": "b", "position": [4, 0, 0], "mass": 50}])", 0.5);
  EXPECT_NEAR(value_in(pulled, "s.vx"), 0.01 * 50 / 16 * 0.5, 1e-4);
  EXPECT_TRUE(near(pulled.totals.momentum, {}, 1e-10));
}

TEST(Soft, AClothTearsAtItsStrainAndNotBefore) {
  const auto loaded = [](double mass) {
    return run(
        open_space(
            kG, 12,
            fmt::format(
                R"("bodies": [{{"name": "bar", "mass": {}, "position": [0, -0.27, 0], "shape": {{"type": "box", "height": 0.02, "depth": 0.02}}}}],
      "cloths": [{{"size": [0.5, 0.5], "cells": [6, 6], "rotation": [90, 0, 0], "stiffness": 200, "poisson": 0, "tear": 0.2,
      "pins": [{{"within": [[-1, 0.25, -1], [1, 1, 1]]}}, {{"within": [[-1, -1, -1], [1, -0.25, 1]], "to": "bar"}}]}}])",
                mass)),
        2);
  };
  const Frame held = loaded(1.5);
  EXPECT_TRUE(held.scene.cloths[0].deformation->torn.empty());
  EXPECT_NEAR(held.scene.bodies[0].position.y, -0.27 - 0.5 * 1.525 * kG / 100, 1e-3);
  const Frame torn = loaded(2.2);
  EXPECT_LT(torn.scene.bodies[0].position.y, -1);
  EXPECT_NEAR(torn.energy_error(), 0, 0.01 * torn.tally.dissipated);
}

TEST(Soft, AnEvenlyLoadedStripTearsInTwo) {
  const Frame torn = run(
      open_space(
          kG, 0,
          R"("bodies": [{"name": "w", "mass": 0.9, "position": [0, -0.21, 0], "shape": {"type": "box", "width": 0.12, "height": 0.02, "depth": 0.02}}],
      "cloths": [{"name": "c", "size": [0.1, 0.4], "cells": [4, 12], "rotation": [90, 0, 0], "stiffness": 1000, "poisson": 0, "tear": 0.1,
      "pins": [{"within": [[-1, 0.199, -1], [1, 1, 1]]}, {"within": [[-1, -1, -1], [1, -0.199, 1]], "to": "w"}]}])"),
      0.6);
  EXPECT_LT(value_in(torn, "w.y"), -1);
  EXPECT_GT(value_in(torn, "c.area"), 0.7 * 0.04);
}

// Its modes are overdamped, and the slowest root of s² + τω²s + ω² is soon all that is left.
TEST(Soft, AHeavilyDampedBarCreepsAsKelvinAndVoigtSay) {
  const auto sag_after = [](double seconds) {
    return -value_in(
        run(open_space(
                kG / 10, 0,
                R"("solids": [{"name": "s", "shape": {"type": "box", "width": 0.05, "height": 0.4, "depth": 0.05}, "cell": 0.05,
      "poisson": 0, "damping": 0.3, "pins": [{"within": [[-1, 0.199, -1], [1, 1, 1]]}]}])"),
            seconds),
        "s.min_y + 0.2");
  };
  constexpr double kFinal = 1000 * kG / 10 * 0.4 * 0.4 / 2e5;
  for (const double seconds : {0.15, 0.3, 0.9})
    EXPECT_NEAR(sag_after(seconds) / kFinal, 1 - std::exp(-seconds / 0.3), 0.02);
}

TEST(Soft, LookingRewindingAndSavingChangeNothing) {
  const Draft draft = draft_of("jelly");
  const Frame straight = run(*draft.now, 0.6);
  EXPECT_EQ(text_of(watch_run(*draft.now, 0.6, 24, [](const Frame& /*frame*/) {}).scene),
            text_of(straight.scene));
  Draft saved = draft;
  saved.now = std::make_shared<const Frame>(run(*draft.now, 0.3));
  const Frame loaded = *draft_of(scene_text(view_of(to_file(saved)))).now;
  EXPECT_EQ(text_of(loaded.scene), text_of(saved.now->scene));
  const Frame resumed = run(loaded, 0.3);
  EXPECT_NEAR(value_in(resumed, "jelly.y"), value_in(straight, "jelly.y"), 1e-3);
  EXPECT_NEAR(resumed.tally.dissipated, straight.tally.dissipated,
              0.02 * straight.tally.dissipated);
}

TEST(Soft, BadInputIsRefusedWithItsPlace) {
  EXPECT_TRUE(mentions(error_of(R"({"cloths": [{"cells": [9000, 9000]}]})"),
                       {"/cloths/0/cells", "300,000"}));
  EXPECT_TRUE(mentions(error_of(R"({"solids": [{"cell": 1e-6}]})"), {"/solids/0/cell", "300,000"}));
  EXPECT_TRUE(mentions(error_of(R"({"solids": [{"young": 1e15, "density": 1}]})"),
                       {"/solids/0", "stiff", "limit"}));
  EXPECT_TRUE(mentions(
      error_of(R"({"solids": [{"shape": {"type": "dumbbell", "bar": 0.005}, "cell": 0.12}]})"),
      {"/solids/0/cell", "one piece"}));
  EXPECT_TRUE(mentions(error_of(R"({"cloths": [{"pins": [{"to": "nail"}]}]})"),
                       {"/cloths/0/pins/0/to", "nail"}));
  EXPECT_TRUE(mentions(error_of(R"({"cloths": [{"deformation": {"vertices": [[0, 0, 0]]}}]})"),
                       {"/cloths/0/deformation", "441"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"box": {"walls": "wrap"}, "cloths": [{}]})"), {"/cloths/0", "wraps"}));
  EXPECT_TRUE(mentions(
      error_of(
          R"({"cloths": [{"name": "c"}], "measures": [{"name": "m", "formula": "c.volume"}]})"),
      {"c.volume", "area"}));
  EXPECT_TRUE(
      mentions(warnings_of(R"({"cloths": [{"pins": [{"within": [[2, 2, 2], [3, 3, 3]]}]}]})"),
               {"/cloths/0/pins/0", "holds nothing"}));
}

}  // namespace
}  // namespace carom
