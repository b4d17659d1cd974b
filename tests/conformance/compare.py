#!/usr/bin/env python3
"""Plays the real pages against known-differences.tsv, with and without shortcuts, and converts each to a scene file and back.

    compare.py ESCENA FOLDER [--only-judge | --only-convert]
    compare.py ESCENA_JS FOLDER --browser

FOLDER holds check.py, cases/ and pages/. A new difference fails, and so does a known one that has gone.
With --browser the pages play in Chromium, driven by web/run.mjs from beside FOLDER, and none is converted.
"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

escena, folder = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2])


def differences(player, program):
    rows = (Path(__file__).parent / "known-differences.tsv").read_text(encoding="utf-8").splitlines()
    listed = [row.split("\t") for row in rows if row and not row.startswith("#")]
    known = {name for name, _, *only_in in listed if only_in in ([], [player])}
    checked = subprocess.run([sys.executable, folder / "check.py", program], stdout=subprocess.PIPE, text=True, check=True)
    *lines, totals = checked.stdout.splitlines()
    failed = dict(line.split(": ", 1) for line in lines)
    print(f"conformance, {player}:", totals)
    faults = [f"{name}: {why}" for name, why in failed.items() if name not in known or why.startswith("exit")]
    return faults + [f"{name}: passes now, so take it off the list" for name in sorted(known - set(failed))]


def play(page, steps, **switches):
    """The scene's values and its picture after the steps. A scene file publishes a few variables more."""
    shot = page.with_name(page.name + ".png")
    # The last picture is drawn over one from part of the way.
    script = "\n".join([*steps[:-4], f"shot {shot}", *steps[-4:], f"shot {shot}", "dump", ""])
    command = [escena, "run", page, "--seed", "0", "--script", "-"]
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", env=os.environ | switches)
    if done.returncode:
        return done.stderr[-300:]
    values = json.loads(done.stdout)
    return {name: value for name, value in values.items() if not name.startswith(("scene.", "pointer."))}, shot.read_bytes()


def round_trip(case, copy):
    about = json.loads(case.read_text(encoding="utf-8"))
    page = copy / about["page"]
    scene, again = (page.with_name(case.parent.name + ending) for ending in (".scene", ".again.html"))
    original = play(page, about["steps"])
    if play(page, about["steps"], ESCENA_NO_SHORTCUTS="1") != original:
        return f"{case.parent.name}: plays differently without shortcuts"
    for source, target in (page, scene), (scene, again):
        done = subprocess.run([escena, "convert", source, "-o", target], capture_output=True, encoding="utf-8")
        if done.returncode or play(target, about["steps"]) != original:
            return f"{case.parent.name}: {target.name} does not play as the page does {done.stderr[-300:] * bool(done.returncode)}"


def conversions():
    cases = sorted(folder.glob("cases/*/case.json"))
    with tempfile.TemporaryDirectory() as copy, ThreadPoolExecutor(2) as pool:
        shutil.copytree(folder / "pages", Path(copy) / "pages", copy_function=shutil.copyfile)
        for inner in Path(copy).glob("**/"):
            inner.chmod(0o755)
        faults = list(filter(None, pool.map(lambda case: round_trip(case, Path(copy)), cases)))
    print(f"conversion: {len(cases) - len(faults)} of {len(cases)} pages play the same without shortcuts, as a scene file, and as a page again")
    return faults


if "--browser" in sys.argv:
    os.environ["ESCENA_JS"] = escena
    faults = differences("browser", folder.resolve().parent / "web" / "run.mjs")
else:
    faults = [] if "--only-convert" in sys.argv else differences("desktop", escena)
    faults += [] if "--only-judge" in sys.argv else conversions()
sys.exit("\n".join(faults) or None)
