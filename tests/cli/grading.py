"""An assignment of two parts, and programs for it."""
import json
import subprocess

from support import CAROM, STUDENTS, ProgramTest

NASTY = '=<script>"&\x01é'
FLIGHT = {"assignment": {"duration": 0.2}, "parameters": [{"name": "v", "range": [0.5, 1]}], "balls": [{"velocity": ["=v", 0, 0]}]}
FALL = {**FLIGHT, "time_step": 0.001, "forces": [{"type": "gravity"}]}
TWO_PARTS = {"title": "Lab 1", "parts": [{"name": "Flight", "points": 3, "scene": FLIGHT},
                                         {"name": NASTY, "points": 7, "hint": NASTY, "file": "fall.json"}]}
RIGHT, HALF = f"'{STUDENTS}/steps_double'", f"'{STUDENTS}/steps_double' gravity=1.05"


class GradeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("fall.json", json.dumps(FALL))
        self.write("lab.json", json.dumps(TWO_PARTS))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def grade(self, command, status, options="", assignment="lab.json", folder=""):
        result = subprocess.run([CAROM, "grade", assignment, "--run", command, *options.split()], text=True, capture_output=True,
                                cwd=self.folder / folder, env=self.environment)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr
