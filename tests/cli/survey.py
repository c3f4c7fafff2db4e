"""Grades right and wrong programs on many seeds, and counts how the grader did:

    CAROM=build/carom tests/cli/survey.py right|wrong FIRST_SEED LAST_SEED [WORD]

WORD picks the programs whose assignment and command hold it. grade_test.py tries a few seeds.
"""
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import CAROM, SOURCE, STUDENTS

PYTHON = "solution.py"
RIGHT = {
    "viewer": ["events_float", "events_double steps=20", "steps_float step=0.001", "steps_double step=0.01",
               "steps_double step=0.00005 overlap", PYTHON],
    "collisions": ["events_float", "events_double", "steps_float", "steps_double step=0.02", PYTHON],
    "forces": ["events_float", "events_double", "steps_float", "steps_double", "steps_double taylor step=0.002",
               "steps_float step=0.0001", PYTHON],
    "springs": ["events_float", "steps_float", "steps_double", "steps_double step=0.0001", PYTHON],
    "mobile": [PYTHON],
    "orbits": ["general_double", "general_float verlet"],
    "tumbling": ["general_double", "general_float unnormalised"],
    "cloth": ["general_double semi-implicit", "general_float verlet"]}
FINE = "steps_double step=0.001"
# Each with what the report should say, or "" where it is only to be caught.
WRONG = {
    "viewer": {
        "events_float mistake=missed": "a missed collision$", "events_float mistake=rule": "the other collision rule: impulse",
        "events_float mistake=factor2 steps=4": "missing factor 2|a missed collision$",
        "events_float mistake=snap steps=2": "snapped to the wall",
        f"{FINE} by-centre": "walls are met by the centre", f"{FINE} restitution=0.95": "restitution is 0.95",
        f"{FINE} added-gravity=0.02": "gravity of 0.02 m/s² is added", f"{FINE} jump=0.02": "the clock jumps by 0.02 s",
        f"{FINE} pace=1.02": "runs 2% too fast", f"{FINE} swap": "velocities are swapped", f"{FINE} reach=0.9": "collide is 10% too short",
        f"{FINE} open-front": "missed collision with a wall", "steps_float step=0.01 overlap": "only once the balls overlap",
        "steps_float step=0.01 late-start": "written after a step of 0.01 s"},
    "collisions": {
        "steps_float semi-implicit": "semi-implicit Euler", "steps_float explicit": "^explicit Euler",
        "steps_float by-centre": "met by the centre",
        "steps_float by-sphere": "bounding sphere", "steps_float snap": "snapped to the wall", "steps_float stay": "inside the wall",
        "steps_float acceleration=0": "acceleration is missing", "steps_float acceleration=1.05": "acceleration is 5% too strong",
        "steps_float reflect-acceleration": "acceleration is reflected", "steps_float restitution=0.95": "restitution is 0.95",
        "steps_float jump=0.02": "the clock jumps by 0.02 s"},
    "forces": {
        "steps_double gravity=1.05": "gravity is 5% too strong", "steps_double gravity=0": "gravity is missing",
        "steps_double gravity-by-mass": "gravity is .*divided by the mass", "steps_float drag=0": "drag is missing",
        "steps_float drag=2": "drag is 2 times too strong", "steps_float well=-1": "the well's sign is reversed",
        "steps_float well=0": "the well is missing", "steps_float well=0.9": "the well is 10% too weak",
        "steps_float softening=0": "softening is left out", "steps_float equal-masses": "masses are treated as equal",
        "steps_float restitution=0.95": "restitution is 0.95", "steps_float by-centre": "walls are met by the centre",
        "steps_float other-rule": "the other collision rule: mirror", "steps_double explicit": "^explicit Euler",
        "steps_double semi-implicit": "semi-implicit Euler", "events_float mistake=euler steps=2": "^explicit Euler",
        "events_float mistake=missed": "a missed collision$", "steps_double step=0.005 overlap": "only once the balls overlap",
        "steps_double jump=0.02": "the clock jumps by 0.02 s", "steps_double long-normal": "not made a unit vector"},
    "springs": {
        "steps_float gravity=1.05": "gravity is 5% too strong", "steps_float drag=0": "drag is missing",
        "steps_float whole-push": "not halved", "steps_float friction=0": "friction is missing",
        "steps_float friction=2": "friction is 2 times too strong", "steps_float jitter": "friction that reverses",
        "steps_float stiffness=0.5": "a link is 50% too soft", "steps_float no-return-factor": "return factor is left out",
        "steps_float rope": "only pulls", "steps_float each-axis": "along x and along z apart",
        "steps_double explicit": "explicit Euler",
        f"{PYTHON} mistake=snap-early": "only stressed", f"{PYTHON} mistake=inward": "point inward"},
    "mobile": {
        f"{PYTHON} mistake=radians": "used as radians", f"{PYTHON} mistake=clockwise": "turn the wrong way",
        f"{PYTHON} mistake=order": "wrong order", f"{PYTHON} mistake=leaning": "leans the wrong way",
        f"{PYTHON} mistake=steep": "not divided by the 10", f"{PYTHON} mistake=one-sided": "",
        f"{PYTHON} mistake=upside-down": "upside down", f"{PYTHON} mistake=fov": ""},
    "orbits": {
        "general_double power=2": "falls as 1/r,", "general_float own-mass": "own mass", "general_double verlet each-axis": "each axis",
        "general_double stubborn verlet": "the integrator is velocity Verlet", "general_float stubborn euler": "the integrator is explicit Euler"},
    "tumbling": {
        "general_float gyroscopic=0": "gyroscopic term ω × Iω is missing", "general_double body-inertia": "left in the body's frame",
        "general_double wrong-side": "wrong side", "general_float turning=2": "½ is missing", "general_double degrees": "radians",
        "general_double euler unnormalised": "explicit Euler|not normalised", "general_double damping=-1": "damping has its sign reversed"},
    "cloth": {
        "general_double euler": "explicit Euler", "general_double semi-implicit stiffness=1.05": "a link is 5% too stiff",
        "general_float semi-implicit rope": "only pulls", "general_double semi-implicit gravity=0.98": "gravity is 2% too weak"}}
WRONG["viewer"].update({f"{PYTHON} mistake=no-cone": "", f"{PYTHON} mistake=no-ambient": "", f"{PYTHON} mistake=gamma": "gamma is applied"})


def command_of(program):
    if program.startswith(PYTHON):
        return f"'{sys.executable}' -B '{SOURCE}/tests/cli/students/{PYTHON}'{program[len(PYTHON):]}"
    name, _, options = program.partition(" ")
    return f"'{STUDENTS}/{name}' {options}"


def lost_parts(assignment, program, seed):
    """What is said of each part that is lost. Only the Python program tries the extra ones."""
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder) / "results.json"
        status = subprocess.run([CAROM, "grade", assignment, "--run", command_of(program), "--seed", str(seed), "--time-limit", "100",
                                 "--out", results], env={**os.environ, "PYTHONPATH": str(SOURCE / "kit")}, capture_output=True)
        assert status.returncode in (0, 1), status.stderr
        return [f"{test['name']}: {test['output']}" for test in json.loads(results.read_text())["tests"]
                if test["status"] != "passed" and (test["max_score"] or program.startswith(PYTHON))]


def with_decimals(program, seed):
    return f"{program} decimals={3 + seed % 7}"


def naming(lost, words):
    """Whether a wrong program was missed, caught, named, or misnamed in any part."""
    names = [name for text in lost for name in re.findall(r"^  mistake +(.*)", text, re.M) if not name.startswith("none of")]
    if not any(": differs" in text for text in lost):
        return "missed"
    if any(not words or not re.search(words, name) for name in names):
        return "misnamed"
    return "named" if names else "caught"


def try_one(kind, assignment, program, seed):
    lost = lost_parts(assignment, with_decimals(program, seed), seed)
    outcome = naming(lost, WRONG[assignment][program]) if kind == "wrong" else "failed" if lost else "passed"
    if outcome not in ("passed", "named") and (outcome != "caught" or WRONG[assignment][program]):
        said = [line.strip().split(": differs")[0] for text in lost for line in text.splitlines()
                if not re.match("  (expected|found|rules|hint|before)", line)]
        print(f"{outcome}: {assignment} {with_decimals(program, seed)}, seed {seed}:", " | ".join(said), flush=True)
    return outcome


def main(kind, first, last, word=""):
    jobs = [(kind, assignment, program, seed) for seed in range(int(first), int(last) + 1)
            for assignment, programs in (RIGHT if kind == "right" else WRONG).items()
            for program in programs if word in f"{assignment} {program}"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda job: try_one(*job), jobs))
    print({outcome: outcomes.count(outcome) for outcome in sorted(set(outcomes))})


if __name__ == "__main__":
    main(*sys.argv[1:])
