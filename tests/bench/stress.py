#!/usr/bin/env python3
"""Measures what the benchmark pages do not: the bundled scenes, growth, limits, memory, and the window's delays.

    stress.py ESCENA [scenes | growth | limits | memory | window ...]

It needs Linux and GNU time; the last part also needs Xvfb, xdotool and Pillow.
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ESCENA, SCENES = str(Path(sys.argv[1]).resolve()), Path(__file__).resolve().parents[2] / "scenes"
FULL_MAP = "do size = 100; tile = zeros(size^2); for (k = 0 .. size^2-1) { tile[k] = 1 + k%10 }; fit_view()\n"


def run(scene, script=""):
    """Seconds, peak megabytes, and what it said."""
    Path("steps").write_text(script)
    started = time.perf_counter()
    # A child of Python would start with Python's own peak, so GNU time measures it.
    command = ["/usr/bin/time", "--quiet", "-f", "%M", "-o", "peak", ESCENA, "run", scene, "--script", "steps"]
    said = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True).stderr
    return time.perf_counter() - started, int(Path("peak").read_text()) / 1024, said


def write(text):
    Path("a.scene").write_text(text)
    return "a.scene"


def scenes():
    scripts = {"memory": "click (50,50)\nclick (150,50)", "cube": "do for (k = 1 .. 30) { play('R U') }", "tiles": FULL_MAP + "press (500,300)\nmove (540,310)"}
    for name, script in scripts.items():
        Path("steps").write_text(script)
        figures = json.loads(subprocess.check_output([ESCENA, "bench", name, "--ticks", "60", "--script", "steps"]))
        print(f"{name}: update and paint {figures['update_ms'] + figures['paint_ms']:.2f} ms, whole frame {figures['frame_ms']:.1f} ms")
    growing = run("tiles", FULL_MAP + "do grow()\ndo shrink()\n" * 20)[0] - run("tiles", FULL_MAP)[0]
    print(f"tiles: grow() or shrink() at size 100, with its pass, {1000 * growing / 40:.1f} ms")


def growth():
    kinds = {
        "graphics": (2000, lambda n: "".join(f"G_{k} type=point expression=({k}/{n},sin(t+{k}))\n" for k in range(n))),
        "constants": (2000, lambda n: "".join(f"A_{k} a{k} := {f'a{k - 1}' if k else 0} + 1\n" for k in range(n))),
        "controls": (500, lambda n: "".join(f"C_{k} id=c{k} type=spinner expression=({k % 900},{k % 500})\n" for k in range(n))),
        "family copies": (50_000, lambda n: f"G_1 type=point family=k k.count={n} expression=(k/{n},sin(t+k))\n"),
        "vector cells": (500_000, lambda n: f"A_1 v := zeros({n})\nA_2 always {{ for (k = 0 .. v.long-1) {{ v[k] = k + t }} }}\n"),
    }
    for name, (count, text) in kinds.items():
        small, large = (run(write(text(n) + "Animation pause=16 do=t=t+1 while=1\n"), "wait 160\nreload a.scene") for n in (count, 10 * count))
        print(f"{10 * count} {name} against {count}: {large[0] / small[0]:.1f} times the time ({large[0]:.2f} s), {large[1] / small[1]:.1f} times the memory {large[2][:200]}")


def limits():
    endless = ["n = n + 1", "n = sin(n) + tan(n)^0.3", "s = 'a' + n; n = n + 1", "v = append(v, 1)", "n = _Eval_('1+' + rnd)", "s = toFixed(rnd, 9)", "v = shuffle(1000)",
               "s = lines('no' + rnd)", "v = images('.')", "n = _strWidth_('a' + rnd, 'Serif', 'PLAIN', 9)", "M[0,0] = 1; N = M*M", "n = big = big", "save('a')"]
    cases = {body: f"A_0 big := zeros(10^6)\nA_1 v := vector()\nA_2 id=M matrix=yes rows=60 columns=60\nA_3 start {{ while (1) {{ {body} }} }}" for body in endless}
    cases["a doubling string"] = "A_1 start { s = 'ab'; while (1) { s = s + s } }"
    cases["loops of a page"] = "A_1 id=f() algorithm=yes do=n=n+1 while=1\nA_2 id=g() algorithm=yes do=f() while=1\nA_3 id=h algorithm=yes do=g() while=1"
    cases["a family of texts"] = "G_1 type=text family=k k.count=10^6 expression=(0,0) text=[k]"
    cases["a family of equations"] = "G_1 type=equation family=k k.count=10^6 expression=x^2+y^2=k/10^5"
    cases["a family of pictures"] = "G_1 type=image family=k k.count=10^6 expression=(0,0) file=\"k + '.png'\""
    cases["a family of spheres"] = "E_1 type=R3 render=painter split=yes\nS_1 type=sphere family=k k.count=10^3\nS_2 type=sphere family=k k.count=10^3 inipos=(1,0,0)"
    for name, text in cases.items():
        seconds, megabytes, said = run(write(text))
        print(f"{seconds:5.2f} s {megabytes:5.0f} MB  {name}: {next((line for line in said.splitlines() if ': error' in line), 'NO ERROR')}")


def memory():
    shutil.copytree(SCENES / "memory", "memory")
    text = Path("memory/memory.scene").read_text()
    Path("fruit").write_text(text.replace("'mammals'", "'fruit'"))
    for frames in 10_000, 100_000:
        script = f"do seconds = 1000; play('R U F D')\nwait {16 * frames}"
        print(f"{frames} frames of the cube: {run('cube', script)[1]:.0f} MB")
    for reloads in 100, 1000:
        script = "reload fruit\nreload memory/memory.scene\n" * (reloads // 2)
        print(f"{reloads} reloads of pairs: {run('memory/memory.scene', script)[1]:.0f} MB")


def window():
    from PIL import Image
    from screen import start, until

    server = start("500x500")
    scene = Path(shutil.copytree(SCENES / "memory", "game")) / "memory.scene"
    text = scene.read_text()

    def status(name):
        return next(int(line.split()[1]) for line in Path(f"/proc/{program.pid}/status").read_text().splitlines() if line.startswith(name)) / 1024

    def busy():
        return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{program.pid}/task").glob("*/schedstat")) / 1e9

    launches, program = [], None
    for _ in range(5):
        if program:
            program.kill(), program.wait(), time.sleep(0.3)
        delay, program = until(lambda: subprocess.Popen([ESCENA, scene]), (20, 20, 80, 80))
        launches.append(delay)
    print(f"launch to the first picture: {statistics.median(launches):.0f} ms")
    subprocess.run("xdotool mousemove 50 50 click 1 sleep 0.5".split())
    saves = [(until(lambda: scene.write_text(text.replace("'mammals'", f"'{name}'")), (20, 20, 80, 80))[0], time.sleep(0.4))[0] for name in ["fruit", "mammals"] * 4]
    print(f"a new folder, from the save to the picture: {statistics.median(saves):.0f} ms")
    time.sleep(2.5)
    before = busy()
    time.sleep(10)
    print(f"a still scene: {10 * (busy() - before):.2f}% of a core, {status('VmRSS'):.0f} MB")
    (scene.parent / "photos").mkdir()
    photo = Image.merge("RGB", [Image.effect_noise((4000, 3000), 12)] * 3)
    for number in range(12):
        photo.save(scene.parent / f"photos/{number}.jpg", quality=85)
    delay = until(lambda: scene.write_text(text.replace("'mammals'", "'photos'")), (20, 20, 80, 80))[0]
    clicking = until(lambda: subprocess.run("xdotool mousemove 250 250 click 1".split()), (205, 220, 295, 280))[0]
    time.sleep(6)
    print(f"twelve photos of {(scene.parent / 'photos/0.jpg').stat().st_size / 1e6:.1f} MB: {delay:.0f} ms to reload, {clicking:.0f} ms to answer a click meanwhile, then {status('VmRSS'):.0f} MB (peak {status('VmHWM'):.0f})")
    program.kill(), server.kill()


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    for part in sys.argv[2:] or ["scenes", "growth", "limits", "memory", "window"]:
        globals()[part]()
