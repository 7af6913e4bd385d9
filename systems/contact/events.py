"""Notes what happens in a step, for Python to collect afterwards."""

from components.base.kernel import kernel
from components.base.vectors import Vec
from components.contact import Stuff
from components.event import Happening
from components.mass import BodyRow
from systems.physics.tables import Tables


@kernel
def note(
    tables: Tables, kind: Happening, piece: int, body: BodyRow, arm_m: Vec, stuff: Stuff
) -> None:
    if tables.event_count < len(tables.events):
        event = tables.events[tables.event_count]
        event.kind, event.piece, event.stuff = kind, piece, stuff
        event.position_m, event.velocity_m_s = (
            body.start.position_m + arm_m,
            body.start.velocity_m_s,
        )
        tables.event_count += 1


@kernel
def note_hit(tables: Tables, piece: int, body: BodyRow, arm_m: Vec, shooter: int) -> None:
    """Hits leave half of the rows free, so that they can't crowd out a break."""
    if 2 * tables.event_count < len(tables.events):
        tables.events[tables.event_count].shooter = shooter
        note(tables, Happening.HIT, piece, body, arm_m, Stuff.AIRCRAFT)
