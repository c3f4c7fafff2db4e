"""Prints the page of known answers, from GoogleTest's JSON report of their tests: known_answers.py REPORT"""
import json
import sys
from pathlib import Path
from typing import NamedTuple

HEAD = """# Known answers

This page compares Carom with the textbook's answers to about half of the [lessons](experiments.md), and to classic problems of rolling and sliding.
A lesson is run at several settings of its sliders, and a classic problem at two time steps. Each row shows the
run in which Carom is furthest off. Soft bodies have a row for each of three meshes, to show how they converge.
`docs/regenerate.sh` writes this page from the tests named `Lessons` and `Textbook`.

Where the answer is an idealisation or an average, as for a gas, most of the difference is not the solver's.
[Physics](physics.md) says how the solvers work and where they approximate.

| Scene and quantity | Known answer | Its value | Carom's | Difference |
|---|---|---|---|---|"""


class Answer(NamedTuple):
    formula: str
    expected: float
    found: float

    def error(self) -> float:
        return abs(self.found - self.expected)


def main(report: str) -> None:
    answers: dict[str, list[Answer]] = {}
    for suite in json.loads(Path(report).read_text(encoding="utf-8"))["testsuites"]:
        for test in suite["testsuite"]:
            # GoogleTest escapes each byte of UTF-8 as if it were a character.
            records = [text.encode("latin-1").decode() for key, text in test.items() if key.startswith("answer")]
            for what, formula, expected, found in (record.split("|") for record in records):
                answers.setdefault(what, []).append(Answer(formula, float(expected), float(found)))
    print(HEAD)
    for what, cases in answers.items():
        worst = max(cases, key=Answer.error)
        print(f"| {what} | {worst.formula} | {worst.expected:.7g} | {worst.found:.7g} | {worst.error():.0e} |".replace("0e+00", "0"))


if __name__ == "__main__":
    main(sys.argv[1])
