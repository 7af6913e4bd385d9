"""The menu of a match that is under way."""

import pyperclip

from engine.game.match.components import LaunchOrder
from engine.game.match.plan import NO_CLIPBOARD
from engine.game.shell.screen import Requests
from engine.net.host.process import HostProcess
from systems.render.menu.rows import Button, Heading, Page, Row, Text
from systems.render.menu.state import Menu


def match_page(
    menu: Menu, host: HostProcess | None, order: LaunchOrder, requests: Requests
) -> Page:
    copied = ""

    def launch() -> None:
        order.is_given = True
        menu.close()

    def leave() -> None:
        requests.wants_switch = True

    def copy() -> None:
        nonlocal copied
        try:
            pyperclip.copy(str(host and host.code))
            copied = "Copied"
        except pyperclip.PyperclipException:
            copied = "No clipboard"

    def rows() -> list[Row]:
        found: list[Row] = [
            Button("Resume", menu.close, help="The match goes on behind this menu."),
            Button("New aircraft", launch, help="Begin again at the start."),
            Button("End the match" if host else "Leave", leave, help="Its recording is kept."),
        ]
        if host and host.code:
            place, key = str(host.code).split("/")
            help = NO_CLIPBOARD if copied == "No clipboard" else "Whoever has the code can join."
            found += [
                Heading("Join code"),
                Text(f"{place}/"),
                Text(key),
                Button("Copy the code", copy, copied, help=help),
                *(Text(news) for news in list(host.news)[-2:]),
            ]
        return found

    return Page("Match", rows, backdrop="flight")
