"""Sweeps and plots from the command line."""
import csv
import io
import math
import unittest
from xml.etree import ElementTree

from support import HAS_EGL, ProgramTest

AWKWARD = '=1+1, "</text><script>&'


class ExperimentTest(ProgramTest):
    def rows(self, name):
        return list(csv.reader(io.StringIO(self.read(name))))

    def test_with_sets_a_parameter(self):
        measures = self.summary("run projectile --with angle=45 --with speed=7 --time 2")["measures"]
        self.assertAlmostEqual(measures["range"], 5, 6)
        self.assertIsNone(self.summary("run projectile --time 0.1")["measures"]["range"])
        self.assertIn("angle", self.carom("run projectile --with angel=4 --time 1", status=2).stderr)

    def test_a_sweep_of_two_parameters_has_a_row_for_each_pair(self):
        self.carom("sweep projectile --over angle=30:60:15 --over speed=5:10:5 --time 3 --out s.csv")
        head, *rows = self.rows("s.csv")
        self.assertEqual(head, ["angle", "speed", "range", "height", "flight"])
        self.assertEqual(len(rows), 6)
        for angle, speed, reach, *_ in (map(float, row) for row in rows):
            self.assertAlmostEqual(reach, speed**2 * math.sin(math.radians(2 * angle)) / 9.8, 5)

    def test_what_never_has_a_value_is_named(self):
        self.assertIn('"range"', self.carom("sweep projectile --over angle=30:60:15 --time 0.1 --out s.csv").stderr)
        self.assertIn("never", self.carom("plot projectile --time 1 --y sqrt(-1-t) --out p.csv").stderr)

    def test_a_sweep_changes_a_shape(self):
        self.carom("sweep race --over bore=0.1:0.9:0.4 --time 3 --out s.csv")
        for bore, *_, hoop in (map(float, row) for row in self.rows("s.csv")[1:]):
            self.assertAlmostEqual(hoop, math.sqrt(7.2 * (1.5 + bore**2 / 2) / (9.8 * math.sin(math.radians(10)))), 2)

    def test_a_sweep_tells_of_values_out_of_range_and_fails_if_every_run_does(self):
        self.assertRegex(self.carom("sweep race --over bore=0.5:1.5:1 --time 3 --out s.csv").stderr, "range(?s:.*)failed")
        self.assertIn("every run", self.carom("sweep race --over bore=2:3:1 --time 3 --out s.csv", status=3).stderr)

    def test_a_saved_moment_keeps_its_measures_and_refuses_a_parameter_that_made_it(self):
        self.carom("run projectile --time 1.8 --out mid.json")
        self.assertAlmostEqual(self.summary("run mid.json --time 1.2")["measures"]["height"],
                               (12 * math.sin(math.radians(55)))**2 / 19.6, 6)
        self.assertIn("--from start", self.carom("run mid.json --time 1 --set /parameters/0/value=10", status=2).stderr)

    def test_an_absurd_sweep_is_refused_and_writes_nothing(self):
        self.carom("sweep projectile --over angle=0:90:1e-9 --time 1 --out s.csv", status=2)
        self.assertFalse((self.folder / "s.csv").exists())

    def test_a_plot_has_only_true_values(self):
        self.carom("plot projectile --time 1 --x shot.x --y shot.y --y t --out p.csv")
        head, *rows = self.rows("p.csv")
        self.assertEqual(head, ["shot.x", "shot.y", "t"])
        for _, y, t in (map(float, row) for row in rows):
            self.assertAlmostEqual(y, 0.2 + 12 * math.sin(math.radians(55)) * t - 4.9 * t * t, 6)

    def test_a_fit_finds_a_launch_from_two_columns(self):
        rows = (f"{i};{i / 10};{i / 10 * 8 * math.cos(0.7)};{0.2 + i / 10 * 8 * math.sin(0.7) - 0.049 * i * i}\n" for i in range(9))
        (self.folder / "lab.csv").write_text("frame;t (s);x;y\n" + "".join(rows))
        fit = "fit projectile --data lab.csv --vary speed --vary angle"
        found = self.summary(f"{fit} --t t --y shot.y=y --y shot.vx*t=x")
        self.assertAlmostEqual(found["parameters"]["speed"]["value"], 8, 6)
        self.assertAlmostEqual(found["parameters"]["angle"]["value"], math.degrees(0.7), 5)
        self.assertLess(found["rms"], 1e-6)
        self.assertIn("--t 2", self.carom(f"{fit} --y shot.y=y", status=2).stderr)
        self.assertIn('no column "z"', self.carom(f"{fit} --t t --y shot.y=z", status=2).stderr)

    def test_labels_stay_text_in_a_picture(self):
        scene = {"parameters": [{"name": "a", "label": AWKWARD}],
                 "measures": [{"name": "m", "formula": "a^2", "label": AWKWARD}]}
        self.carom("sweep - --over a=0:2:1 --time 0 --out s.svg", scene)
        picture = ElementTree.fromstring(self.read("s.svg"))
        self.assertEqual([node.text for node in picture.iter()].count(AWKWARD), 2)
        self.assertFalse([node for node in picture.iter() if node.tag.endswith("script")])

    def test_a_formula_is_not_one_to_a_spreadsheet(self):
        self.carom("plot projectile --time 0.1 --y -shot.y --out p.csv")
        self.assertEqual(self.rows("p.csv")[0][1], "'-shot.y")

    @unittest.skipUnless(HAS_EGL, "needs EGL")
    def test_a_plot_is_a_png_of_the_size_asked_for(self):
        self.carom("plot pendulum --time 2 --y bob.x --size 400x300 --out p.png")
        self.assertEqual((self.folder / "p.png").read_bytes()[16:24].hex(), "000001900000012c")


if __name__ == "__main__":
    unittest.main()
