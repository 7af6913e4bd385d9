"""Constant-speed propellers: blades that turn to take whatever torque they are given."""

import math

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.base.jit.stage import system
from components.base.math.scalars import clamp, lerp, locate, settled_share
from components.base.math.vectors import dot
from components.base.tables import Span, Table
from components.control.channels import CommandRow
from components.propulsion.governor import Governor, GovernorRow, Lever
from components.propulsion.propeller import BladeRow, Propeller, RotorRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.packing.airframe import Airframe, packer
from systems.physics.dynamics.airflow import Airflow, flow_at
from systems.physics.fitted import FITTED_BLADE
from systems.physics.propulsion.blades import REFERENCE_RADIUS, blade_load, blade_table

_SPACING_DEG = 4.0
_LAG_S = 0.15  # an estimate


@packer(GovernorRow)
def pack_governors(airframe: Airframe) -> None:
    packing = airframe.packing
    for part, governor in airframe.having(Governor):
        propeller = airframe.get(part, Propeller)
        assert propeller  # the bundle saw to it
        range_deg = governor.coarse_deg - governor.fine_deg
        gaps = math.ceil(range_deg / _SPACING_DEG)
        settings = [
            _blades_at(propeller, governor.fine_deg + range_deg * index / gaps)
            for index in range(gaps + 1)
        ]
        lever = governor.lever or Lever(low_rpm=governor.rpm)
        row = GovernorRow(
            rotor=airframe.index_of(RotorRow, part),
            speed_rad_s=governor.rpm * math.pi / 30,
            lever=airframe.add_command(lever.mix) if governor.lever else -1,
            low_rad_s=lever.low_rpm * math.pi / 30,
            high_rad_s=(lever.high_rpm or governor.rpm) * math.pi / 30,
            blades=packing.extend(BladeRow, (row for table in settings for row in table)),
            settings=len(settings),
            settings_per_s=governor.rate_deg_s / range_deg * gaps,
        )
        airframe.add(row)
        # A table of the rotor's own, which the governor rewrites.
        airframe.rows(RotorRow)[row.rotor].blades = packing.extend(BladeRow, settings[0])


def _blades_at(propeller: Propeller, angle_deg: float) -> Table[BladeRow]:
    """Turning a whole blade moves the zero-lift line of each of its sections, as camber does."""
    built_rad = math.atan(propeller.pitch_m / (math.tau * 0.75 * propeller.radius_m))
    camber_rad = FITTED_BLADE.camber_rad + math.radians(angle_deg) - built_rad
    return blade_table(propeller, FITTED_BLADE._replace(camber_rad=camber_rad))


@kernel
def _setting(tables: Tables, governor: GovernorRow, index: int) -> Table[BladeRow]:
    count = (governor.blades.stop - governor.blades.start) // governor.settings
    return tables[BladeRow][governor.blades][Span(index * count, (index + 1) * count)]


@system(GovernorRow)
def govern(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow, step_s: float
) -> None:
    for governor in aircraft[GovernorRow]:
        rotor = tables[RotorRow][governor.rotor]
        if tables.pieces[rotor.piece].body == body.index:
            axial_m_s = -dot(flow_at(airflow, rotor.centre_m - body.cg_m), rotor.axis)
            change = _balancing(tables, governor, body, axial_m_s) - governor.setting
            limit = governor.settings_per_s * step_s
            governor.setting += clamp(change * settled_share(step_s / _LAG_S), -limit, limit)
            _turn_blades(tables, governor)


@kernel
def _governed_rad_s(tables: Tables, governor: GovernorRow) -> float:
    if governor.lever < 0:
        return governor.speed_rad_s
    lever = clamp(tables[CommandRow][governor.lever].value, -1.0, 1.0)
    end_rad_s = governor.high_rad_s if lever > 0.0 else governor.low_rad_s
    return lerp(governor.speed_rad_s, end_rad_s, abs(lever))


@kernel
def _balancing(tables: Tables, governor: GovernorRow, body: BodyRow, axial_m_s: float) -> float:
    """The setting that takes the drive's torque at the governed speed: an ideal governor's."""
    rotor = tables[RotorRow][governor.rotor]
    governed_rad_s = _governed_rad_s(tables, governor)
    short_rad_s = governed_rad_s - rotor.speed_rad_s
    drive_n_m = rotor.drive_n_m - rotor.drive_stiffness_n_m_s * short_rad_s
    blade_m_s = governed_rad_s * REFERENCE_RADIUS * rotor.disc.radius_m
    coarser_n_m = math.inf
    for index in range(governor.settings - 1, -1, -1):
        blades = _setting(tables, governor, index)
        torque_n_m = blade_load(blades, rotor.disc, body.air, axial_m_s, blade_m_s).torque
        if torque_n_m < drive_n_m:
            return index + (drive_n_m - torque_n_m) / (coarser_n_m - torque_n_m)
        coarser_n_m = torque_n_m
    return 0.0


@kernel
def _turn_blades(tables: Tables, governor: GovernorRow) -> None:
    index, fraction = locate(governor.setting, governor.settings)
    finer, coarser = _setting(tables, governor, index), _setting(tables, governor, index + 1)
    for row, own in enumerate(tables[BladeRow][tables[RotorRow][governor.rotor].blades]):
        own.clean = finer[row].clean * (1.0 - fraction) + coarser[row].clean * fraction
        own.viscous = finer[row].viscous * (1.0 - fraction) + coarser[row].viscous * fraction
