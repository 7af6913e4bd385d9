"""How long the commands take to answer, and the game to show its first frame of flight."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MAIN = Path(__file__).parents[1] / "main.py"
COMMANDS = ("--help", "list", "run trainer cruise --seconds 0.1", "fly --seconds 0.01")


def seconds_for(command: str, **variables: str) -> float:
    began_s = time.perf_counter()
    arguments = [sys.executable, str(MAIN), *command.split()]
    subprocess.run(arguments, env=os.environ | variables, capture_output=True, check=True)
    return time.perf_counter() - began_s


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compile", action="store_true", help="also time a first start")
    with tempfile.TemporaryDirectory() as folder:
        if parser.parse_args().compile:
            first_s = seconds_for(COMMANDS[-1], PROPWASH_HOME=folder, PROPWASH_CACHE=folder)
            print(f"{'The first start':<36}{first_s:6.2f} s")
        for command in COMMANDS:
            times_s = sorted(seconds_for(command, PROPWASH_HOME=folder) for _ in range(5))
            print(f"{command:<36}{times_s[2]:6.2f} s, from launch to exit")


if __name__ == "__main__":
    main()
