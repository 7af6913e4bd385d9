"""Who has hit whom, and brought them down. A score goes with a name, and outlasts leaving."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from components.flight.event import Event
from components.tables import Tables
from components.weapons.gun import GunneryRow
from engine.net.protocol.messages import Score

_CREDIT_S = 10.0  # a crash this soon after a hit is the shooter's doing


class Scorer:
    def __init__(self) -> None:
        self._tallies: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._last_hits: dict[int, Event] = {}

    def note(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind == "hit":
                self._last_hits[event.slot] = event
            elif event.kind == "crash":
                self._tallies[event.slot]["crashes"] += 1
                hit = self._last_hits.pop(event.slot, None)
                if hit and hit.by is not None and event.at_s - hit.at_s < _CREDIT_S:
                    self._tallies[hit.by]["downs"] += 1

    def end_flight(self, tables: Tables, slot: int) -> None:
        """Before the aircraft's own counts start again."""
        self._tallies[slot] += _counts(tables, slot)
        self._last_hits.pop(slot, None)

    def scores(self, tables: Tables, names: Sequence[str], here: Collection[int]) -> list[Score]:
        """The best first."""
        totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        slots: dict[str, int] = {}
        for slot, name in enumerate(names):
            totals[name] += self._tallies[slot] + _counts(tables, slot)
            if slot in here or name not in slots:
                slots[name] = slot
        scores = (
            Score(name=name, slot=slot, is_here=slot in here, **totals[name])
            for name, slot in slots.items()
        )
        return sorted(scores, key=lambda score: (-score.downs, -score.hits, score.slot))


def _counts(tables: Tables, slot: int) -> Counter[str]:
    gunnery = tables[GunneryRow][slot]
    return Counter(hits=gunnery.hits, hits_taken=gunnery.hits_taken)
