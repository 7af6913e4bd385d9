"""A match from the game's side: the host that it may have started, its client, and its end."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from components.base.errors import InputError, complain
from engine.game.match import MatchScreen
from engine.net.child import HostProcess
from engine.net.client import Client
from engine.net.code import JoinCode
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


class Gathering:
    def __init__(self, game: "Game", plan: Plan) -> None:
        self.game, self.plan, self.outing = game, plan, game.outing()
        self.host: HostProcess | None = None
        self.client: Client | None = None
        self._problem = ""
        if plan.code is None:
            outing, together = self.outing, game.settings.now.together
            options = (f"--seed={outing.seed}", *["--no-damage"] * (not outing.has_damage))
            self.host = HostProcess(outing.field, together.address, together.port, *options)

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
        start = "air" if self.outing.start.mode == "free" else self.outing.start.mode
        try:
            self.client = Client(code, together.name, self.outing.bundle, start, self.plan.record)
        except InputError as error:
            self._problem = str(error)

    def close(self) -> None:
        try:
            if self.client:
                self.game.diary = self.client.diary
                self.client.close()
        finally:
            if self.host:
                self.host.close()


def attend(game: "Game", plan: Plan) -> bool:
    """Until the match is over. Returns whether to go back to the menu, which says why it ended."""
    with closing(Gathering(game, plan)) as gathering:
        screen = MatchScreen(gathering)
        is_back, ending = game.loop.run(screen), gathering.ending
        screen.world.abandon()
    diary = gathering.client and gathering.client.diary
    if ending and plan.seconds is not None and not diary:
        raise InputError(ending)
    saved = " Your recording is on the Flights page." if diary and diary.has_begun else ""
    game.problem = ending and ending + saved * (plan.record is None)
    if ending:
        complain(ending)
    return is_back and plan.seconds is None
