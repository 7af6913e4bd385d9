"""A match from the game's side: the host that it may have started, its client, and its end."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from components.base.errors import InputError, complain
from engine.game.match.screen import MatchScreen
from engine.net.client.client import Client
from engine.net.host.process import HostProcess
from engine.net.protocol.join_code import JoinCode
from engine.recording import library

if TYPE_CHECKING:
    from engine.game.game import Game

_EVERYWHERE, _LOOPBACK = "0.0.0.0", "127.0.0.1"


class Plan(NamedTuple):
    code: JoinCode | None = None
    """With none, this game hosts."""
    record: Path | None = None
    seconds: float | None = None
    """Of flying, after which the game ends."""


class MatchSession:
    def __init__(self, game: "Game", plan: Plan) -> None:
        self.game, self.plan, self.setup = game, plan, game.setup()
        self.host: HostProcess | None = None
        self.client: Client | None = None
        self._problem = ""
        if plan.code is None:
            setup, together = self.setup, game.settings.now.together
            options = (f"--seed={setup.seed}", *["--no-damage"] * (not setup.has_damage))
            self.host = HostProcess(setup.field, together.address, together.port, *options)

    @property
    def ending(self) -> str:
        failure = self.host.failure if self.host else ""
        return self._problem or failure or (self.client and self.client.ending) or ""

    def connect(self) -> None:
        """As soon as there is a host to join."""
        code = self.host.code if self.host else self.plan.code
        if self.client or code is None:
            return
        together = self.game.settings.now.together
        if self.host and together.address == _EVERYWHERE:
            code = code._replace(address=_LOOPBACK)
        library.tidy()
        start = "air" if self.setup.start.mode == "free" else self.setup.start.mode
        try:
            self.client = Client(code, together.name, self.setup.bundle, start, self.plan.record)
        except InputError as error:
            self._problem = str(error)

    def close(self) -> None:
        try:
            if self.client:
                self.game.match_recorder = self.client.recorder
                self.client.close()
        finally:
            if self.host:
                self.host.close()


def attend(game: "Game", plan: Plan) -> bool:
    """Until the match is over. Returns whether to go back to the menu, which says why it ended."""
    with closing(MatchSession(game, plan)) as session:
        screen = MatchScreen(session)
        is_back, ending = game.loop.run(screen), session.ending
        screen.world.abandon()
    recorder = session.client and session.client.recorder
    if ending and plan.seconds is not None and not recorder:
        raise InputError(ending)
    saved = " Your recording is on the Flights page." if recorder and recorder.has_begun else ""
    game.problem = ending and ending + saved * (plan.record is None)
    if ending:
        complain(ending)
    return is_back and plan.seconds is None
