"""The change from rotors to wings and back, gated on airspeed and height."""

from components.base.jit.kernel import kernel
from components.base.math.scalars import clamp
from components.control.flight_controller import ControllerRow

_HALF_WAY = 0.5
_HELD_BACK = 0.65
_PROVING_S = 1.0
_LOWEST_M = 1.0
_STALL_MARGIN = 1.25


@kernel
def convert(
    controller: ControllerRow,
    is_asked: bool,
    height_m: float,
    speed_m_s: float,
    stall_m_s: float,
    step_s: float,
) -> None:
    """A request that is refused or runs out of time is forgotten until it is made again."""
    needed_m_s = (
        controller.transition_m_s if controller.transition_m_s else _STALL_MARGIN * stall_m_s
    )
    if not is_asked:
        controller.is_refused, controller.converting_s = False, 0.0
    elif controller.conversion < 1.0:
        lowest_m = _LOWEST_M if controller.converting_s else controller.transition_height_m
        controller.is_refused |= (
            height_m < lowest_m or controller.converting_s > controller.timeout_s
        )
        controller.converting_s += step_s
    controller.fast_s = controller.fast_s + step_s if speed_m_s > needed_m_s else 0.0

    if controller.is_refused or not is_asked or stall_m_s == 0.0:
        wanted = 0.0
    elif controller.conversion == 1.0 or controller.fast_s > _PROVING_S:
        wanted = 1.0
    elif controller.conversion > _HALF_WAY:
        wanted = 1.0 if speed_m_s > 0.85 * needed_m_s else _HELD_BACK
    else:
        wanted = _HALF_WAY
    most = step_s / controller.tilt_s
    controller.conversion = clamp(
        wanted, controller.conversion - most, controller.conversion + most
    )
