"""What can be read off an aircraft. The names are the columns of a telemetry file."""

from components.base.directory import SingleRow
from components.base.tables import Row
from components.flight.frame import Pose


class PoseRow(Row):
    pose: Pose


class ReadingRow(SingleRow):
    north_m: float
    east_m: float
    height_m: float
    altitude_m: float
    airspeed_m_s: float
    ground_speed_m_s: float
    climb_m_s: float
    alpha_deg: float
    beta_deg: float
    alpha_deg_s: float
    beta_deg_s: float
    roll_deg: float
    pitch_deg: float
    yaw_deg: float
    path_deg: float
    track_deg: float
    p_deg_s: float
    q_deg_s: float
    r_deg_s: float
    load_g: float
    mass_kg: float
    roll: float
    pitch: float
    yaw: float
    throttle: float
    flaps: float
    airbrake: float
    smoke: float
    gear_up: float
    """From 0 to 1: how far its retracts are up."""
    thrust_n: float
    rpm: float
    power_w: float
    voltage_v: float
    charge: float
    fuel: float
    """The share that is left of what it set out with; 0 if it has no tank."""
    fuel_kg: float
    tanks: float
    """How many are aboard."""
    mach: float
    spool: float
    """A jet's speed, as a share of its greatest."""
    afterburner: float
    vectoring: float
    """1 while a nozzle is switched on."""
    unassisted: float
    """1 while its fly-by-wire is switched off."""
    nozzle_up_deg: float
    nozzle_right_deg: float
    stalled_share: float
    off_table_share: float
    stress: float
    """The worst joint's load over its strength."""
    wind_north_m_s: float
    wind_east_m_s: float
    updraft_m_s: float
    density_kg_m3: float
    mode: float
    firing: float
    rounds: float
    """That it has left."""
    hits: float
    hits_taken: float
    cheap: float
    """1 while the cheap flight model flies it."""
    conversion: float
    """From 0, on its rotors, to 1, on its wings."""
    pull_north_n: float
    pull_east_n: float
    pull_down_n: float
    """From outside."""
    collective_deg: float
    """The main rotor's pitch."""
    idle_up: float
    throttle_hold: float
    ax_m_s2: float
    ay_m_s2: float
    az_m_s2: float
    """Specific force in body axes: what an accelerometer at the centre of gravity reads."""
