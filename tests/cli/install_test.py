"""cmake --install, the Debian package, and a program built against the installed library."""
import configparser
import math
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from support import CAROM, SOURCE, ProgramTest

BUILD = Path(CAROM).parent


class Installing(ProgramTest):
    def tool(self, *command):
        result = subprocess.run(command, cwd=self.folder, env=self.environment, text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_the_example_builds_against_an_install_and_agrees_with_the_program(self):
        self.tool("cmake", "--install", BUILD, "--prefix", "root")
        self.assertEqual([each.name for each in self.folder.glob("root/include/**/*.*")], ["carom.hpp"])
        for name in ("sample", "measure"):  # the first is as release 0.1 had it
            self.tool("cmake", "-S", SOURCE / "docs" / "examples" / name, "-B", name, "-G", "Ninja",
                      f"-DCMAKE_PREFIX_PATH={self.folder / 'root'}")
            self.tool("cmake", "--build", name)
        ranges = [line.split() for line in self.tool("measure/measure").splitlines()]
        self.assertEqual([(angle, round(float(reach), 4), unit) for angle, reach, unit in ranges],
                         [(str(angle), round(144 * math.sin(math.radians(2 * angle)) / 9.8, 4), "m") for angle in (15, 45, 70)])
        self.tool("root/bin/carom", "run", "viewer", "--time", "2", "--every", "0.5", "--out", "run.csv")
        rows = [line.split(",") for line in self.read("run.csv").splitlines()]
        self.assertEqual([[float(word) for word in line.split()] for line in self.tool("sample/sample").splitlines()],
                         [[float(cell) for cell in row[:1] + row[2:5]] for row in rows if row[1] == "0"])

    @unittest.skipIf("CONDA_PREFIX" in os.environ or not shutil.which("dpkg-shlibdeps"), "needs Debian's libraries")
    def test_the_package_names_its_libraries_and_runs_from_any_folder(self):
        self.tool("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", ".")
        package = next(self.folder.glob("*.deb"))
        for library in ("libglfw3", "libegl1", "libtbb12", "libgl1-mesa-dri"):
            self.assertIn(library, self.tool("dpkg-deb", "--field", package, "Depends"))
        self.tool("dpkg-deb", "--extract", package, "root")
        self.tool("root/usr/bin/carom", "render", "cradle", "--ui", "--size", "320x200", "--out", "a.png")
        entry = configparser.RawConfigParser()
        entry.read(self.folder / "root/usr/share/applications/carom.desktop")
        self.assertTrue(list(self.folder.glob(f"root/usr/share/icons/**/{entry['Desktop Entry']['Icon']}.svg")))
        for verb in ("run", "render", "check", "compare", "schema", "kit", "share", "assign", "grade"):
            self.assertIn(f".B {verb}\n", self.read("root/usr/share/man/man1/carom.1"))

    @unittest.skipIf("CONDA_PREFIX" in os.environ or not shutil.which("apt-get"), "needs apt")
    def test_an_old_ubuntu_is_told_what_to_do_before_anything_is_installed(self):
        (self.folder / "bin").mkdir()
        for name in ("dpkg-query", "apt-get", "sudo"):  # these say that no package is installed, and note their calls
            (self.folder / "bin" / name).write_text(f"#!/bin/sh\necho {name} >>calls\nexit 1\n")
            (self.folder / "bin" / name).chmod(0o755)
        (self.folder / "release").write_text('PRETTY_NAME="Ubuntu 22.04.5 LTS"\nVERSION_CODENAME=jammy\n')
        environment = self.environment | {"PATH": f"{self.folder}/bin:{os.defpath}", "CAROM_OS_RELEASE": str(self.folder / "release")}
        result = subprocess.run([SOURCE / "run.sh"], cwd=self.folder, env=environment, text=True, capture_output=True)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"(?s)Ubuntu 22\.04\.5 LTS.*Ubuntu 24\.04.*Linux archive")
        self.assertEqual(set(self.read("calls").split()), {"dpkg-query"})


if __name__ == "__main__":
    unittest.main()
