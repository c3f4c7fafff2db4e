"""Homework from the command line: checking its draws, and writing quizzes."""
import base64
import html
import math
import re
import unittest
import zipfile
from xml.etree import ElementTree

from support import HAS_EGL, ProgramTest

AWKWARD = "</text><script>alert(1)</script>]]> & @@PLUGINFILE@@ \\(x\\)"


def drop(duration=2):
    return {
        "title": "A/B <drop>", "box": {"walls": "none"}, "forces": [{"type": "gravity"}],
        "parameters": [{"name": "h", "value": 5, "range": [2, 10], "step": 0.5, "draw": True, "unit": "m"}],
        "balls": [{"name": "b", "position": [0, "=h", 0]}],
        "measures": [{"name": "fall", "formula": "t", "take": "first", "when": "-b.y"}],
        "lesson": {"duration": duration, "text": AWKWARD + " $\\href{a}{b}$ $a<b$", "questions": [
            {"text": "From {h}?", "value": "fall", "unit": "s", "points": 2, "hints": [{"value": "sqrt(h/9.8)", "text": AWKWARD}]},
            {"text": "Not marked"},
            {"text": "Which way?", "choices": [AWKWARD, "Down"], "correct": 1}]}}


class HomeworkTest(ProgramTest):
    def fall_time(self, question_html):
        """Of the height that a question states. Its text must have stayed text."""
        self.assertNotRegex(question_html, r"<script|\\\(\\href|\\\(x")
        self.assertIn("\\(a<b\\)", html.unescape(question_html))
        return math.sqrt(2 * float(re.search(r"From ([\d.]+)\sm", question_html)[1]) / 9.8)

    def test_check_names_the_draws_that_have_no_answer(self):
        self.assertIn("17 draws tried", self.carom("check -", drop()).stdout)
        self.assertRegex(self.carom("check -", drop(1.38), status=2).stderr, r"h = 9.5(?s:.*)/lesson/questions/0/value(?s:.*)h = 10")

    def test_a_students_id_gives_their_numbers(self):
        falls = [self.summary(f"run - --time 2 --student {name}", drop())["measures"]["fall"] for name in ("ada", "bo", "cy", "ada")]
        self.assertEqual(falls[0], falls[3])
        self.assertGreater(len(set(falls)), 1)

    def test_nothing_is_written_for_a_lesson_that_cannot_be_marked(self):
        self.carom("quiz - --variants 17 --out q.xml", drop(1.38), status=2 if HAS_EGL else 3)
        self.carom("share - --out p.zip", drop(1.38), status=2)
        self.carom("quiz cradle --variants 2 --out q.xml", status=2 if HAS_EGL else 3)
        self.carom("quiz cliff --variants 501 --out q.xml", status=2)
        self.carom("quiz cliff --variants 2 --out q.txt", status=2)
        self.assertEqual(list(self.folder.glob("*.*")), [])

    @unittest.skipUnless(HAS_EGL, "pictures need OpenGL")
    def test_moodle_gets_variants_with_true_answers_hints_and_pictures(self):
        self.carom("quiz - cliff --variants 6 --out q.xml", drop())
        quiz = ElementTree.parse(self.folder / "q.xml").getroot()
        self.assertEqual([each.get("type") for each in quiz][:14], ["category"] + 6 * ["numerical"] + ["category"] + 6 * ["multichoice"])
        self.assertEqual(quiz[0].findtext("category/text").count("/"), 3)
        self.assertEqual(len(quiz), 5 * 7)
        answers = set()
        for question in quiz[1:7]:
            text = question.findtext("questiontext/text")
            right, hinted = question.findall("answer")
            answers.add(right.findtext("text"))
            self.assertEqual((right.get("fraction"), hinted.get("fraction"), question.findtext("defaultgrade")), ("100", "0", "2"))
            self.assertAlmostEqual(float(right.findtext("text")), self.fall_time(text), 8)
            self.assertAlmostEqual(float(right.findtext("tolerance")), 0.02 * self.fall_time(text), 8)
            self.assertAlmostEqual(float(hinted.findtext("text")), self.fall_time(text) / math.sqrt(2), 8)
            picture = question.find("questiontext/file")
            self.assertEqual(re.findall(r'@@PLUGINFILE@@/?([^" ]*)', text), [picture.get("name")])
            self.assertEqual(base64.b64decode(picture.text, validate=True)[:4], b"\x89PNG")
        self.assertEqual(len(answers), 6)
        self.assertEqual([each.get("fraction") for each in quiz[8].findall("answer")], ["0", "100"])

    @unittest.skipUnless(HAS_EGL, "pictures need OpenGL")
    def test_a_quiz_states_a_number_that_only_a_force_uses(self):
        scene = {**drop(), "balls": [{"name": "b", "position": [0, 1, 0]}], "forces": [{"type": "formula", "force": [0, "-h", 0]}],
                 "lesson": {"duration": 2, "questions": [{"text": "When?", "value": "fall"}]}}
        self.carom("quiz - --variants 1 --out q.xml", scene)
        self.assertRegex(html.unescape(self.read("q.xml")), r"<li>h: [\d.]+\sm</li>")

    @unittest.skipUnless(HAS_EGL, "pictures need OpenGL")
    def test_canvas_gets_a_group_of_variants_for_each_question(self):
        self.carom("quiz - --variants 4 --out q.zip", drop())
        with zipfile.ZipFile(self.folder / "q.zip") as package:
            self.assertIsNone(package.testzip())
            files = [each.get("href") for each in ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}file")]
            self.assertEqual(sorted(files + ["imsmanifest.xml"]), sorted(package.namelist()))
            numbers, choices = ElementTree.fromstring(package.read(files[0])).findall("{*}assessment/{*}section/{*}section")
        self.assertEqual([len(group.findall("{*}item")) for group in (numbers, choices)], [4, 4])
        self.assertEqual(numbers.findtext(".//{*}points_per_item"), "2")
        for item in numbers.findall("{*}item"):
            text = item.findtext("{*}presentation/{*}material/{*}mattext")
            self.assertIn(re.search(r'src="([^"]*)"', text)[1], files)
            self.assertAlmostEqual(float(item.findtext(".//{*}vargte")), 0.98 * self.fall_time(text), 5)
            self.assertAlmostEqual(float(item.findtext(".//{*}varlte")), 1.02 * self.fall_time(text), 5)


if __name__ == "__main__":
    unittest.main()
