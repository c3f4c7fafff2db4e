#!/usr/bin/env python3
"""Times whole runs of the built program: tests/bench/workloads.py [build/carom]"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from math import pi
from pathlib import Path

CAROM = str(Path(sys.argv[1] if len(sys.argv) > 1 else "build/carom").resolve())
REPEATS = 5


def run(*arguments):
    """The summary, with the wall seconds and peak megabytes of the whole process."""
    start = time.perf_counter()
    with subprocess.Popen([CAROM, "run", *arguments], stdout=subprocess.PIPE) as process:
        summary = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    return summary | {"wall": time.perf_counter() - start, "megabytes": peak}


def median(figure, *arguments):
    return statistics.median(figure(run(*arguments)) for _ in range(REPEATS))


def gas(count, packing):
    side = (count * pi / 6 / packing) ** (1 / 3)
    Path("gas.json").write_text(json.dumps({
        "box": {"size": [side] * 3, "walls": "wrap"},
        "make": [{"type": "gas", "count": count, "radius": 0.5, "speed": 3 ** 0.5}]}))
    return "gas.json"


def saved_balls():
    run(gas(100_000, 0.05), "--time", "0.1", "--out", "saved.json")
    yield "Load 100,000 saved balls", f"{median(lambda r: r['wall'], 'saved.json', '--time', '0'):.2f} s"
    peak = median(lambda r: r["megabytes"], "saved.json", "--time", "1")
    yield "Peak memory to load and simulate them", f"{peak:.0f} MB"


def collision_rates():
    for count in (864, 10_976, 108_000):
        rate = median(lambda r: r["collisions"]["pair"] / r["solver_seconds"],
                      gas(count, 0.3), "--time", str(200_000 / count))
        yield f"Gas of {count:,} balls at packing 0.30", f"{round(rate, -4):,.0f} collisions/s"


def times_real_time(scene, seconds, *arguments):
    rate = median(lambda r: seconds / r["solver_seconds"], scene, "--time", str(seconds), *arguments)
    return f"{rate:.3g}× real time"


def stepped_scenes():
    yield "The built-in `top`, first 10 s", times_real_time("top", 10)
    Path("pile.json").write_text(json.dumps({
        "contact": {"restitution": 0.5, "friction": 0.3},
        "forces": [{"type": "gravity"}, {"type": "drag"}],
        "make": [{"type": "gas", "count": 400, "radius": 0.08}]}))
    yield "400 balls settling into a pile, first 5 s", times_real_time("pile.json", 5)
    run("pile.json", "--time", "30", "--out", "settled.json")
    yield "The same pile once settled, next 100 s", times_real_time("settled.json", 100)
    Path("bodies.json").write_text(json.dumps({
        "box": {"size": [4, 4, 4]}, "make": [{"type": "bodies", "count": 1000, "size": 0.15}]}))
    yield "1,000 elastic tumbling bodies", times_real_time("bodies.json", 2)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print("| Workload | Result |\n|---|---|")
        for workload in (saved_balls, collision_rates, stepped_scenes):
            for name, result in workload():
                print(f"| {name} | {result} |", flush=True)


if __name__ == "__main__":
    main()
