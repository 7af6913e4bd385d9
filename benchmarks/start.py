"""How long the commands take to answer, and the game to show its first frame of flight."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The real command, ended when a flight's first frame is shown, which is as the second one starts.
_TO_FIRST_FRAME = """
import os
from engine import cli
from engine.game import entry

def fly(*arguments, fly=entry.fly):
    from engine.game.shell.loop import Loop

    def run(loop, screen):
        loop.make_frame(screen, 0.0)
        loop.window.draw()
        loop.window.draw()
        os._exit(0)

    Loop.run = run
    fly(*arguments)

entry.fly = fly
cli.main()
"""
COMMANDS = {
    "--help": ("main.py", "--help"),
    "list": ("main.py", "list"),
    "run, for 0.1 s of flight": ("main.py", "run", "trainer", "cruise", "--seconds", "0.1"),
    "fly, to the first frame": ("-c", _TO_FIRST_FRAME, "fly"),
}


def seconds_for(arguments: tuple[str, ...], **variables: str) -> float:
    began_s = time.perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, check=True)
    return time.perf_counter() - began_s


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compile", action="store_true", help="also time a first start")
    with tempfile.TemporaryDirectory() as folder:
        if parser.parse_args().compile:
            fly = COMMANDS["fly, to the first frame"]
            first_s = seconds_for(fly, PROPWASH_HOME=folder, PROPWASH_CACHE=folder)
            print(f"{'The first start':<28}{first_s:6.2f} s")
        for name, arguments in COMMANDS.items():
            times_s = sorted(seconds_for(arguments, PROPWASH_HOME=folder) for _ in range(7))
            print(f"{name:<28}{times_s[3]:6.2f} s")


if __name__ == "__main__":
    main()
