"""Runs the example notebooks, each of which ends by checking its own result."""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import nbclient
import nbformat

import carom

DOCS = Path(__file__).resolve().parents[2] / "docs"
EXAMPLES = DOCS / "examples" / "python"


def executed(notebook):
    nbclient.NotebookClient(notebook, kernel_name="python3", resources={"metadata": {"path": EXAMPLES}}).execute()
    return notebook


class ExamplesTest(unittest.TestCase):
    def test_each_notebook_runs_without_a_warning(self):
        paths = sorted(EXAMPLES.glob("*.ipynb"))
        self.assertEqual(len(paths), 4)
        for path in paths:
            cells = executed(nbformat.read(path, 4)).cells
            self.assertNotIn("SceneWarning", str([cell.get("outputs") for cell in cells]), path.name)

    def test_the_tutorial_prints_what_its_comments_say(self):
        code = "".join(re.findall(r"```python\n(.*?)```", (DOCS / "tutorials" / "python.md").read_text(), re.S))
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.check_output([sys.executable, "-W", "error::UserWarning", "-c", code], cwd=folder, text=True)
        self.assertEqual(printed.splitlines(), re.findall(r"^print.*# (.*)", code, re.M))

    @unittest.skipUnless(Path(carom.__file__).with_name("index.html").exists(), "the web page has not been built")
    def test_ten_cells_hold_the_page_once(self):
        cells = [nbformat.v4.new_code_cell("import carom\ncarom.Simulation('pendulum').run(2)") for _ in range(10)]
        self.assertTrue(3e6 < len(nbformat.writes(executed(nbformat.v4.new_notebook(cells=cells)))) < 6e6)


if __name__ == "__main__":
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
    unittest.main()
