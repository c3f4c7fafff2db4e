"""Runs the built program, named by $CAROM, in an empty folder with no display."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CAROM = os.path.abspath(os.environ["CAROM"])
STUDENTS = Path(CAROM).parent / "tests"
SOURCE = Path(__file__).resolve().parents[2]


HAS_EGL = os.environ.get("HAS_EGL", "1") == "1"


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {name: value for name, value in os.environ.items()
                            if name not in ("DISPLAY", "WAYLAND_DISPLAY") or not HAS_EGL}
        self.environment["XDG_CONFIG_HOME"] = str(self.folder / "config")

    def carom(self, arguments, scene=None, status=0):
        """With a `scene`, the program gets it on standard input."""
        result = subprocess.run([CAROM, *arguments.split()], input=json.dumps(scene), text=True,
                                capture_output=True, cwd=self.folder, env=self.environment)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def summary(self, arguments, scene=None):
        return json.loads(self.carom(arguments, scene).stdout)

    def read(self, name):
        return (self.folder / name).read_text()
