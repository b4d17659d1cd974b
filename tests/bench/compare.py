#!/usr/bin/env python3
"""Times the pages in this folder in escena and in the peers that are installed, and checks that every `sum` agrees.

    compare.py ESCENA [PAGE ...]

The browser player is timed if ESCENA_JS names it, and DescartesJS if DESCARTES_JS names its script (see docs/performance.md).
"""
import json
import math
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMPUTING, DRAWING = ["mandelbrot", "recursion", "bodies", "life", "texts", "whole"], ["particles", "curves", "surface"]
TICKS, ROUNDS = "21", 3


def commands(page):
    html = HERE / f"{page}.html"
    yield "escena", [sys.argv[1], "bench", html, "--ticks", TICKS], "update_ms" if page in COMPUTING else "frame_ms"
    if player := os.environ.get("ESCENA_JS"):
        yield "escena.js", ["node", HERE / "browser.mjs", player, html, TICKS], "frame_ms"
    if os.environ.get("DESCARTES_JS"):
        yield "DescartesJS", ["node", HERE.parent / "reference" / "bench.mjs", html, TICKS], "frame_ms"
    for name, program in ("Lua 5.4", "lua5.4"), ("LuaJIT", "luajit"):
        if page in COMPUTING and shutil.which(program):
            yield name, [program, HERE / "twins.lua", page, TICKS], "update_ms"


def measure(page):
    """The players take turns, so that a busy moment does not fall on one of them alone."""
    times, sums = {}, {}
    for _ in range(ROUNDS):
        for name, command, figure in commands(page):
            said = subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True).stdout
            figures = json.loads(said) if said.startswith("{") else dict(zip(["sum", figure], map(float, said.split())))
            times.setdefault(name, []).append(figures[figure])
            sums[name] = figures["sum"]
    if not all(math.isclose(value, sums["escena"], rel_tol=1e-9) for value in sums.values()):
        sys.exit(f"{page}: the sums differ: {sums}")
    return {name: statistics.median(own) for name, own in times.items()}


PLAYERS = ["escena", "escena.js", "DescartesJS", "Lua 5.4", "LuaJIT"]
COMPARISONS = [
    ("escena", "Lua 5.4", "computing"),
    ("escena", "LuaJIT", "computing"),
    ("escena", "DescartesJS", "drawing"),
    ("escena.js", "DescartesJS", "computing"),
    ("escena.js", "DescartesJS", "drawing"),
]
rows = {page: measure(page) for page in sys.argv[2:] or COMPUTING + DRAWING}
print(f"| Page | {' | '.join(PLAYERS)} |\n|---|{'--:|' * len(PLAYERS)}")
for page, times in rows.items():
    print(f"| {page} | " + " | ".join(f"{times[name]:.3g}" if name in times else "" for name in PLAYERS) + " |")
for ours, peer, work in COMPARISONS:
    pages = COMPUTING if work == "computing" else DRAWING
    ratios = [times[peer] / times[ours] for page, times in rows.items() if page in pages and {ours, peer} <= times.keys()]
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"Speed of {ours} against {peer}, {work}: {mean:.2f} times by geometric mean, {min(ratios):.2f} at worst")
