"""carom assign and carom grade, with programs that share no code with Carom."""
import csv
import json
import os
import resource
import shutil
import subprocess
import sys
import unittest
from html.parser import HTMLParser

import junitparser
from PIL import Image

import survey
from grading import FLIGHT, HALF, NASTY, RIGHT, TWO_PARTS, GradeTest
from support import CAROM, HAS_EGL, SOURCE, STUDENTS


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.words = set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.words += data


@unittest.skipUnless(HAS_EGL, "pictures need EGL")
class Fairness(unittest.TestCase):
    def test_each_right_program_gets_full_marks(self):
        for assignment, programs in survey.RIGHT.items():
            for seed, program in enumerate(programs, 7):
                with self.subTest(assignment=assignment, program=program):
                    self.assertEqual(survey.lost_parts(assignment, survey.with_decimals(program, seed), seed), [])

    def test_each_wrong_program_is_caught_and_named(self):
        for assignment, programs in survey.WRONG.items():
            for program, words in programs.items():
                if assignment == "mobile" or survey.PYTHON not in program:  # the others take long
                    with self.subTest(assignment=assignment, program=program):
                        self.assertEqual(survey.try_one("wrong", assignment, program, 3), "named" if words else "caught")


class OneProgram(GradeTest):
    def test_each_format_has_the_marks_and_keeps_text_as_text(self):
        self.write("chatty.sh", f"printf '%s\\377\\n' '{NASTY}'; exec {HALF} \"$@\"")
        self.assertIn("3 of 10 points, with seed 4",
                      self.grade("sh chatty.sh", 1, "--seed 4 --out r.json --out r.xml --out r.csv --out r.html"))
        results = json.loads(self.read("r.json"))
        self.assertEqual((results["score"], [(test["name"], test["score"], test["max_score"], test["status"])
                                             for test in results["tests"]]),
                         (3, [("Flight", 3, 3, "passed"), (NASTY, 0, 7, "failed")]))
        self.assertIn("gravity is 5% too strong", results["tests"][1]["output"])
        suite, = junitparser.JUnitXml.fromfile(str(self.folder / "r.xml"))
        self.assertEqual([(case.name, bool(case.result)) for case in suite], [("Flight", False), (NASTY.replace("\x01", "?"), True)])
        self.assertEqual((suite.tests, suite.failures), (2, 1))
        heading, row = csv.reader(self.read("r.csv").splitlines())
        self.assertEqual((heading[5][:3], row[1:6]), ("'=<", ["3", "10", "4", "3", "0"]))
        page = Page(self.read("r.html"))
        self.assertEqual(page.tags & {"script", "svg"}, {"svg"})
        self.assertEqual(page.words.count("<script>"), 3)  # the name, the hint and what was printed

    def test_a_seed_is_fresh_unless_it_is_given(self):
        starts = []
        for options in ("", "", "--seed 5", "--seed 5"):
            self.grade(RIGHT, 0, f"--keep kept {options}")
            starts.append(self.read("kept/1-flight/START.txt"))
        self.assertEqual((len(set(starts)), starts[2]), (3, starts[3]))
        self.carom("compare kept/1-flight/scene.json kept/1-flight/OUT.csv")
        self.assertIn("did not write OUT.csv", self.grade("true", 1, "--keep kept --seed 5"))

    def test_a_program_that_goes_wrong_loses_that_part_alone_and_is_told_why(self):
        for trouble, words in (("kill -SEGV $$", "crashed (Segm"), ("echo oops >&2; exit 3", "status 3\nThe program printed:\n    oops"),
                               ("sleep 100 & echo $! > child; wait", "time limit of 2 s"), ("exit", "did not write OUT.csv"),
                               ("mkfifo $2; exit", "did not write OUT.csv"), ("truncate -s 201M $2; exit", "more than the limit of 200 MB"),
                               ("echo junk > $2; exit", "unreadable"),
                               ("printf 't,x,y,z,vx,vy,vz\\n0,0,0,0,1,0,0\\n1e9,0,0,0,1,0,0\\n' > $2; exit", "Flight, 0 of 3")):
            with self.subTest(trouble=trouble):
                self.write("run.sh", f'case $1 in *flight*) {trouble};; esac; exec {RIGHT} "$@"')
                report = self.grade("sh run.sh", 1, "--time-limit 2")
                self.assertIn(words, report)
                self.assertIn("7 of 10 points", report)
        state = subprocess.run(["cat", f"/proc/{self.read('child').strip()}/stat"], capture_output=True, text=True).stdout
        self.assertNotIn("(sleep) S", state)
        self.assertIn("cannot be started", self.grade("./nothing", 1, "--out r.json"))
        self.assertIn("the build failed", self.grade(RIGHT, 1, "--build false"))

    def test_a_program_with_a_built_in_assignments_name_is_not_read_as_it(self):
        shutil.copy(STUDENTS / "events_double", self.folder / "forces")
        self.assertIn("100 of 100", self.grade("./forces", 0, "--seed 2", "forces"))

    def test_there_is_no_shell(self):
        self.grade("echo > made; touch also", 1)
        self.assertEqual(sorted(os.listdir(self.folder)), ["fall.json", "lab.json"])

    def test_extra_credit_is_not_needed_until_it_is_made_so(self):
        self.grade(HALF, 0, "--set /parts/1/extra=true --out r.json --out r.xml")
        self.assertEqual([test["max_score"] for test in json.loads(self.read("r.json"))["tests"]], [3, 0])
        self.assertIn("<skipped", self.read("r.xml"))
        self.assertIn("10 of 3 points", self.grade(RIGHT, 0, "--set /parts/1/extra=true"))
        self.grade(RIGHT, 1, "--set /parts/5/extra=false", "springs")

    def test_a_released_scene_is_an_assignment_and_the_last_required_part_of_its_own(self):
        for name, part in (("viewer", "4-many-balls"), ("collisions", "4-four-bodies"), ("forces", "6-many-balls"), ("springs", "5-beads")):
            self.assertIn("100 of 100", self.grade(f"'{STUDENTS}/events_float'", 0, f"--seed 2 --keep {name}-whole",
                                                   f"{SOURCE}/kit/assignments/{name}.json"))
            self.grade("true", 1, f"--seed 2 --keep {name}-parts", name)
            self.assertEqual(self.read(f"{name}-whole/1-motion/START.txt"), self.read(f"{name}-parts/{part}/START.txt"))

    def test_a_bad_assignment_or_argument_is_refused_before_anything_runs(self):
        part = TWO_PARTS["parts"][0]
        for parts, words in (([], "needs a part"), ([part, part], "/parts/1/name"),
                             ([{"name": "a"}], "in /parts/0: a part needs one scene"),
                             ([{"name": "a", "file": "gone.json"}], "gone.json"), ([{**part, "points": -1}], "/parts/0/points"),
                             ([{**part, "scene": {}}], "/parts/0/scene/assignment/duration"),
                             ([{**part, "output": "curve"}], "with a mobile"),
                             ([{**part, "scene": {**FLIGHT, "cloths": [{"position": [0, 0.5, 0]}]}}], "no rows for a cloth"),
                             ([{**part, "scene": {**FLIGHT, "planar": True}, "output": "normals"}], "flat text cannot hold"),
                             ([part] * 101, "100")):
            with self.subTest(words=words):
                self.write("bad.json", json.dumps({"parts": parts}))
                self.assertIn(words, self.grade("touch ran", 2, assignment="bad.json"))
        self.assertIn("built-in ones are cloth", self.grade("touch ran", 2, assignment="veiwer"))
        self.assertIn(".html", self.grade("touch ran", 2, "--out r.pdf"))
        self.assertIn("that is the assignment", self.grade("touch ran", 2, "--out lab.json"))
        self.assertIn("not closed", self.grade("touch 'ran", 2))
        self.assertFalse((self.folder / "ran").exists())


class WholeClass(GradeTest):
    def mark(self, hand_ins, roster, options="", status=1):
        for name, command in hand_ins.items():
            self.write(f"in/{name}", f'exec {command} "$@"')
        self.write("roster.csv", roster)
        report = self.grade("sh main.sh", status, f"--submissions in --unconfined --roster roster.csv --out marks.csv {options}")
        return report, (self.folder / "marks.csv").read_bytes().decode() if status < 2 else ""

    def test_canvas(self):
        roster = ('\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Lab 1 (8),Current Score\r\n,,,,,,Manual Posting,\r\n'
                  '    Points Possible,,,,,5.00,20.00,(read only)\r\n"Ng, Zoë",11,a1,zng,A,4,{},80\r\n"=Lee, ""Al""",12,a2,alee,A,,{},\r\n'
                  '"Roy, Bo",13,a3,broy,A,1,EX,\r\n"Oz, Cy",14,a4,coz,A,1,{},\r\n')
        report, marks = self.mark({"ngzoe_11_901_main.sh": RIGHT, "leeal_LATE_12_902_main-1.sh": HALF, "who_99_903_main.sh": RIGHT,
                                   "coz/main.sh": "false",
                                   "roybo_13_904_main.sh": RIGHT},
                                  roster.format("", "1", ""), "--reports pages")
        self.assertEqual(marks, roster.format(20, 6, 0))
        self.assertRegex(report, '"who 99" fits no one(?s:.*)"Roy, Bo" has the mark "EX"')
        self.assertEqual(sorted(os.listdir(self.folder / "pages")),
                         ["coz.html", "leeal-12.html", "ngzoe-11.html", "roybo-13.html", "who-99.html"])
        self.assertIn("Quiz (7) or Lab 1 (8)", self.mark({}, roster, "--column Lab", 2)[0])
        self.assertIn("that is the assignment or the roster", self.mark({}, roster, "--out roster.csv", 2)[0])
        self.assertIn("no marks were written", self.mark({}, roster, "--build ./mistyped", 2)[0])

    def test_a_source_that_canvas_numbered_is_compiled_once(self):
        self.write("in/ann_1_2_main-3.c", "")
        self.write("in/ann_1_3_part-1.c", "")
        self.write("in/ann_1_4_part-2.c", "")
        self.grade("ls . --", 1, "--submissions in --unconfined --out r.html")
        self.assertRegex(Page(self.read("r.html")).words, r"\.:\s+main.c\s+part-1.c\s+part-2.c\s")

    def test_canvass_uuids_and_anonymous_downloads_are_built(self):
        roster = 'Student,ID,Lab 1 (8)\nPoints Possible,,10\n"Lee, Al",12,{}\n"Oz, Cy",12345,\n'
        report, marks = self.mark({"leeal_12_902_main-0f8fad5b-d9cb-469f-a165-708677289500.sh": RIGHT, "anon_12345_7_main.sh": RIGHT,
                                   "LATE_anon_xY3kQ_8_main-2.sh": RIGHT}, roster.format(""), status=0)
        self.assertEqual(marks, roster.format(10))
        self.assertEqual((report.count("10 of 10"), report.count("is anonymous")), (3, 2))

    def test_points_possible_is_found_in_a_roster_that_a_spreadsheet_has_changed(self):
        roster = 'ID,Student,Lab 1 (8)\n,Points\xa0Possible,{}\n12.0,"Lee, Al",{}\n'
        self.assertEqual(self.mark({"leeal_12_9_main.sh": RIGHT}, roster.format(20, ""), status=0)[1], roster.format(20, 20))
        self.assertIn("no number", self.mark({}, roster.format("#REF!", ""), status=2)[0])

    def test_a_number_never_overrules_a_name(self):
        for name, roster in (("ozcy_5_1_main.sh", 'Student,ID,Lab 1 (8)\n"Lee, Al",5,\n"Oz, Cy",6,\n'),
                             ("Team B_5_assignsubmission_file/main.sh", "Identifier,Full name,Grade\nParticipant 5,Al Lee,\n")):
            shutil.rmtree(self.folder / "in", ignore_errors=True)
            report, marks = self.mark({name: RIGHT}, roster, status=0)
            self.assertEqual(marks, roster)
            self.assertIn("but another name", report)

    def test_a_moodle_groups_mark_goes_to_its_members(self):
        roster = ("Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 5,Al Lee,Team A,{},10\nParticipant 6,Cy Oz,Team B,{},10\n"
                  "Participant 7,Bo Roy,Team B,{},10\nParticipant 8,Di Wu,Default group,{},10\n")
        _, marks = self.mark({"Team A_6_assignsubmission_file/main.sh": HALF, "Team B_5_assignsubmission_file/main.sh": RIGHT,
                              "Default group_assignsubmission_file/main.sh": RIGHT}, roster.format(*[""] * 4))
        self.assertEqual(marks, roster.format(3, 10, 10, 10))

    def test_blind_marking_goes_by_number_and_another_language_is_named_as_the_cause(self):
        roster = "Identifier,Grade,Maximum Grade\nParticipant 5,,10\nParticipant 6,{},10\n"
        self.assertEqual(self.mark({"Participant_6_assignsubmission_file/main.sh": RIGHT}, roster.format(""), status=0)[1],
                         roster.format(10))
        self.assertIn("in English", self.mark({}, "ID,Vollständiger Name,Bewertung\nTeilnehmer/in5,Al Lee,\n", status=2)[0])

    def test_moodles_worksheet(self):
        roster = ('Identifier;"Full name";Status;Grade;"Maximum Grade";"Feedback comments"\n'
                  '"Participant 5";"Al Lee";Submitted;{};25,00;{}\n"Participant 6";"Al Lee";Submitted;{};25,00;"Mine,\nkept"\n')
        _, marks = self.mark({"Al Lee_5_assignsubmission_file_/main.sh": HALF, "Al Lee_6_assignsubmission_file/lab/main.sh": RIGHT},
                             roster.format("", "", ""))
        comment = list(csv.reader(marks.splitlines(True), delimiter=";"))[1][5]
        self.assertEqual(marks, roster.format("7,5", f'"{comment}"', 25))
        self.assertEqual(Page(comment).tags, {"p"})
        self.assertIn("gravity is 5% too strong", comment)

    def test_moodles_gradebook_marks_no_one_on_a_shared_name(self):
        roster = ('"First name","Last name","ID number","Email address","Assignment: Week 2 (Real)","Course total (Real)"\n'
                  'Al,Lee,,a@x.example,-,-\nAl,Lee,,b@x.example,-,-\nZoë,O\'Ng,,z@x.example,{},-\n')
        report, marks = self.mark({"Al Lee_5_assignsubmission_file/main.sh": RIGHT, "Zoë ONg_7_assignsubmission_file/main.sh": RIGHT},
                                  roster.format("-"), "--out-of 25", status=0)
        self.assertEqual(marks, roster.format(25))
        self.assertIn("out of 25", report)
        self.assertIn("give --out-of", self.mark({}, roster.format("-"), status=2)[0])
        self.assertRegex(report, "fits 2 students(?s:.*)has no submission")
        self.assertEqual(self.mark({}, roster.format("-"), "--set /parts/1/extra=true --out-of 3", status=0)[1], roster.format(3))
        self.assertIn("not the header of a gradebook", self.mark({}, "a,b\n1,2\n", status=2)[0])


@unittest.skipUnless(HAS_EGL, "pictures need EGL")
class Handout(GradeTest):
    def test_each_sample_is_right_for_its_start_and_the_task_has_its_rules(self):
        self.write("copy.sh", "cp $LAB/handout/samples/$(basename $(dirname $1))/* $(dirname $1)")
        for name, rule, other in (("springs", "half\nof that while the ball is rising", "## Walls"),
                                  ("mobile", "scale(0.45)", "## Forces")):
            self.assertNotIn("would pass", self.carom(f"assign {name} --out {name}-out --seed 9").stderr)
            self.environment["LAB"] = f"{name}-out"
            self.assertNotIn(", 0 of", self.grade("sh copy.sh", 0, "--seed 9", f"{name}-out/handout/assignment.json"))
            self.assertIn(rule, self.read(f"{name}-out/handout/task.md"))
            self.assertNotIn(other, self.read(f"{name}-out/handout/task.md"))
        self.assertIn("is there already", self.carom("assign mobile --out mobile-out", status=2).stderr)

    def test_a_handout_that_cannot_be_written_whole_leaves_nothing_in_the_way(self):
        result = subprocess.run([CAROM, "assign", "lab.json", "--out", "lab3"], cwd=self.folder, capture_output=True,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
        self.assertEqual((result.returncode, list((self.folder / "lab3").glob("*"))), (3, []))
        self.carom("assign lab.json --out lab3")

    def test_a_picture_that_its_orientation_turns_has_the_wrong_size(self):
        exif = Image.Exif()
        exif[0x0112] = 6
        Image.new("RGB", (480, 360)).save(self.folder / "turned.jpg", exif=exif)
        self.write("draw.sh", "cp turned.jpg $(dirname $1)/picture.png")
        self.assertIn("it is 360×480 pixels", self.grade("sh draw.sh", 1, assignment="mobile"))

    def test_each_starter_runs_as_it_is_in_the_autograder(self):
        self.carom("assign viewer --out out --set /parts/3/scene/assignment/duration=0.1")
        shutil.move(self.folder / "out" / "autograder", self.folder / "source")
        (self.folder / "results").mkdir()
        for language in ("c", "cpp", "python"):
            shutil.rmtree(self.folder / "submission", ignore_errors=True)
            shutil.copytree(self.folder / "out" / "handout" / language, self.folder / "submission")
            subprocess.run([self.folder / "source" / "run_autograder"], check=True, capture_output=True,
                           env={**self.environment, "AUTOGRADER": str(self.folder),
                                "PATH": f"{os.path.dirname(sys.executable)}:{os.defpath}"})
            tests = json.loads(self.read("results/results.json"))["tests"]
            self.assertEqual([test["output"].split()[0].rstrip(":") for test in tests], ["differs"] * 6, language)


if __name__ == "__main__":
    unittest.main()
