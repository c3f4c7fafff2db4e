"""Saves that fail, extreme scenes, other locales and processors, and files that earlier releases saved."""
import csv
import json
import math
import os
import re
import resource
import shutil
import signal
import subprocess
import time
import unittest

from support import CAROM, SOURCE, ProgramTest


class NothingIsLost(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "old.json").write_text("{}")

    def test_a_full_disk_leaves_the_old_file(self):
        result = subprocess.run([CAROM, *"run viewer --time 1 --out old.json".split()], cwd=self.folder, text=True,
                                capture_output=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
        self.assertEqual(result.returncode, 3)
        self.assertIn("old.json: cannot be written", result.stderr)
        self.assertEqual([(each.name, each.read_text()) for each in self.folder.iterdir()], [("old.json", "{}")])

    def test_a_kill_during_a_save_leaves_the_old_file(self):
        arguments = "run viewer --time 0 --set /make/0/count=200000 --set /make/0/radius=0.002 --out old.json"
        with subprocess.Popen([CAROM, *arguments.split()], cwd=self.folder) as run:
            while not any(each.stat().st_size for each in self.folder.glob(".carom-*")):
                self.assertIsNone(run.poll())
                time.sleep(0.002)
            run.kill()
        self.assertEqual(self.read("old.json"), "{}")

    def test_a_hang_up_leaves_nothing_unless_it_is_being_ignored(self):
        for disposition, status, names in ((signal.SIG_DFL, 3, ["old.json"]), (signal.SIG_IGN, 0, ["a.csv", "old.json"])):
            with subprocess.Popen([CAROM, *"run viewer --time 40 --every 0.001 --out a.csv".split()], cwd=self.folder,
                                  stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL, preexec_fn=lambda: signal.signal(signal.SIGHUP, disposition)) as run:
                while not list(self.folder.glob(".carom-*")):
                    time.sleep(0.002)
                run.send_signal(signal.SIGHUP)
            self.assertEqual((run.returncode, sorted(os.listdir(self.folder))), (status, names))

    def test_a_closed_or_full_stream_spoils_no_file_and_kills_nothing(self):
        (self.folder / "odd.json").write_text('{"odd": 1, "balls": [{}]}')
        for command, status in (("run odd.json --time 0 --out a.csv 2>&-", 0), ("run odd.json --time 0 --out a.csv 2>/dev/full", 0),
                                ("run odd.json --time 0 --out a.csv >&-", 3), ("schema >big", 3), ("kit >big", 3)):
            result = subprocess.run(f"ulimit -f 1; '{CAROM}' {command}", shell=True, cwd=self.folder, capture_output=True)
            self.assertEqual((result.returncode, self.read("a.csv")), (status, "time,id,x,y,z,vx,vy,vz\n0,0,0,0,0,0,0,0\n"), command)

    def test_symbolic_links_are_kept_and_followed(self):
        (self.folder / "deep" / "scenes").mkdir(parents=True)
        (self.folder / "link").symlink_to("deep/scenes")
        (self.folder / "dangling.json").symlink_to("deep/new.json")
        shutil.copy(SOURCE / "tests/fuzz/inputs/mesh/pyramid.obj", self.folder / "deep" / "m.obj")
        (self.folder / "link" / "a.json").write_text('{"bodies": [{"shape": {"type": "mesh", "file": "../m.obj"}}]}')
        self.carom("run link/a.json --time 0 --out link/b.json --out c.json")
        self.carom("check link/b.json deep/scenes/b.json c.json")
        self.carom("run viewer --time 0 --out dangling.json")
        self.assertTrue((self.folder / "dangling.json").is_symlink() and self.read("deep/new.json"))


class Extremes(ProgramTest):
    def test_each_finishes_or_stops_with_a_reason_under_both_solvers(self):
        for solver in ("events", "steps"):
            for seconds, scene in (
                    (1, {"balls": [{"radius": 1e-6, "velocity": [1, 0, 0]}, {"radius": 1e-6, "position": [0.5, 0, 0]}]}),
                    (0.05, {"make": [{"type": "gas", "count": 3, "speed": 1e6}]}),
                    (1, {"box": {"size": [0.1000001] * 3}, "balls": [{"velocity": [1, 0.3, 0.2]}]}),
                    (1, {"box": {"size": [0.1] * 3}, "balls": [{"velocity": [1, 0, 0]}]}),
                    (1, {"balls": [{"velocity": [1, 0, 0]}] * 30}),
                    (1, {"balls": [{"mass": 1e-30, "velocity": [1, 0, 0]}, {"mass": 1e30, "position": [0.5, 0, 0]}]})):
                with self.subTest(solver=solver, scene=scene):
                    result = subprocess.run([CAROM, "run", "-", "--time", str(seconds)], text=True,
                                            input=json.dumps(scene | {"solver": solver}), capture_output=True)
                    if result.returncode == 0:
                        self.assertTrue(all(map(math.isfinite, json.loads(result.stdout)["energy"].values())))
                    else:
                        self.assertEqual(result.returncode, 3)
                        self.assertIn("cannot go on", result.stderr)


class AnyMachine(ProgramTest):
    def end_state(self, scene, seconds, options="", **environment):
        self.environment |= environment
        self.carom(f"run - --time {seconds} --out end.json {options}", scene)
        return self.read("end.json")

    def test_threads_and_vector_instructions_change_no_bit(self):
        lattice = {"box": {"walls": "none"}, "forces": [{"type": "gravity"}, {"type": "drag"}], "springs": {"snap": 1.006},
                   "make": [{"type": "lattice", "counts": [14, 14, 14]}, ]}
        scenes = ((lattice, 0.03, "--set /balls/9/velocity=[40,9,0]"),
                  (lattice | {"platform": {}}, 0.01, "--set /balls/9/velocity=[40,9,0]"),
                  ({"box": {"walls": "wrap"}, "make": [{"type": "gas", "count": 5000, "radius": 0.03}]}, 0.3, ""),
                  ({"contact": {"restitution": 0.5, "friction": 0.3}, "forces": [{"type": "gravity"}],
                    "make": [{"type": "gas", "count": 200, "radius": 0.1}]}, 1.5, ""))
        first = [self.end_state(scene, seconds, options + " --threads 1") for scene, seconds, options in scenes]
        self.assertIn('"snapped": true', first[0])
        self.assertTrue(first == [self.end_state(scene, seconds, options + " --threads 4", CAROM_PLAIN_CPU="1")
                                  for scene, seconds, options in scenes])

    def test_the_systems_choice_of_maths_routines_changes_no_bit(self):
        def end_states():
            for name in ("collisions", "orbits", "racket"):
                self.carom(f"run {name} --time 10 --out end.json")
                yield self.read("end.json")
        usual = list(end_states())
        self.environment["GLIBC_TUNABLES"] = "glibc.cpu.hwcaps=-AVX2,-FMA"
        self.assertTrue(usual == list(end_states()))

    def test_the_engine_links_only_maths_that_is_exact(self):
        listing = subprocess.run(["nm", "-u", os.environ["ENGINE"]], capture_output=True, text=True, check=True).stdout
        needed = {line.split()[-1] for line in listing.splitlines() if line}
        self.assertIn("memcpy", {name.lstrip("_") for name in needed})
        inexact = r"_?(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma)[fl]?"
        self.assertEqual([name for name in needed if re.fullmatch(inexact, name)], [])

    def test_any_script_in_names_and_any_locale(self):
        self.environment |= {"LC_ALL": "de_DE.UTF-8", "LANG": "tr_TR.ISO-8859-9"}
        (self.folder / "課題-ü").mkdir()
        self.carom("run - --time 0.5 --out 課題-ü/сцена.json", {"title": "كرة 🎱", "balls": [{"velocity": [0.5, 0, 0]}]})
        self.carom("run 課題-ü/сцена.json --time 0 --out end.json")
        end = json.loads(self.read("end.json"))
        self.assertEqual((end["title"], end["balls"][0]["position"][0]), ("كرة 🎱", 0.25))


def contains(whole, part):
    if isinstance(part, dict):
        return all(name in whole and contains(whole[name], value) for name, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(contains, whole, part))
    return whole == part


class SavedIds(ProgramTest):
    def test_a_run_with_an_added_ball_matches_its_own_saved_start(self):
        self.carom("run viewer --key 0:+ --time 1 --out a.csv --out a.json")
        self.assertIn("pass", self.carom("compare a.json --from start a.csv").stdout)


class Pinned(ProgramTest):
    """The files in tests/pinned were saved by format 1, and those in its folders by formats 2 and 3. They never change.

    Those named default-* were typed, and each relies on a default that format 3 has changed.
    """

    def test_each_labs_scene_opens_whole_and_moves_as_it_did(self):
        scenes = sorted((SOURCE / "tests" / "pinned").rglob("*.json"))
        self.assertEqual(len(scenes), 39)
        for scene in scenes:
            with self.subTest(scene=scene.name):
                shutil.copytree(scene.parent, self.folder, dirs_exist_ok=True)
                warnings = self.carom(f"run {scene.name} --time 0 --out again.json").stderr
                self.assertRegex(warnings, {"default-tumbles": "does not tumble", "default-planets": "twice"}.get(
                    scene.stem, "^(.*only what follows it.*)?$"))
                saved = json.loads(scene.read_text())
                for moment in (saved, saved.get("start", {})):
                    moment.pop("version", None)
                again = json.loads(self.read("again.json"))
                self.assertTrue(contains(again["start"] if "make" in saved else again, saved))
                output = "--table plates=now.csv" if scene.stem == "mobile" else "--every 0.25 --out now.csv"
                self.carom(f"run {scene.name} --time 0.5 {output}")
                then, now = (list(csv.reader(text.splitlines())) for text in (scene.with_suffix(".csv").read_text(), self.read("now.csv")))
                self.assertEqual(len(then), len(now))
                for old, new in zip(sum(then, []), sum(now, [])):
                    if old != new:
                        self.assertAlmostEqual(float(old), float(new), delta=1e-3)


if __name__ == "__main__":
    unittest.main()
