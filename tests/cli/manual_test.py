"""The manual's links lead somewhere, and its tutorials give the results that they promise."""
import csv
import json
import math
import os
import re
import shutil
import unittest

from grading import GradeTest
from support import SOURCE

TUTORIALS = SOURCE / "docs" / "tutorials"


def prose_of(page):
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)


def anchors_of(page):
    """As GitHub makes them from headings."""
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in re.findall(r"^#+ (.*)", page.read_text(), re.M)}


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_a_heading(self):
        for page in [*SOURCE.glob("*.md"), *(SOURCE / "docs").rglob("*.md")]:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))


class Tutorials(GradeTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(TUTORIALS, self.folder, dirs_exist_ok=True)

    def test_the_pendulums(self):
        period = 4 * math.sqrt(0.4 / 9.8) * math.gamma(0.25) ** 2 / (4 * math.sqrt(math.pi))
        self.assertAlmostEqual(self.summary("run swing.json --time 5")["measures"]["bob_x"], period, delta=1e-6)
        self.assertIn(f"{period:.3f} s", self.read("mechanism.md"))
        self.assertLess(abs(self.summary("run double.json --time 30")["energy"]["error"]), 1e-9)

    def test_the_tension_is_three_times_the_weight(self):
        self.assertEqual(self.carom("check tension.json").stderr, "")
        self.assertAlmostEqual(self.summary("run tension.json --with mass=1.4 --time 4")["measures"]["rod0_force"], 3 * 1.4 * 9.8, delta=1e-5)

    def test_the_class_of_two(self):
        scene = json.loads(self.read("throw.json")) | {"assignment": {"duration": 3, "integrators": ["semi-implicit"]}}
        self.write("lab.json", json.dumps({"title": "Lab", "parts": [{"name": "Throw", "scene": scene}]}))
        self.carom("assign lab.json --out lab")
        wrong = re.search(r"```python\n(.*?)```", self.read("grading.md"), re.S)[1]
        for name, step in {"ada": wrong, "ben": wrong.replace("+ state.drag", "- state.drag")}.items():
            shutil.copytree(self.folder / "lab/handout/python", self.folder / "class" / name)
            self.write(f"class/{name}/step.py", step)
        self.environment["PATH"] = os.defpath
        self.grade("python3 main.py", 1, "--submissions class --out marks.csv --reports reports")
        self.assertEqual([float(row[1]) for row in list(csv.reader(self.read("marks.csv").splitlines()))[1:]], [0, 10])
        self.assertIn("drag has its sign reversed", self.read("reports/ada.html"))


if __name__ == "__main__":
    unittest.main()
