"""Compressibility: more lift toward the speed of sound, then wave drag and a nose-down trim."""

import math

import numpy as np

from components.aero.transonic import Transonic, TransonicRow
from components.aircraft import AircraftRow
from components.base.jit.stage import system
from components.base.math.scalars import smoothstep
from components.base.math.vectors import RIGHT, Vec, Wrench, norm
from components.structure.body import BodyRow
from components.structure.mass import PieceRow
from components.tables import Tables
from systems.packing.airframe import Airframe, packer
from systems.packing.grids import look_up, pack_grid
from systems.packing.planform import Wing, area_m2, mean_chord_m, span_m
from systems.physics.dynamics.airflow import Airflow
from systems.world.atmosphere import mach_of

_MACHS = [*np.linspace(0, 1.4, 57).tolist(), 1.6, 1.8, 2.0, 2.5, 3.0]
_PEAK_MACH = 1.08
_UPRIGHT_RAD = math.radians(60)
_END_PLATE = 1.55  # what the body at its root does for a fin's aspect ratio: an estimate


@packer(TransonicRow)
def pack_transonics(airframe: Airframe) -> None:
    wing = airframe.planform.level_main
    for part, transonic in airframe.having(Transonic)[:1]:
        critical = transonic.critical_mach
        slopes = [_slope_per_rad(wing, mach, critical) if wing else 1.0 for mach in _MACHS]
        risen = np.array([smoothstep(critical, _PEAK_MACH, mach) for mach in _MACHS])
        eased = (_PEAK_MACH / np.maximum(_MACHS, _PEAK_MACH)) ** 0.3  # an estimate
        gain, drag_m2, shift_m = (
            pack_grid(airframe.packing, [0], _MACHS, values)
            for values in (
                np.array(slopes) / slopes[0],
                transonic.wave_drag_m2 * risen * eased,
                transonic.aft_shift * mean_chord_m(wing) * risen,
            )
        )
        row = TransonicRow(
            piece=airframe.piece(part), lift_gain=gain, wave_drag_m2=drag_m2, aft_shift_m=shift_m
        )
        airframe.add(row)


def subsonic_slope_per_rad(sheet: list[Wing], mach: float = 0.0) -> float:
    """The lift slope of a whole surface: Helmbold's, with Polhamus's sweep and Mach number."""
    aspect = span_m(sheet) ** 2 / area_m2(sheet)
    if all(abs(wing.panel.dihedral_rad) > _UPRIGHT_RAD for wing in sheet):
        aspect *= _END_PLATE
    aft_m = sum(abs((wing.point(1, 0.5) - wing.point(0, 0.5)).x) for wing in sheet)
    sweep = aft_m / sum(wing.panel.span_m for wing in sheet)
    return math.tau * aspect / (2 + math.sqrt(4 + aspect**2 * (1 - mach**2 + sweep**2)))


def _slope_per_rad(sheet: list[Wing], mach: float, critical_mach: float) -> float:
    """It holds from the critical Mach number until Ackeret's supersonic slope is the lower."""
    subsonic = subsonic_slope_per_rad(sheet, min(mach, critical_mach))
    return min(subsonic, 4 / math.sqrt(mach**2 - 1)) if mach > 1 else subsonic


@system(TransonicRow)
def correct_for_mach(
    tables: Tables, aircraft: AircraftRow, body: BodyRow, airflow: Airflow
) -> None:
    """Corrects the loads that the pieces have from the air."""
    transonic = aircraft[TransonicRow][0]
    holder = tables.pieces[transonic.piece]
    if holder.body != body.index:
        return
    speed_m_s = norm(airflow.velocity_m_s)
    mach = mach_of(body.air, speed_m_s)
    gain, down_n = look_up(tables, transonic.lift_gain, 0.0, mach), 0.0
    for piece in aircraft[PieceRow]:
        if piece.body == body.index:
            force_n, moment_n_m = piece.load
            piece.load = Wrench(
                Vec(force_n.x, force_n.y, gain * force_n.z),
                Vec(gain * moment_n_m.x, gain * moment_n_m.y, moment_n_m.z),
            )
            down_n += gain * force_n.z
    drag_kg_m = 0.5 * body.air.density_kg_m3 * look_up(tables, transonic.wave_drag_m2, 0.0, mach)
    tuck_n_m = down_n * look_up(tables, transonic.aft_shift_m, 0.0, mach)
    holder.load += Wrench(airflow.velocity_m_s * (-drag_kg_m * speed_m_s), RIGHT * tuck_n_m)
