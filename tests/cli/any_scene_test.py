"""Assignments beyond the labs: their starts, their trials and their handouts."""
import json
import re
import shutil
import subprocess
import sys
import unittest

from grading import GradeTest
from support import SOURCE, STUDENTS

GENERAL = f"'{STUDENTS}/general_double'"
OPEN = {"box": {"walls": "none"}}
PENDULUM = {**OPEN, "forces": [{"type": "gravity"}], "parameters": [{"name": "v", "range": [1, 1.5]}],
            "balls": [{"name": "bob", "position": [0.8, -0.3, 0], "velocity": [0, 0, "=v"]}],
            "joints": [{"type": "rod", "ends": [None, "bob"], "points": [[0, 0, 0], None]}]}
CHAIN = {**OPEN, "forces": [{"type": "gravity"}], "springs": {"stiffness": 100}, "links": [{"ends": [0, 1]}, {"ends": [1, 2]}],
         "balls": [{"locked": True}, {"position": [0.3, 0, 0]}, {"position": [0.6, 0, 0], "velocity": [0, 1, 0]}]}
RACKET = {**OPEN, "bodies": [{"shape": {"type": "box", "width": 0.1, "height": 0.3, "depth": 0.6}, "rotation": [10, 200, -30],
                              "spin": [5, 400, 5], "velocity": [0.1, 0, 0]}]}
COASTING = """
def step(state, dt):
    for each in state.objects:
        each.position = [x + v * dt for x, v in zip(each.position, each.velocity)]
"""


class AnyScene(GradeTest):
    def set_part(self, scene, **criteria):
        self.write("lab.json", json.dumps({"parts": [{"name": "A", "scene": {**scene, "assignment": {"duration": 1, **criteria}}}]}))

    def handout(self, scene, **criteria):
        self.set_part(scene, **criteria)
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        self.carom("assign lab.json --out out")
        return self.read("out/handout/task.md")

    def test_the_advice_and_the_marks_agree_on_each_integrator(self):
        advice = re.search(r"\| 1\. A \| 0.002 s \| (.*) \| (.* \| .*) \|", self.handout(CHAIN, step=0.002))
        self.assertEqual(advice[1], "velocity Verlet, the midpoint method, RK4")
        self.assertIn("semi-implicit Euler", advice[2])
        self.grade(f"{GENERAL} verlet", 0)
        self.assertIn("the integrator is semi-implicit Euler with steps of 0.002 s", self.grade(f"{GENERAL} semi-implicit", 1))

    def test_a_trial_sets_a_tolerance_that_its_method_passes_and_a_mistake_does_not(self):
        self.handout(CHAIN, step=0.0005, integrators=["semi-implicit"])
        tolerance = json.loads(self.read("out/autograder/assignment.json"))["parts"][0]["scene"]["assignment"]["tolerance"]
        self.assertIn(f"the tolerance is {tolerance} m", self.carom("check lab.json").stdout)
        self.assertIn(f"tolerance {tolerance} m", self.grade(f"{GENERAL} semi-implicit stiffness=0.9", 1))
        for method in ("semi-implicit", "verlet", "rk4"):
            self.grade(f"{GENERAL} {method}", 0)

    def test_an_unfair_part_is_refused(self):
        falling = {**OPEN, "forces": [{"type": "gravity"}], "balls": [{}]}
        resting = {"forces": [{"type": "gravity"}], "balls": [{"position": [0, -0.95, 0], "velocity": [0.5, 0, 0]}], "contact": {"restitution": 0}}
        for scene, criteria, words in (
                (CHAIN, {"integrators": ["semi-implicit"], "tolerance": 0.001}, "accepts semi-implicit Euler with steps of 0.001 s"),
                ({**CHAIN, "springs": {"stiffness": 1e5}}, {"integrators": ["euler"], "step": 0.01, "duration": 3}, "blows up|a starter"),
                (CHAIN, {"tolerance": 100, "energy_tolerance": 1e6}, "a starter"), ({"balls": [{}]}, {}, "a starter"),
                (falling, {"integrators": ["verlet"], "exactly": True}, "could pass it too"), (falling, {"exactly": True}, "name just one"),
                (RACKET, {"integrators": ["euler"], "exactly": True}, "several right ways"),
                (CHAIN, {"integrators": ["rk4"], "step": 1e-7}, "1,000,000 steps"),
                (resting, {"integrators": ["rk4"]}, "touch for most of the time")):
            with self.subTest(words=words):
                self.set_part(scene, **criteria)
                for verb in ("check lab.json", "assign lab.json --out out"):
                    self.assertRegex(self.carom(verb, status=2).stderr, words)

    def test_a_pendulum_is_judged_on_its_rod(self):
        task = self.handout(PENDULUM, duration=3, integrators=["verlet"], step=0.002)
        self.assertEqual([words in task for words in ("`rod`", "`hinge`", "## Turning", "Drag", "START.txt")], [True, False, False, False, False])
        self.grade(f"{GENERAL} verlet", 0)
        self.assertIn("gravity is 1% too strong", self.grade(f"{GENERAL} gravity=1.01", 1))
        self.assertIn("a constraint drifts", self.grade(f"{GENERAL} semi-implicit drifting", 1))

    def test_a_body_that_turns_must_be_turned_and_a_step_function_is_enough(self):
        self.assertIn("with orientation", self.handout(RACKET))
        self.grade(GENERAL, 0)
        self.write("work/step.py", COASTING)
        subprocess.run(["sh", "../out/autograder/build.sh"], cwd=self.folder / "work", check=True)
        self.assertIn("the body never turns", self.grade(f"'{sys.executable}' main.py", 1, assignment="../lab.json", folder="work"))
        sample = "out/handout/samples/1-a"
        self.assertEqual(self.carom(f"run {sample}/START.json --time 1 --out plain.csv").stderr, "")
        self.assertIn("how its bodies turn is not judged", self.carom(f"compare {sample}/scene.json plain.csv").stdout)
        self.write("copy.sh", "cp plain.csv $2")
        self.assertIn("add qw", self.grade("sh copy.sh", 1))
        self.carom(f"run {sample}/START.json --time 1 --orientation --out plain.csv")
        self.grade("sh copy.sh", 0)
        rows = [row.split(",") for row in self.read("plain.csv").splitlines()]
        self.write("plain.csv", "".join(",".join(row if row[0] == "time" else row[:8] + [f"{float(x):.2f}" for x in row[8:]]) + "\n" for row in rows))
        self.assertIn("too few digits", self.grade("sh copy.sh", 1))

    def test_a_sliding_block_is_judged_along_its_slope_however_far_off_it_is(self):
        self.set_part({**OPEN, "forces": [{"type": "gravity"}], "planes": [{"normal": [0.5, 0.75 ** 0.5, 0]}],
                       "contact": {"friction": 0.3, "restitution": 0},
                       "bodies": [{"position": [0.125, 0.25 * 0.75 ** 0.5, 0], "rotation": [0, 0, -30], "tumbles": False}]})
        for factor in (0, 0.1, 0.5, 0.8, 0.95, 1, 1.15, 1.5, 2.2, 4):
            with self.subTest(factor=factor):
                along = factor * 9.8 * (0.5 - 0.3 * 0.75 ** 0.5)
                self.write("slide.csv", "time,id,x,y,z,vx,vy,vz\n" + "".join(
                    f"{t},0,{0.125 + 0.75 ** 0.5 * along * t * t / 2},{0.25 * 0.75 ** 0.5 - along * t * t / 4},0,"
                    f"{0.75 ** 0.5 * along * t},{-along * t / 2},0\n" for t in (i / 50 for i in range(51))))
                self.write("copy.sh", "cp slide.csv $2")
                self.grade("sh copy.sh", int(factor != 1))
        self.assertIn("every seed gives the same start", self.carom("check lab.json").stderr)

    def test_the_c_and_python_kits_read_a_start_alike(self):
        self.handout({"box": {"size": [9, 9, 9], "rotation": [10, 0, 25]}, "balls": [{"name": 'a "b"', "position": [1, 0, 0]}],
                      "forces": [{"type": "gravity"}, {"type": "source", "position": [0, 3, 0], "range": 2}, {"type": "drag", "quadratic": 0.1}],
                      "bodies": [{"enabled": False}, {"shape": {"type": "rock"}, "rotation": [400, -70, 130], "spin": [0, 90, 0]}],
                      "joints": [{"type": "spring", "ends": ["#2", 'a "b"']}]}, duration=0.1)
        self.write("show.c", '#include "carom_kit.h"\nint main(int n, char** a) { carom_scene s; if (!carom_read(a[1], &s)) return n;'
                   'printf("%f %f %f %f %f %d %d %d", s.gravity[0], s.quadratic_drag, s.wells[0].strength, s.bodies[0].orientation[2],'
                   's.triangles[3].corners[4], s.bodies[0].id, s.joints[0].ends[0], s.joints[0].ends[1]); carom_free(&s); }')
        subprocess.run(["cc", f"-I{SOURCE}/kit", "show.c", "-o", "show"], cwd=self.folder, check=True)
        start = self.folder / "out/handout/samples/1-a/START.json"
        sys.path.append(str(SOURCE / "kit"))
        from carom_kit import Scene
        scene = Scene(str(start))
        body, = scene.bodies
        expected = [scene.gravity[0], 0.1, -1, body.orientation[2], body.triangles[3][1][1], 2, *map(scene.objects.index, scene.joints[0].ends)]
        for found, wanted in zip(subprocess.check_output([self.folder / "show", start]).split(), expected, strict=True):
            self.assertAlmostEqual(float(found), wanted, 5)
        self.assertAlmostEqual(scene.gravity[0], -9.8 * 0.4226183, 5)
        start.write_text(start.read_text()[:-300])
        self.assertIn(b"cut short", subprocess.run([self.folder / "show", start], capture_output=True).stderr)


if __name__ == "__main__":
    unittest.main()
