"""What holds a part to its parent."""

from components.base.definition import Definition, Positive
from components.base.tables import Row, State
from components.base.vectors import Vec


class Joint(Definition):
    """The loads at which a part comes off. They default from its mass, area and thrust."""

    strength_n: Positive | None = None
    strength_n_m: Positive | None = None


class JointRow(Row):
    """Rows are in the order of `outer`, and `inner` is always the earlier piece."""

    inner: int
    outer: int
    position_m: Vec
    strength_n: float
    strength_n_m: float
    is_broken: State[bool] = False
