"""The real program, with virtual joysticks in its process that standard input works.

Each line is a JSON list: a command and its arguments. The answer is where the menu stands.
"""

import json
import sys
from threading import Thread

from engine.cli import main
from systems.render.menu.state import Menu
from tests.systems.input.virtual import Virtual, sdl

seen = {"title": "", "focus": "", "text": "", "frames": 0, "commands": 0}
real_update = Menu.update


def watched_update(menu, heard, elapsed_s):
    real_update(menu, heard, elapsed_s)
    labels = [row.label for row in menu.rows]
    seen.update(
        title=menu.page.title if menu.page else "",
        focus=labels[menu.focus] if labels else "",
        text=" | ".join(labels),
        frames=seen["frames"] + 1,
        commands=seen["commands"] + len(heard.commands),
    )


def serve(answers):
    sticks = {}
    for line in sys.stdin:
        match json.loads(line):
            case ["new", description]:
                sticks[description["name"]] = Virtual(**description)
            case [name, method, *arguments]:
                getattr(sticks[name], method)(*arguments)
        print(json.dumps(seen), file=answers, flush=True)


if __name__ == "__main__":
    sdl()
    Menu.update = watched_update
    Thread(target=serve, args=[sys.stdout], daemon=True).start()
    main()
