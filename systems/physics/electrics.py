"""Packs, speed controllers and motors."""

from components.base.kernel import kernel
from components.base.scalars import clamp, lerp, locate, smoothstep
from components.part import AircraftRow
from components.power import Battery, BatteryRow, RotorRow
from systems.control.servos import mixed
from systems.physics.airframe import Airframe
from systems.physics.tables import Tables

# A typical lithium-polymer cell at rest, from empty to full in tenths.
_CELL_VOLTS = (3.0, 3.68, 3.73, 3.77, 3.80, 3.84, 3.87, 3.95, 4.02, 4.11, 4.2)
_CELL_OHM_AMP_HOURS = 0.014


def pack_batteries(airframe: Airframe) -> dict[str, int]:
    """Returns the row of each pack, by its part's name."""
    rows = {}
    for part, battery in airframe.having(Battery):
        typical_ohm = battery.cells * _CELL_OHM_AMP_HOURS * 1000 / battery.capacity_mah
        row = BatteryRow(
            piece=airframe.piece(part),
            cells=battery.cells,
            capacity_a_s=battery.capacity_mah * 3.6,
            resistance_ohm=typical_ohm
            if battery.resistance_ohm is None
            else battery.resistance_ohm,
            avionics_a=battery.avionics_a,
            cutoff_v=battery.cutoff_v_per_cell * battery.cells,
            charge=battery.charge,
        )
        rows[part.name] = airframe.packing.add(row)
    return rows


@kernel
def _resting_v(battery: BatteryRow) -> float:
    index, fraction = locate(battery.charge * (len(_CELL_VOLTS) - 1), len(_CELL_VOLTS))
    return battery.cells * lerp(_CELL_VOLTS[index], _CELL_VOLTS[index + 1], fraction)


@kernel
def supply_motors(tables: Tables, aircraft: AircraftRow) -> None:
    """Set each motor's duty, and each pack's voltage under the load of all that it feeds."""
    rotors, flown = tables.rotors[aircraft.rotors], aircraft.pieces.start
    for rotor in rotors:
        rotor.duty = 0.0
    for index in range(aircraft.batteries.start, aircraft.batteries.stop):
        battery = tables.batteries[index]
        if tables.pieces[battery.piece].body != flown:
            battery.voltage_v = battery.current_a = 0.0
            continue
        resting_v = _resting_v(battery)
        # A soft cut-off: the controllers wind the power down as the pack nears its limit.
        allowed = smoothstep(battery.cutoff_v, 1.1 * battery.cutoff_v + 1e-6, resting_v)
        # The current is linear in the voltage: conductance·V + offset.
        conductance, offset_a = 0.0, battery.avionics_a
        for rotor in rotors:
            if rotor.battery == index and tables.pieces[rotor.piece].body == flown:
                asked = clamp(mixed(rotor.mix, aircraft.controls), 0.0, 1.0)
                rotor.duty = min(asked, allowed) if battery.charge > 0.0 else 0.0
                back_v = rotor.volts_per_rad_s * rotor.speed_rad_s
                if rotor.duty * resting_v > back_v:
                    conductance += rotor.duty**2 / rotor.resistance_ohm
                    offset_a -= rotor.duty * back_v / rotor.resistance_ohm
        sagged_v = resting_v - battery.resistance_ohm * offset_a
        battery.voltage_v = max(sagged_v / (1.0 + battery.resistance_ohm * conductance), 0.0)
        battery.current_a = max(conductance * battery.voltage_v + offset_a, 0.0)


@kernel
def drain_batteries(tables: Tables, aircraft: AircraftRow) -> None:
    for battery in tables.batteries[aircraft.batteries]:
        used = battery.current_a * tables.step_s / battery.capacity_a_s
        battery.charge = max(battery.charge - used, 0.0)


@kernel
def motor_torque_n_m(tables: Tables, rotor: RotorRow) -> tuple[float, float]:
    """The torque on the shaft, and how much it falls for each rad/s. The controller freewheels."""
    per_amp = rotor.volts_per_rad_s
    # Idle current is quoted at 10 V. About a third is bearings; the rest grows with speed.
    share_per_rad_s = 0.35 / (rotor.speed_rad_s + 20.0) + 0.65 * per_amp / 10.0
    friction_n_m_s = per_amp * rotor.idle_current_a * share_per_rad_s
    torque_n_m = -friction_n_m_s * rotor.speed_rad_s
    if rotor.duty == 0.0:
        return torque_n_m, friction_n_m_s
    drive_v = rotor.duty * tables.batteries[rotor.battery].voltage_v - per_amp * rotor.speed_rad_s
    if drive_v <= 0.0:
        return torque_n_m, friction_n_m_s
    current_a = drive_v / rotor.resistance_ohm
    return torque_n_m + per_amp * current_a, friction_n_m_s + per_amp**2 / rotor.resistance_ohm
