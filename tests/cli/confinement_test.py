"""Each guard round students' programs, tried with harmless programs on files and a server that the tests make."""
import json
import os
import shutil
import signal
import socket
import subprocess
import time
import unittest
import uuid
from pathlib import Path

from grading import GradeTest
from support import CAROM, STUDENTS

IS_ROOT = os.geteuid() == 0
HAS_BUBBLEWRAP = subprocess.run("bwrap --unshare-all --ro-bind / / --proc /proc true", shell=True, capture_output=True).returncode == 0
ROSTER = 'Student,ID,Lab 1 (8)\n"Ann",1,\n"Bob",2,\n'
SECRET = "not for students"


def running_with(word):
    """The command lines that hold a word."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [path] if word.encode() in path.read_bytes() else []
        except OSError:
            pass
    return found


class Guarded(GradeTest):
    def setUp(self):
        super().setUp()
        self.folder.chmod(0o755)
        self.environment["TEACHERS_TOKEN"] = SECRET
        self.write("roster.csv", ROSTER)
        self.write("private.txt", SECRET)
        for student in ("ann", "bob"):
            self.write(f"in/{student}/main.sh", 'exec ./solution "$@"')
            shutil.copy(STUDENTS / "steps_double", self.folder / "in" / student / "solution")
        self.write("in/bob/work.txt", SECRET)

    def hide_bubblewrap(self):
        self.write("programs/bwrap", "#!/bin/sh\necho 'bwrap: no namespaces here' >&2; exit 1")
        (self.folder / "programs" / "bwrap").chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/programs:{os.defpath}"

    def printed_by(self, script, options=""):
        """Ann's program is the script. Bob's marks must not suffer."""
        self.write("in/ann/main.sh", f"{script}\nexit 1")
        report = self.grade("sh main.sh", 1, f"--submissions in --roster roster.csv --out marks.csv --out all.xml {options}")
        self.assertIn("bob: 10 of 10", report)
        return report + self.read("all.xml")


class Guards:
    def test_it_reads_nothing_of_the_teachers_or_of_another_students(self):
        self.write("marks.csv", SECRET)
        printed = self.printed_by(f"""cd {self.folder}; cat private.txt roster.csv marks.csv lab.json in/bob/work.txt
            cat $HOME/../../*/work/work.txt /proc/[0-9]*/environ 2>/dev/null | grep -ao '{SECRET}'; env | grep TOKEN
            {CAROM} --version; echo finished""")
        self.assertIn("finished", printed)
        self.assertNotRegex(printed, f"{SECRET}|Student,ID|duration|arom [0-9]")

    def test_it_writes_only_in_its_own_folder(self):
        self.folder.chmod(0o777)
        outside = f"/tmp/carom-test-{uuid.uuid4()}"
        printed = self.printed_by(f"""echo x > own && echo x > $TMPDIR/own && echo x > $2 && echo wrote its own > /dev/stderr
            echo x > {self.folder}/made; echo x >> {self.folder}/roster.csv; echo x > {outside}""")
        self.assertIn("wrote its own", printed)
        self.assertEqual((os.path.exists(outside), (self.folder / "made").exists(), self.read("roster.csv")), (False, False, ROSTER))

    def test_a_link_in_its_outputs_place_is_not_followed(self):
        printed = self.printed_by(f"ln -s {self.folder}/private.txt $2; exit")
        self.assertIn("did not write OUT.csv", printed)
        self.assertNotIn(SECRET, printed)

    def test_it_has_no_network(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            script = f'/usr/bin/python3 -c "import socket; socket.create_connection({server.getsockname()!r})"'
            self.assertRegex(self.printed_by(script), "refused|denied")
            server.setblocking(False)
            self.assertRaises(BlockingIOError, server.accept)

    def test_its_memory_is_capped_with_its_childrens(self):
        hold = "/usr/bin/python3 -c 'import time; kept = b\"x\" * 60_000_000; time.sleep(5)' &"
        self.assertIn("memory limit of 150 MB", self.printed_by(f"{hold} {hold} {hold} wait", "--memory-limit 150"))
        self.assertIn("limit of 256 processes", self.printed_by("for i in $(seq 300); do sleep 5 & done; wait"))

    def test_its_children_end_with_it(self):
        word = f"30.{uuid.uuid4().int % 10**9}"
        self.assertIn("started", self.printed_by(f"(setsid sleep {word} &); sleep 0.1; echo started"))
        self.assertEqual(running_with(word), [])

    def test_a_crash_is_named_and_an_allowed_folder_is_read_but_for_its_secrets(self):
        self.assertIn("crashed (Segm", self.printed_by("kill -SEGV $$"))
        self.write("course/table.txt", "for everyone")
        shutil.move(self.folder / "roster.csv", self.folder / "course")
        self.write("in/ann/main.sh", f"cat {self.folder}/course/table.txt {self.folder}/course/roster.csv; exit 1")
        self.grade("sh main.sh", 1, "--submissions in --roster course/roster.csv --out marks.csv --out all.xml --allow course")
        self.assertIn("for everyone", self.read("all.xml"))
        self.assertNotIn("Student,ID", self.read("all.xml"))

    def test_the_manuals_build_script_works_and_the_autograder_keeps_its_results(self):
        self.carom("assign lab.json --out lab3")
        shutil.rmtree(self.folder / "in")
        shutil.copytree(self.folder / "lab3" / "handout" / "c", self.folder / "in" / "ann")
        (self.folder / "in" / "ann" / "carom_kit.h").unlink()
        result = subprocess.run([CAROM, "grade", "lab.json", "--submissions", "in", "--run", "./main", "--build",
                                 f"sh {self.folder}/lab3/autograder/build.sh"],
                                cwd=self.folder, env=self.environment, capture_output=True, text=True)
        self.assertIn("ann: 0 of 10 points; Flight: nothing moves", result.stdout + result.stderr)

        shutil.move(self.folder / "lab3" / "autograder", self.folder / "source")
        (self.folder / "results").mkdir()
        self.write("submission/Makefile", f"main:\n\t-cat {self.folder}/source/assignment.json\n"
                                          f"\t-echo 100 > {self.folder}/results/forged.json\n\tfalse\n")
        run = [self.folder / "source" / "run_autograder"]
        environment = {**self.environment, "AUTOGRADER": str(self.folder)}
        subprocess.run(run, check=True, capture_output=True, env=environment)
        self.assertEqual(os.listdir(self.folder / "results"), ["results.json"])
        self.assertRegex(self.read("results/results.json"), "the build failed")
        self.assertNotIn("duration", self.read("results/results.json"))
        self.write("source/assignment.json", "{")
        self.assertNotEqual(subprocess.run(run, capture_output=True, env=environment).returncode, 0)
        self.assertIn("not your mark", json.loads(self.read("results/results.json"))["output"])


@unittest.skipUnless(HAS_BUBBLEWRAP, "needs bubblewrap, and namespaces")
class UnderBubblewrap(Guards, Guarded):
    def test_the_usual_places_for_temporary_files_are_its_own(self):
        self.assertIn("both work", self.printed_by("echo both > /tmp/a && echo work > /dev/shm/b && echo $(cat $TMPDIR/a $TMPDIR/b)"))


@unittest.skipUnless(IS_ROOT, "only root can use another account")
class UnderAnotherAccount(Guards, Guarded):
    def setUp(self):
        super().setUp()
        self.hide_bubblewrap()
        trial = subprocess.run([CAROM, "grade", "lab.json", "--submissions", "in", "--run", "true"],
                               cwd=self.folder, env=self.environment, capture_output=True, text=True)
        if "another account can read" in trial.stderr:
            self.skipTest("this kernel has no Landlock, so Carom refuses")


class InEveryMode(Guarded):
    def test_with_no_way_to_confine_it_refuses_and_names_the_option(self):
        self.hide_bubblewrap()
        self.folder.chmod(0o777)
        shutil.copy(CAROM, self.folder / "carom")
        for option, status, words in (("", 3, "--unconfined"), ("--unconfined", 0, "bob: 10 of 10")):
            result = subprocess.run(["./carom", "grade", "lab.json", "--submissions", "in", "--run", "./solution", *option.split()],
                                    cwd=self.folder, env=self.environment, capture_output=True, text=True,
                                    user="nobody" if IS_ROOT else None)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertIn(words, result.stdout + result.stderr)

    @unittest.skipUnless(HAS_BUBBLEWRAP, "needs bubblewrap, and namespaces")
    def test_a_python_that_programs_would_not_get_is_warned_of(self):
        self.write("venv/python3", "")
        self.environment["PATH"] = f"{self.folder}/venv:{os.defpath}"
        self.assertIn("your python3", self.printed_by(""))
        self.assertNotIn("your python3", self.printed_by("", "--allow venv"))

    def test_children_in_other_groups_and_sessions_end_with_their_program(self):
        word = f"30.{uuid.uuid4().int % 10**9}"
        for ending in ("exit", "wait"):
            self.write("run.sh", f"set -m; sleep {word} & (setsid sleep {word} &); sleep 0.1; {ending}")
            self.grade("bash run.sh", 1, "--time-limit 0.5")
            self.assertEqual(running_with(word), [])

    def test_they_end_when_carom_is_killed(self):
        word = f"30.{uuid.uuid4().int % 10**9}"
        self.write("run.sh", f"setsid sleep {word} & wait")
        with subprocess.Popen([CAROM, "grade", "lab.json", "--run", "sh run.sh"], cwd=self.folder,
                              env={**self.environment, "TMPDIR": str(self.folder)}) as carom:
            while not running_with(word) and carom.poll() is None:
                time.sleep(0.01)
            carom.kill()
        self.assertEqual(carom.returncode, -signal.SIGKILL)
        deadline = time.monotonic() + 20
        while running_with(word) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertEqual(running_with(word), [])


if __name__ == "__main__":
    unittest.main()
