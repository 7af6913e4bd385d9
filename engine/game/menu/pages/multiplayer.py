"""The page for hosting a match, or joining one."""

import pyperclip

from components.base.errors import InputError
from engine.game.match.plan import NO_CLIPBOARD, Plan
from engine.game.menu.context import Playing
from engine.net.protocol.join_code import JoinCode
from engine.net.protocol.messages import MOST_LETTERS, MOST_PILOTS
from systems.render.menu.rows import Button, Choice, Heading, Page, Row, Text, TextBox

_OPEN_TO = {"0.0.0.0": "The network", "127.0.0.1": "This computer"}
_LONGEST_CODE = 320


def multiplayer_page(game: Playing) -> Page:
    typed = str(game.last_code or "")

    def type_code(text: str) -> None:
        nonlocal typed
        typed, game.problem = text, ""

    def paste() -> None:
        try:
            type_code(str(pyperclip.paste()).strip()[:_LONGEST_CODE])
        except (pyperclip.PyperclipException, UnicodeError):
            game.problem = NO_CLIPBOARD

    def host() -> None:
        game.attend(Plan())

    def join() -> None:
        try:
            game.attend(Plan(JoinCode.parse(typed)))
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
            Button("Host a match", host, help=hosting, is_marked=not game.last_code),
            Choice(
                "Open to",
                together.address,
                setter("together.address"),
                {together.address: together.address} | _OPEN_TO,
                help=f"Only while you host, on UDP port {together.port}, which settings.json sets.",
            ),
            Heading("Join"),
            TextBox("The host's code", typed, type_code, join, _LONGEST_CODE),
            Button("Paste the code", paste),
            Button("Join", join, help=joining, is_marked=bool(game.last_code)),
            *([Text(game.problem, is_warning=True)] if game.problem else []),
        ]

    return Page("Fly together", rows, backdrop="aircraft")
