"""How far a wheel has gone up, which its drag and its contacts both follow."""

from components.base.jit.kernel import kernel
from components.control.servo import ServoRow
from components.tables import Tables


@kernel
def retraction(tables: Tables, servo: int) -> float:
    return tables[ServoRow][servo].angle_rad if servo >= 0 else 0.0
