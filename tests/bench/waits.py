#!/usr/bin/env python3
"""Times what a teacher waits for, on a lesson and on one that is ten times as large.

    waits.py ESCENA

The browser players must be beside the program. It needs Xvfb and Pillow.
"""
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import screen
from PIL import Image

ESCENA = str(Path(sys.argv[1]).resolve())
ROUNDS = 3
TYPES = ["quiz", "match", "flashcards", "crossword", "wordsearch"]
COMMANDS = {
    "`check`": ["check"],
    "`pack`, a folder": ["pack", "-o", "out"],
    "`pack`, a zip": ["pack", "-o", "out.zip"],
    "`pack --web`": ["pack", "--web", "-o", "out.html"],
    "`pack --scorm`": ["pack", "--scorm", "-o", "scorm.zip"],
    "`print`": ["print", "-o", "out.pdf"],
}
HEADING = (0, 0, 500, 200)


def write_lesson(folder, times):
    """Five activities on a list of 30 words, and pairs with six photos of three megapixels; or so many times all that."""
    chance = random.Random(1)
    word = lambda: "".join(chance.choices("aaeeiioulmnrstbcd", k=chance.randint(4, 9)))
    lines = []
    for unit in range(times):
        (folder / f"photos{unit}").mkdir(parents=True)
        (folder / f"words{unit}.csv").write_text("clue,word\n" + "".join(f"{word()} {word()} {word()},{word()}\n" for _ in range(30)))
        for number in range(6):
            channels = [Image.effect_noise((250, 188), 40 + number).resize((2000, 1500), Image.BICUBIC) for _ in range(3)]
            Image.merge("RGB", channels).save(folder / f"photos{unit}/{word()}.jpg", quality=85)
        lines += [f"Activity type={kind} file=words{unit}.csv" for kind in TYPES] + [f"Activity type=pairs file=photos{unit}"]
    (folder / "lesson.scene").write_text("\n".join(lines) + "\n")
    return folder / "lesson.scene"


def command_time(scene, words):
    with tempfile.TemporaryDirectory() as output:
        started = time.perf_counter()
        subprocess.run([ESCENA, words[0], scene, *words[1:]], cwd=output, check=True, capture_output=True)
        return 1000 * (time.perf_counter() - started)


def open_window(*words):
    """Gives the milliseconds to its first picture, and the program."""
    time.sleep(0.3)
    return screen.until(lambda: subprocess.Popen([ESCENA, *words], stderr=subprocess.DEVNULL), HEADING)


def close(program):
    program.kill()
    program.wait()


def window_times(scene):
    """The lesson is among the recent scenes by the time that the gallery opens."""
    text = scene.read_text()
    opening, program = open_window(scene)
    time.sleep(1.5)
    saving, _ = screen.until(lambda: scene.write_text(text.replace("type=quiz", "type=quiz title=Saved", 1)), HEADING)
    close(program)
    scene.write_text(text)
    gallery, program = open_window()
    close(program)
    return {"Opening the gallery": gallery, "Opening the lesson": opening, "A save": saving}


def measure(scene):
    rounds = [window_times(scene) | {name: command_time(scene, words) for name, words in COMMANDS.items()} for _ in range(ROUNDS)]
    return {name: statistics.median(times[name] for times in rounds) for name in rounds[0]}


with tempfile.TemporaryDirectory() as scratch:
    os.environ |= {"HOME": scratch, "XDG_DATA_HOME": scratch, "XDG_CONFIG_HOME": scratch}
    server = screen.start("1000x700")
    try:
        small, large = (measure(write_lesson(Path(scratch) / str(times), times)) for times in (1, 10))
    finally:
        server.kill()
print("| Milliseconds for | A lesson | Ten times as much |\n|---|--:|--:|")
for name in small:
    print(f"| {name} | {small[name]:,.0f} | {large[name]:,.0f} |")
