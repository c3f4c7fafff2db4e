"""The zip for Windows, under Wine and Xvfb, beside the program for Linux."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from desktop import DesktopTest
from support import SOURCE

NAME = "опыт 実験 é 🪐"


class UnderWine(DesktopTest):
    SCREEN = "2000x1200x24"

    def setUp(self):
        super().setUp()
        shutil.unpack_archive(next((SOURCE / "build-windows").glob("carom-*-windows.zip")), self.folder / NAME)
        self.exe = next(self.folder.glob("*/*/carom.exe"))
        self.addCleanup(subprocess.run, ["wineserver", "--wait"])  # the next test has another display
        self.addCleanup(subprocess.run, ["wineserver", "--kill"])
        for config in Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming/carom"):
            shutil.rmtree(config)

    def wine(self, *arguments, status=0):
        result = subprocess.run(["wine", *arguments], capture_output=True, cwd=self.folder, env=self.environment)
        self.assertEqual(result.returncode, status, result.stderr)
        return (result.stdout or result.stderr).decode()

    def test_it_needs_only_libraries_that_windows_has(self):
        lines = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", self.exe], text=True).splitlines()
        self.assertLessEqual({line.split()[-1].lower() for line in lines if "DLL Name" in line},
                             {f"{name}.dll" for name in "kernel32 user32 gdi32 shell32 ole32 msvcrt".split()})

    def test_verbs_write_the_same_bytes_under_names_in_any_script(self):
        for words, extension in (("run forces --time 2", "json"), ("run viewer --time 2", "csv"),
                                 ("run bridge --time 0.2", "glb"), ("share atwood", "html"),
                                 ("sweep projectile --over angle=5:85:10 --time 3", "svg")):
            (self.folder / f"{NAME}.{extension}").write_text("old")
            self.wine(self.exe, *words.split(), "--out", f"{NAME}.{extension}")
            self.carom(f"{words} --out linux.{extension}")
            self.assertTrue((self.folder / f"{NAME}.{extension}").read_bytes() ==
                            (self.folder / f"linux.{extension}").read_bytes(), words)
        self.assertEqual(self.wine(self.exe, "check", f"{NAME}.json"), f"{NAME}.json: ok, steps solver\n")
        self.assertIn("pass", self.wine(self.exe, "compare", "viewer", f"{NAME}.csv").lower())
        self.assertEqual(self.wine(self.exe, "schema"), self.carom("schema").stdout)
        self.assertIn(f"no {NAME}.json: cannot be read", self.wine(self.exe, "check", f"no {NAME}.json", status=2))
        self.assertEqual(list(self.folder.glob(".carom-*")), [])

    def test_a_scene_and_its_mesh_open_and_save_on_a_network_share(self):
        share = Path(os.environ["WINEPREFIX"]) / "dosdevices/unc/school/home"
        share.parent.mkdir(parents=True, exist_ok=True)
        share.symlink_to(self.folder)
        self.addCleanup(share.unlink)
        shutil.copy(SOURCE / "tests/fuzz/inputs/mesh/pyramid.obj", self.folder)
        (self.folder / "a.json").write_text('{"bodies": [{"shape": {"type": "mesh", "file": "pyramid.obj"}}]}')
        self.wine(self.exe, "run", r"\\school\home\a.json", "--time", "0", "--out", r"\\school\home\b.json")
        self.assertEqual(json.loads(self.read("b.json"))["bodies"][0]["shape"]["file"], "pyramid.obj")

    def test_a_picture_is_drawn_and_a_film_without_ffmpeg_leaves_nothing(self):
        self.wine(self.exe, "render", "cradle", "--size", "320x200", "--out", "a.png")
        self.carom("render cradle --size 320x200 --out b.png")
        pixels = [subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / name, "-f", "rawvideo", "-"])
                  for name in ("a.png", "b.png")]
        self.assertEqual(len(pixels[0]), 320 * 200 * 4)
        self.assertLess(sum(abs(a - b) for a, b in zip(*pixels)) / len(pixels[0]), 0.1)
        self.assertIn("ffmpeg cannot be started",
                      self.wine(self.exe, "render", "cradle", "--time", "1", "--out", "a.mp4", status=3))
        self.assertEqual(list(self.folder.glob("*.mp4")) + list(self.folder.glob(".carom-*")), [])

    def test_a_program_is_graded_and_one_that_hangs_is_stopped(self):
        (self.folder / "hang.c").write_text("int main(void) { for (volatile int i = 1; i;); }")
        for file, name in ((SOURCE / "tests/cli/students/events.c", "main.exe"), ("hang.c", "hang.exe")):
            subprocess.run(["x86_64-w64-mingw32-gcc", f"-I{SOURCE}/kit", file, "-o", name], cwd=self.folder, check=True)
        self.wine(self.exe, "grade", "viewer", "--run", "./main.exe", "--out", "r.json")
        self.assertEqual(json.loads(self.read("r.json"))["score"], 100)
        self.wine(self.exe, "grade", "viewer", "--run", "./hang.exe", "--time-limit", "0.2", "--out", "r.json", status=1)
        self.assertIn("stopped at the time limit", self.read("r.json"))

    def test_the_window_edits_saves_and_remembers(self):
        self.carom("run viewer --time 0 --out a.json")
        (self.folder / "a.json").rename(self.folder / f"{NAME}.json")
        self.show(["wine", self.exe, f"{NAME}.json"])
        self.keys("plus plus")
        self.window_titled(r"^\*")
        self.keys("ctrl+s")
        self.window_titled(r"^[^*].* - Carom$")
        self.keys("q")
        self.assertEqual(self.program.wait(60), 0)
        self.assertEqual(len(json.loads(self.read(f"{NAME}.json"))["balls"]), 18)
        config = next(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming/carom"))
        self.assertIn(NAME, (config / "preferences.json").read_text())
        self.assertEqual(list((config / "recovery").iterdir()), [])

    def test_the_window_follows_the_screens_dpi(self):
        key = ["reg", "add", r"HKCU\Control Panel\Desktop", "/f", "/v", "LogPixels", "/t", "REG_DWORD", "/d"]
        self.wine(*key, "144")
        self.addCleanup(self.wine, *key, "96")
        self.show(["wine", self.exe])
        self.assertIn("1920x1080", self.xdotool("getwindowgeometry", self.window))
        self.keys("Escape")  # the welcome
        self.click(1560, 333)  # Add ball
        self.window_titled(r"^\*untitled")


if __name__ == "__main__":
    unittest.main()
