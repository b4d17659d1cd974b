"""A screen with no monitor, on which the delays of the window are measured."""
import os
import subprocess
import time

from PIL import ImageGrab


def start(size):
    """Starts Xvfb, and makes it the display of the programs that follow."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
    return server


def until(changes, place):
    """Calls `changes`. Gives the milliseconds until a part of the screen differs from how it is now, and what the call gave."""
    look = lambda: ImageGrab.grab(place, xdisplay=os.environ["DISPLAY"]).tobytes()
    before, started = look(), time.perf_counter()
    result = changes()
    while look() == before:
        if time.perf_counter() > started + 60:
            raise TimeoutError("the screen has not changed")
        time.sleep(0.002)
    return 1000 * (time.perf_counter() - started), result
