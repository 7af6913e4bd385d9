"""Hosting and joining, and the menu of a match that is under way."""

from typing import TYPE_CHECKING

import pyperclip

from components.base.errors import InputError
from engine.net.protocol.join_code import JoinCode
from engine.net.protocol.messages import MOST_LETTERS, MOST_PILOTS
from systems.render.menu.rows import Button, Choice, Heading, Page, Row, Text, TextBox

if TYPE_CHECKING:
    from engine.game.game import Game
    from engine.game.match.screen import MatchScreen

_OPEN_TO = {"0.0.0.0": "The network", "127.0.0.1": "This computer"}
_NO_CLIPBOARD = "There is no clipboard. On Linux, install xclip or wl-clipboard."
_LONGEST_CODE = 320


def together_page(game: "Game") -> Page:
    typed = [str(game.last_code or "")]

    def attend(code: JoinCode | None) -> None:
        from engine.game.match.session import Plan  # nothing of the network is loaded until now

        game.plan, game.last_code = Plan(code), code or game.last_code
        game.menu.close()

    def type_code(text: str) -> None:
        typed[0], game.problem = text, ""

    def paste() -> None:
        try:
            type_code(str(pyperclip.paste()).strip()[:_LONGEST_CODE])
        except (pyperclip.PyperclipException, UnicodeError):
            game.problem = _NO_CLIPBOARD

    def join() -> None:
        try:
            attend(JoinCode.parse(typed[0]))
        except InputError as error:
            game.problem = str(error)

    def rows() -> list[Row]:
        together, setter, setup = game.settings.now.together, game.settings.setter, game.setup()
        hosting = f"For {MOST_PILOTS} pilots at {setup.field.name}, in the weather that you chose."
        joining = f"With the {setup.bundle.name}, and the start that you chose."
        return [
            Heading("Your name"),
            TextBox(
                "Pilot",
                together.name,
                setter("together.name"),
                lambda: None,
                MOST_LETTERS,
                help="It is shown over your aircraft, and with your score.",
            ),
            Heading("Host"),
            Button(
                "Host a match", lambda: attend(None), help=hosting, is_marked=not game.last_code
            ),
            Choice(
                "Open to",
                together.address,
                setter("together.address"),
                {together.address: together.address} | _OPEN_TO,
                help=f"Only while you host, on UDP port {together.port}, which settings.json sets.",
            ),
            Heading("Join"),
            TextBox("The host's code", typed[0], type_code, join, _LONGEST_CODE),
            Button("Paste the code", paste),
            Button("Join", join, help=joining, is_marked=bool(game.last_code)),
            *([Text(game.problem, is_warning=True)] if game.problem else []),
        ]

    return Page("Fly together", rows, backdrop="aircraft")


def match_page(screen: "MatchScreen") -> Page:
    host, copied = screen.session.host, [""]

    def launch() -> None:
        screen.launch()
        screen.menu.close()

    def copy() -> None:
        try:
            pyperclip.copy(str(host and host.code))
            copied[0] = "Copied"
        except pyperclip.PyperclipException:
            copied[0] = "No clipboard"

    def rows() -> list[Row]:
        found: list[Row] = [
            Button("Resume", screen.menu.close, help="The match goes on behind this menu."),
            Button("New aircraft", launch, help="Begin again at the start."),
            Button(
                "End the match" if host else "Leave", screen.leave, help="Its recording is kept."
            ),
        ]
        if host and host.code:
            place, key = str(host.code).split("/")
            help = (
                "Whoever has the code can join." if copied[0] != "No clipboard" else _NO_CLIPBOARD
            )
            found += [
                Heading("Join code"),
                Text(f"{place}/"),
                Text(key),
                Button("Copy the code", copy, copied[0], help=help),
                *(Text(news) for news in list(host.news)[-2:]),
            ]
        return found

    return Page("Match", rows, backdrop="flight")
