import json
import struct
import unittest

import jsonschema
from support import SOURCE, ProgramTest

DRIFTING = {"balls": [{"velocity": [1, 0, 0]}]}


class Run(ProgramTest):
    def test_the_summary_has_every_member(self):
        summary = self.summary("run - --time 1", DRIFTING)
        self.assertGreaterEqual(summary.pop("solver_seconds"), 0)
        self.assertEqual(summary, {
            "time": 1, "solver": "events", "approximate": False, "balls": 1, "bodies": 0, "links": 0, "snapped": 0,
            "collisions": {"pair": 0, "wall": 1, "merged": 0}, "momentum": [-1, 0, 0],
            "energy": {"kinetic": 0.5, "potential": 0, "elastic": 0, "dissipated": 0, "input": 0,
                       "error": 0}, "measures": {}})

    def test_a_trajectory_runs_from_start_to_end_inclusive(self):
        self.carom("run - --time 0.6 --every 0.25 --out t.csv --out t.xyz", DRIFTING)
        self.assertEqual(self.read("t.csv").split(), ["time,id,x,y,z,vx,vy,vz"] + [
            f"{t},0,{t},0,0,1,0,0" for t in (0, 0.25, 0.5, 0.6)])
        self.assertEqual(self.read("t.xyz").count('pbc="F F F"'), 4)

    def test_sampling_and_threads_change_no_bit(self):
        for scene in (path.stem for path in (SOURCE / "scenes").glob("*/*.json")):
            self.carom(f"run {scene} --time 2 --key 1:+ --out a.json")
            self.carom(f"run {scene} --time 2 --key 1:+ --out b.json --out b.csv --every 0.13 --threads 2")
            self.assertEqual(self.read("a.json"), self.read("b.json"), scene)

    def test_set_and_from_start(self):
        self.carom("run - --time 0.5 --set /balls/0/velocity/0=-1 --out end.json", DRIFTING)
        self.assertEqual(json.loads(self.read("end.json"))["balls"][0]["position"], [-0.5, 0, 0])
        self.assertEqual(self.summary("run end.json --time 0.25")["time"], 0.75)
        self.assertEqual(self.summary("run end.json --time 0.25 --from start")["time"], 0.25)
        self.assertEqual(self.summary("run viewer --time 0 --set /make/0/count=3")["balls"], 3)
        self.carom("run viewer --time 0 --set /balls/2/mass=9 --out heavy.json")
        self.assertEqual(json.loads(self.read("heavy.json"))["balls"][2]["mass"], 9)

    def test_two_outputs_cannot_share_a_name(self):
        self.assertIn("two outputs", self.carom("run springs --time 0.1 --out a.csv --table links=./a.csv", status=2).stderr)
        self.carom("run springs --time 0.1 --out a.csv --table links=b.csv")

    def test_an_idle_seed_gets_a_warning(self):
        self.assertIn("seed", self.carom("run - --time 0 --set /seed=7", DRIFTING).stderr)
        self.assertEqual(self.carom("run viewer --time 0 --set /seed=7").stderr, "")

    def test_keys_act_at_their_time_even_while_paused(self):
        summary = self.summary("run viewer --time 3 --key 3:+ --key 1:F5 --key 1.5:F6 --key 2:F5")
        self.assertAlmostEqual(summary["time"], 2 + 1 / 120, places=12)
        self.assertEqual(summary["balls"], 17)
        self.assertEqual(self.summary("run viewer --time 3 --key 1:q")["time"], 1)

    def test_bad_arguments_exit_with_2_and_name_the_cause(self):
        for arguments, cause in [
                ("run viewer", "--time"), ("run viewer --time -1", "--time"),
                ("run viewer --time nan", "--time"), ("run vewer --time 1", "viewer"),
                ("run gone.json --time 1", "gone.json"), ("run viewer --time 1 --key 0:Spce", "Space"),
                ("run viewer --time 1 --set /sead=1", '"seed"'), ("run viewer --time 1 --out a.doc", ".csv"),
                ("run viewer --time 1 --every 0", "--every"), ("run viewer --time 1 --fast", "--fast"),
                ("render viewer --out a.png --size 0x9", "--size"),
                ("render viewer --out a.png --size 20000x9", "16,384")]:
            self.assertIn(cause, self.carom(arguments, status=2).stderr, arguments)

    def test_a_failed_write_exits_with_3(self):
        self.assertIn("no/a.json", self.carom("run viewer --time 1 --out no/a.json", status=3).stderr)


class OtherVerbs(ProgramTest):
    def test_check_goes_on_past_a_bad_file(self):
        (self.folder / "bad.json").write_text('{"balls": [{"radius": -1}]}')
        result = self.carom("check bad.json viewer", status=2)
        self.assertIn("bad.json: /balls/0/radius", result.stderr)
        self.assertIn("viewer: ok", result.stdout)

    def test_the_schema_is_draft_7_and_accepts_built_in_and_saved_scenes(self):
        schema = self.summary("schema")
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(schema)
        for path in (SOURCE / "scenes").glob("*/*.json"):
            validator.validate(json.loads(path.read_text()))
            self.carom(f"run {path.stem} --time 0.1 --out end.json")
            validator.validate(json.loads(self.read("end.json")))
        self.assertFalse(validator.is_valid({"balls": [{"radius": -1}]}))

    def test_render_writes_a_png_of_the_size_asked(self):
        self.carom("render viewer --out plain.png --size 320x200 --time 1")
        self.carom("render viewer --out panels.png --size 320x200 --time 1 --ui")
        plain, panels = ((self.folder / name).read_bytes() for name in ("plain.png", "panels.png"))
        self.assertEqual(struct.unpack(">II", plain[16:24]), (320, 200))
        self.assertNotEqual(plain, panels)

    def test_with_no_display_the_workbench_names_what_works(self):
        for name in ("DISPLAY", "WAYLAND_DISPLAY"):
            self.environment.pop(name, None)
        self.assertRegex(self.carom("", status=3).stderr, r"(?s)no display.*carom run.*carom render")

    def test_help_and_version(self):
        self.assertIn("render", self.carom("--help").stdout)
        self.assertRegex(self.carom("--version").stdout, r"^carom \d+\.\d+\.\d+$")


if __name__ == "__main__":
    unittest.main()
