#!/usr/bin/env python3
"""Times the heaviest real pages under their recorded input, in two builds of escena, and names the values that differ.

    real_pages.py ESCENA OTHER FOLDER [CASE ...]

FOLDER holds cases/ and pages/. With no CASE, the heaviest are those that take OTHER longest.
"""
import json
import math
import statistics
import subprocess
import sys
import time
from pathlib import Path

HEAVIEST, REPEATS, ROUNDS = 12, 30, 3
# Repeated clicks on a spinner can make a page grow until it is stopped. Such a case is left out.
MOST_SECONDS = 20
ours, other, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])


def play(program: str, case: str, repeats: int) -> tuple[float, dict]:
    """The seconds that a case takes when its steps are played this many times, and the values that it ends with."""
    about = json.loads((folder / "cases" / case / "case.json").read_text(encoding="utf-8"))
    command = [program, "run", folder / about["page"], "--seed", "0", "--script", "-"]
    script = "\n".join(about["steps"] * repeats + ["dump", ""])
    started = time.perf_counter()
    try:
        done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", check=True, timeout=MOST_SECONDS)
    except subprocess.SubprocessError:
        return math.nan, {}
    return time.perf_counter() - started, json.loads(done.stdout)


def measure(case: str) -> tuple[float, float, list[str]]:
    """Our seconds, the other's, and the names whose values differ. The builds take turns."""
    rounds = []
    while len(rounds) < ROUNDS and not any(math.isnan(own[0] + its[0]) for own, its in rounds):
        rounds.append((play(ours, case, REPEATS), play(other, case, REPEATS)))
    (_, our_values), (_, other_values) = rounds[0]
    differing = [name for name, value in other_values.items() if our_values.get(name) != value]
    return statistics.median(own[0] for own, _ in rounds), statistics.median(its[0] for _, its in rounds), differing


cases = sys.argv[4:]
if not cases:
    every_case = [path.parent.name for path in folder.glob("cases/*/case.json")]
    cases = sorted(sorted(every_case, key=lambda case: play(other, case, 3)[0])[-HEAVIEST:])
print("| Page | Seconds | The other build | Ratio | Values that differ |\n|---|--:|--:|--:|---|")
ratios = []
for case in cases:
    our_time, other_time, differing = measure(case)
    ratio = other_time / our_time
    if not math.isnan(ratio):
        ratios.append(ratio)
    print(f"| {case} | {our_time:.3f} | {other_time:.3f} | {ratio:.1f} | {' '.join(differing[:5])} |", flush=True)
print(f"Speed against the other build: {statistics.geometric_mean(ratios):.2f} times by geometric mean, {min(ratios):.2f} at worst")
