"""Packs: their voltage under load, their charge, and the low-voltage cut-off."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.math.scalars import clamp, lerp, locate
from components.propulsion.battery import Battery, BatteryRow, VoltageRow
from components.tables import Tables
from systems.packing.airframe import Airframe, packer

_CELL_OHM_AMP_HOURS = 0.014  # typical of hobby packs
_CUTOFF_PER_S = 10.0  # throttle taken away for each unit of shortfall, as a share of the limit


@packer(BatteryRow)
def pack_batteries(airframe: Airframe) -> None:
    packing = airframe.packing
    for part, battery in airframe.having(Battery):
        typical_ohm = battery.cells * _CELL_OHM_AMP_HOURS * 1000 / battery.capacity_mah
        curve = (VoltageRow(resting_v=battery.cells * volts) for volts in battery.cell_curve_v)
        row = BatteryRow(
            piece=airframe.piece(part),
            curve=packing.extend(VoltageRow, curve),
            capacity_a_s=battery.capacity_mah * 3.6,
            resistance_ohm=typical_ohm
            if battery.resistance_ohm is None
            else battery.resistance_ohm,
            avionics_a=battery.avionics_a,
            cutoff_v=battery.cutoff_v_per_cell * battery.cells,
            charge=battery.charge,
        )
        airframe.add(row, part)


@kernel
def resting_v(tables: Tables, battery: BatteryRow) -> float:
    curve = tables[VoltageRow][battery.curve]
    index, fraction = locate(battery.charge * (len(curve) - 1), len(curve))
    return lerp(curve[index].resting_v, curve[index + 1].resting_v, fraction)


@kernel
def load_battery(
    tables: Tables, battery: BatteryRow, conductance_s: float, offset_a: float
) -> None:
    """Find its voltage when the motors draw conductance·V + offset."""
    offset_a += battery.avionics_a
    sagged_v = resting_v(tables, battery) - battery.resistance_ohm * offset_a
    battery.voltage_v = max(sagged_v / (1.0 + battery.resistance_ohm * conductance_s), 0.0)
    battery.current_a = max(conductance_s * battery.voltage_v + offset_a, 0.0)


@system(BatteryRow)
def drain_batteries(tables: Tables, aircraft: AircraftRow, step_s: float) -> None:
    for battery in aircraft[BatteryRow]:
        used = battery.current_a * step_s / battery.capacity_a_s
        battery.charge = max(battery.charge - used, 0.0)
        margin = battery.voltage_v / (battery.cutoff_v + 1e-9) - 1.0
        battery.allowed = clamp(battery.allowed + margin * _CUTOFF_PER_S * step_s, 0.0, 1.0)
