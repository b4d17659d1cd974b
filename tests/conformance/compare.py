#!/usr/bin/env python3
"""Plays the real pages against known-differences.tsv, with and without shortcuts, and converts each to a scene file and back.

    compare.py ESCENA FOLDER [--only-judge | --only-convert]
    compare.py ESCENA_JS FOLDER --browser

FOLDER holds check.py, pages/, cases/ and cases-old/, each of whose cases replaces its namesake.
 A new difference fails, and so does a known one that has gone, or that is
no longer what pinned-differences.json says. BLESS=1 pins them anew.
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
PINS = Path(__file__).parent / "pinned-differences.json"
# Another driver draws a little differently, so a picture may have this share more or fewer wrong pixels, and the box
# round them may move by this many pixels.
PIXEL_SLACK, BOX_SLACK = 0.15, 6


class Fault(str):
    """check.py's words for the first fault of a case, with all that differs in `details`."""


def all_that_differs(check, case, case_folder, states, pictures):
    """Each wrong value as we give it, and for each recorded picture the count and the box of its wrong pixels."""
    values = {f"{moment} {name}": found.get(name, 0) for moment, found in zip(check.MOMENTS, states)
              for name, value in case["state"][moment].items() if not check.same(value, found.get(name, 0))}
    wrong_pixels = {}
    for moment in case["pictures"]:
        expected = check.Image.open(case_folder / f"{moment}.png")
        if expected.size != pictures[moment].size:
            wrong_pixels[moment] = [-1, 0, 0, *pictures[moment].size]
            continue
        share, wrong, _ = check.compare(expected, pictures[moment])
        if share > check.MOST_WRONG:
            rows, columns = wrong.nonzero()
            wrong_pixels[moment] = [int(n) for n in (len(rows), columns.min(), rows.min(), columns.max(), rows.max())]
    return {"values": values, "pictures": wrong_pixels}


def all_cases():
    """The folder of each case, by its name."""
    return {case.name: case for kind in ("cases", "cases-old") for case in sorted(folder.resolve().glob(f"{kind}/*"))}


def generation(case):
    return json.loads((case / "case.json").read_text(encoding="utf-8")).get("release", "2025")


def judged_cases(program):
    """Plays every case with check.py. Gives the faults of each: of running, of its values and of its pictures."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(folder))
    import check
    first_faults = check.judge

    def judge(case, case_folder, states, pictures, out=None):
        faults = [fault and Fault(fault) for fault in first_faults(case, case_folder, states, pictures, out)]
        for fault in filter(None, faults):
            fault.details = all_that_differs(check, case, case_folder, states, pictures)
        return faults

    check.judge = judge
    cases = list(all_cases().values())
    with ThreadPoolExecutor(2) as pool:
        return dict(zip((case.name for case in cases), pool.map(lambda case: check.play(program, case, None), cases)))


def is_as_pinned(details, pin):
    def is_near(found, pinned):
        return (abs(found[0] - pinned[0]) <= PIXEL_SLACK * abs(pinned[0])
                and all(abs(a - b) <= BOX_SLACK for a, b in zip(found[1:], pinned[1:])))

    return (details["values"] == pin["values"] and details["pictures"].keys() == pin["pictures"].keys()
            and all(is_near(found, pin["pictures"][moment]) for moment, found in details["pictures"].items()))


def differences(player, program):
    rows = (Path(__file__).parent / "known-differences.tsv").read_text(encoding="utf-8").splitlines()
    listed = [row.split("\t") for row in rows if row and not row.startswith("#")]
    known = {name for name, _, *only_in in listed if only_in in ([], [player])}
    judged = judged_cases(program)
    failed = {name: next(filter(None, faults)) for name, faults in judged.items() if any(faults)}
    releases = {name: str(generation(case)) for name, case in all_cases().items()}
    for release in sorted(set(releases.values())):
        own = [faults for name, faults in judged.items() if releases[name] == release]
        runs, values = (sum(not faults[kind] for faults in own) for kind in range(2))
        print(f"conformance, {player}, recorded in {release}: of {len(own)} pages, {runs} run, {values} have the right values, "
              f"and {sum(not any(faults) for faults in own)} the right pictures too")

    pins = json.loads(PINS.read_text(encoding="utf-8"))
    if "BLESS" in os.environ:
        pins |= {f"{name} {player}": why.details for name, why in failed.items() if name in known and isinstance(why, Fault)}
        pins = {key: pin for key, pin in pins.items() if key.split()[0] in {name for name, *_ in listed}}
        lines = (f"{json.dumps(key)}: {json.dumps(pin)}" for key, pin in sorted(pins.items()))
        PINS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    faults = [f"{name}: passes now, so take it off the list" for name in sorted(known - set(failed))]
    for name, why in failed.items():
        pin = pins.get(f"{name} {player}")
        if name not in known or not isinstance(why, Fault):
            faults.append(f"{name}: {why}")
        elif not pin or not is_as_pinned(why.details, pin):
            faults.append(f"{name}: differs in another way than is pinned: {json.dumps(why.details)}, and not {json.dumps(pin)}")
    return faults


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
    cases = [case / "case.json" for case in all_cases().values()]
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
