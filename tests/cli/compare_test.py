"""carom compare, on trajectories from an independent program that uses the kit."""
import csv
import json
import random
import struct
import subprocess
import unittest

from support import HAS_EGL, SOURCE, STUDENTS, ProgramTest

VIEWER, COLLISIONS, FORCES, SPRINGS = (str(SOURCE / "kit" / "assignments" / f"{name}.json")
                                       for name in ("viewer", "collisions", "forces", "springs"))


class CompareTest(ProgramTest):
    def simulate(self, scene, samples, interval, steps, mistake="", name="run.csv"):
        self.carom(f"run {scene} --time 0 --out start.txt")
        subprocess.run([STUDENTS / "events_float", f"samples={samples}", f"interval={interval}", f"steps={steps}",
                        f"mistake={mistake}", "start.txt", name], cwd=self.folder, check=True)
        return self.read(name)

    def report(self, scene, status, options=""):
        return self.carom(f"compare {scene} run.csv {options}", status=status).stdout

    def write(self, contents, name="run.csv"):
        (self.folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)


class Verdicts(CompareTest):
    def test_a_correct_program_passes_each_sample_assignment_with_any_seed(self):
        for scene, plan in ((VIEWER, (500, 0.02, 1)), (COLLISIONS, (500, 0.02, 2)),
                            (FORCES, (250, 0.02, 20)), (SPRINGS, (200, 0.03, 100))):
            for seed in (1, 2, 3):
                with self.subTest(scene=scene, seed=seed):
                    self.simulate(f"{scene} --set /seed={seed}", *plan)
                    self.assertIn("pass", self.report(f"{scene} --set /seed={seed}", 0))

    def test_each_mistake_is_caught_and_named(self):
        self.write(json.dumps({
            "time_step": 0.002, "assignment": {"tolerance": 0.006}, "box": {"walls": "none"}, "forces": [{"type": "gravity"}],
            "platform": {"friction": 0.8, "stiffness": 5000},
            "balls": [{"position": [0, 0.298, 0], "radius": 0.3, "velocity": [2, 0, 1]}]}), "slide.json")
        for mistake, scene, plan, words in (
                ("missed", VIEWER, (500, 0.02, 1), "a missed collision"),
                ("rule", VIEWER, (500, 0.02, 1), "the other collision rule: impulse"),
                ("factor2", VIEWER, (500, 0.02, 4), "missing factor 2"),
                ("snap", VIEWER, (500, 0.02, 2), "snapped to the wall"),
                ("euler", FORCES, (250, 0.02, 2), "explicit Euler"),
                ("euler", FORCES, (250, 0.02, 20), "explicit Euler"),
                ("friction", "slide.json", (100, 0.02, 10), "friction that reverses")):
            with self.subTest(mistake=mistake, plan=plan):
                self.simulate(scene, *plan, mistake)
                report = self.report(scene, 1)
                for word in (words, "differs at", "expected", "found", "before", "tolerance 0.00"):
                    self.assertIn(word, report)

    def test_carom_agrees_with_itself_in_every_lab(self):
        for scene in ("viewer", "collisions", "forces", "beads", "cradle", "orbits"):
            with self.subTest(scene=scene):
                self.carom(f"run {scene} --time 1 --out run.csv")
                self.report(scene, 0)

    def test_a_wrong_rule_differs_however_dense_the_samples_or_wide_the_tolerance(self):
        for scene, every, setting in (
                (SPRINGS, 0.03, "/forces/0/strength=9"), (SPRINGS, 0.03, "/forces/1/strength=0.4"),
                (SPRINGS, 0.03, "/platform/friction=0.6"), (FORCES, 0.005, "/forces/1/strength=0"),
                (FORCES, 0.001, "/forces/2/strength=0"), (COLLISIONS, 0.0004, "/bodies/0/accelerating=false"),
                (VIEWER, 0.0005, "/contact/rule=impulse")):
            with self.subTest(setting=setting):
                self.carom(f"run {scene} --time {2 if every > 0.001 else 0.3} --every {every} --set {setting} --out run.csv")
                self.assertIn("differs", self.report(scene, 1))

    def test_a_correct_file_that_is_rounded_or_thinned_never_differs(self):
        header, *rows = [line.split(",") for line in self.simulate(VIEWER, 200, 0.02, 1).splitlines()]
        for form, stride, words in ((".4f", 1, "pass"), (".3f", 1, "pass"), (".6g", 5, "pass"), (".2f", 1, "too few digits"),
                                    (".2g", 1, "too few digits"), (".6g", 50, "too sparse"), (".6g", 100, "too sparse")):
            with self.subTest(form=form, stride=stride):
                self.write("".join(",".join(row) + "\n" for row in [header] + [
                    row[:2] + [format(float(cell), form) for cell in row[2:]]
                    for i, row in enumerate(rows) if i // 100 % stride == 0]))
                self.assertIn(words, self.report(VIEWER, int(words != "pass"), "--time 4"))

    def test_what_cannot_be_judged_is_never_a_pass(self):
        whole = self.simulate(VIEWER, 500, 0.02, 1)
        lines = whole.splitlines(keepends=True)
        for text, words in ((whole[:len(whole) // 2], "cut short"), (whole[:-40], "cut short"),
                            ("".join(lines[:-3]), "cut short"), ("".join(lines[:25001]), "cut short"),
                            ("".join(line for line in lines if line.split(",")[1] != "7"), "Ball 7 has no row"),
                            ("".join(lines[:101]), "no sample after"), (lines[0], "no sample after"),
                            ("".join(lines[:101] + lines[40001:]), "too sparse"),
                            (self.simulate(VIEWER, 4, 2.5, 1), "too sparse")):
            with self.subTest(words=words):
                self.write(text)
                report = self.report(VIEWER, 1)
                self.assertIn("inconclusive", report)
                self.assertIn(words, report)

    def test_a_faint_force_is_caught_among_many_balls(self):
        crowd = f"{VIEWER} --set /make/0/count=800 --time 0.5"
        self.carom(crowd.replace(VIEWER, f"run {VIEWER}") + ' --set /forces/-={"type":"gravity","strength":0.02} --out run.csv')
        self.assertIn("gravity of 0.02 m/s² is added", self.report(crowd, 1))

    def test_tables_and_pictures_are_told_by_what_they_hold(self):
        turned = "mobile --set /mobile/bump/3=9 --set /mobile/plates=[{},{}] --set /mobile/plates/1/angle="
        self.carom(f"run {turned}30 --time 0 --table plates=a.csv --table curve=b.csv")
        self.carom("run truss --time 0.1 --table links=c.csv --table normals=d.csv")
        self.assertEqual(self.carom(f"compare {turned}30 a.csv b.csv").stdout.count("pass"), 2)
        self.assertEqual(self.carom("compare truss --time 0.1 c.csv d.csv").stdout.count("pass"), 2)
        self.assertIn("turn the wrong way", self.carom(f"compare {turned}-30 a.csv", status=1).stdout)
        self.write(self.read("b.csv").replace("\n7,", "\n700,"))
        self.assertIn("inconclusive: there is no row for u 7", self.report(f"{turned}30", 1))
        self.assertIn("no mobile", self.carom("compare viewer b.csv", status=2).stdout)
        if HAS_EGL:
            self.carom("render viewer --set /look/handout=true --size 320x240 --out a.png")
            self.carom("compare viewer a.png")
            self.carom("compare viewer a.png --set /lighting/mode=point --out strip.png", status=1)
            self.assertEqual(struct.unpack(">II", (self.folder / "strip.png").read_bytes()[16:24]), (960, 240))

    def test_another_seed_and_a_nan_differ(self):
        lines = self.simulate(VIEWER, 500, 0.02, 1).splitlines()
        self.assertIn("does not begin as", self.report(VIEWER, 1, "--set /seed=2"))
        lines[305] = ",".join(lines[305].split(",")[:2] + ["-nan"] * 6)
        self.write("\n".join(lines) + "\n")
        self.assertIn("at 0.06 s: Ball 4 has no finite", self.report(VIEWER, 1))

    def test_a_gradebook_has_a_row_for_each_file_and_keeps_names_as_text(self):
        self.simulate(VIEWER, 50, 0.02, 1, name="=good.csv")
        self.simulate(VIEWER, 50, 0.02, 1, "rule", name="wrong,rule.csv")
        self.write("hello", "junk.csv")
        for extra in ("", "grades.csv"):
            self.carom(f"compare {VIEWER} junk.csv gone.csv =good.csv wrong,rule.csv {extra} --time 1 --out grades.csv", status=2)
            with open(self.folder / "grades.csv", encoding="utf-8-sig", newline="") as book:
                self.assertEqual([(row["file"], row["verdict"]) for row in csv.DictReader(book)],
                                 [("junk.csv", "unreadable"), ("gone.csv", "unreadable"),
                                  ("'=good.csv", "pass"), ("wrong,rule.csv", "differs")])
        self.assertIn("one of the trajectories", self.carom(f"compare {VIEWER} junk.csv --out junk.csv", status=2).stderr)


def untidy_forms(text):
    header, *rows = [line.split(",") for line in text.splitlines()]

    def table(lines, separator=",", end="\n"):
        return "".join(separator.join(line) + end for line in lines)

    def numbers(form):
        return [[form(float(cell)) if i != 1 else cell for i, cell in enumerate(row)] for row in rows]

    commas = [[cell.replace(".", ",") for cell in row] for row in rows]
    yield "order and case", table([cell.upper() for cell in reversed(line)] for line in [header] + rows)
    yield "other names", table([["t (s)", "Ball ID", "pos_x", "pos_y", "pos_z", "v_x [m/s]", "v_y", "v_z"]] + rows)
    yield "extra columns", table([["px", "note"] + header] + [["9", '"a, b"'] + row for row in rows])
    yield "semicolons", "sep=;\r\n" + table([header] + commas, ";", "\r\n")
    yield "quoted commas", table([f'"{cell}"' for cell in line] for line in [header] + commas)
    yield "tabs in UTF-16", table([header] + rows, "\t", "\r\n").encode("utf-16")
    yield "spaces", "# " + table([header] + rows, "   ")
    yield "title and blanks", "\ufeffRun 3, by Zoë\n,,,\n" + table([header] + rows, end=",,\n\n")
    yield "a footer", text + "Done in 3.2 s\n"
    yield "old line ends", table([header] + rows, ", ", "\r").rstrip()
    yield "doubled line ends", table([header] + rows, end="\r\r\n")
    yield "ids from 1", table([header] + [[row[0], f"{int(row[1]) + 1}.0"] + row[2:] for row in rows])
    yield "shuffled", table([header] + random.Random(1).sample(rows, len(rows)))
    yield "row names", table([header] + [[f'"{i}"'] + row for i, row in enumerate(rows)])
    yield "printf", table([header] + numbers("{:f}".format))
    yield "exponents and true minus", table([header] + numbers("{:.6E}".format)).replace("-", "−")


class UntidyFiles(CompareTest):
    def test_each_form_gets_the_clean_files_verdict(self):
        for mistake, status in (("", 0), ("rule", 1)):
            clean = self.simulate(VIEWER, 15, 0.02, 1, mistake)
            verdict = self.report(VIEWER, status, "--time 0.3")[:36]
            for name, contents in untidy_forms(clean):
                with self.subTest(name=name, mistake=mistake):
                    self.write(contents)
                    self.assertEqual(self.report(VIEWER, status, "--time 0.3")[:36], verdict)

    def test_a_table_in_another_shape_passes_and_says_what_was_assumed(self):
        self.write(json.dumps({"forces": [{"type": "gravity"}], "balls": [{"position": [-0.5, 0.5, 0], "velocity": [1, 0, 0]}]}),
                   "one.json")
        rows = [(t, t - 0.5, 0.5 - 4.9 * t * t, -9.8 * t) for t in (i / 50 for i in range(20))]
        for header, form, words in (
                ("", "{0:f},0,{1:f},{2:f},0,1,{3:f},0", "has no header"), ("t,x,y,vx,vy", "{0:f},{1:f},{2:f},1,{3:f}", "has no z"),
                ("mass_A\nt\tx\ty", "{0:f}\t{1:f}\t{2:f}", "has no velocities"),
                ("# t,x,y,z,vx,vy,vz", "{0:e} {1:e} {2:e} 0 1 {3:e} 0", "pass"),
                ("t,x,y", "{0:f},{1:f},{2:f}\n{0:f}5,,", "has no velocities"),
                ("% t x y z vx vy vz", "{0:f} {1:f} {2:f} 0.0D+00 1.0D+00 {3:f} 0", "pass"),
                ("t,x0,y0,z0,vx0,vy0,vz0,note", '{0:f},np.float64({1:f}),{2:f},0,1,{3:f},0,"two\nlines"', "pass")):
            with self.subTest(header=header):
                self.write("\n".join([header] + [form.format(*row) for row in rows]) + "\n")
                self.assertIn(words, self.report("one.json", 0))
                self.assertIn("differs", self.report("one.json --set /forces/0/strength=9", 1))
        self.write("t,x,y\n0,-0.5,0.5\n0.1,-0.4,0.451\n")
        self.assertIn("Ball 0 moves along z", self.report("one.json --set /balls/0/velocity/2=1", 2))
        self.assertIn('no column "id", and the scene has 100', self.report(VIEWER, 2))

    def test_the_kit_reads_and_writes_decimal_points_in_any_locale(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "commas"], check=True)
        clean = self.simulate(VIEWER, 5, 0.02, 1)
        for name, option in (("kit.csv", "decimals=0"), ("printf.csv", "decimals=3")):
            subprocess.run([STUDENTS / "events_float", "locale=commas", "samples=5", option, "start.txt", name],
                           cwd=self.folder, env={"LOCPATH": str(self.folder)}, check=True)
        self.assertNotIn(".", self.read("printf.csv"))
        self.assertEqual(self.read("kit.csv"), clean)

    def test_times_printed_short_stand_for_an_even_series(self):
        header, *rows = self.simulate(VIEWER, 60, 1 / 60, 1).splitlines()
        self.write("\n".join([header] + [f"{float(row.split(',')[0]):.3f},{row.split(',', 1)[1]}" for row in rows]))
        self.report(VIEWER, 0, "--time 1")

    def test_a_bad_file_is_refused_with_its_line_and_cause(self):
        clean = self.simulate(VIEWER, 2, 0.02, 1)
        for text, words in ((clean.replace("vy", "speed"), 'line 1: the header has no column "vy"'),
                            (clean.replace(".", ","), "line 2: there are 14 cells"),
                            (clean.replace("time", "time (ms)"), "not in metres, degrees and seconds"),
                            (clean.replace("\n0,5,", "\n0,five,"), 'line 7: id is "five"'),
                            (clean.replace("\n0,5,", "\n0,500,"), "line 7: there is no object 500"),
                            (clean.replace("\n0,5,", "\n0,4,"), "line 7: id 4 at time 0 was given already"),
                            (b"PK\x03\x04x", "save it as CSV"), ("", "empty")):
            with self.subTest(words=words):
                self.write(text)
                self.assertIn(words, self.report(VIEWER, 2))


if __name__ == "__main__":
    unittest.main()
