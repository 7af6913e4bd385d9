"""A fit in words, for the command and for the hangar."""

from collections.abc import Iterator

from engine.lab.fit.findings import Day, Finding
from engine.lab.fit.fit import Fit
from engine.lab.fit.scoring import Compared, Score

TITLES = {
    "p_deg_s": "Roll rate, °/s",
    "q_deg_s": "Pitch rate, °/s",
    "r_deg_s": "Yaw rate, °/s",
    "ax_m_s2": "Forward force, m/s²",
    "ay_m_s2": "Side force, m/s²",
    "az_m_s2": "Downward force, m/s²",
    "airspeed_m_s": "Airspeed, m/s",
    "climb_m_s": "Climb, m/s",
    "height_m": "Height, m",
    "roll_deg": "Roll, °",
    "pitch_deg": "Pitch, °",
}


def title(finding: Finding) -> str:
    return finding.name[0].upper() + finding.name[1:]


def groups(fit: Fit) -> Iterator[tuple[str, list[Finding]]]:
    for heading, is_changed, is_sure in (
        ("Changed", True, True),
        ("Changed, but only roughly known", True, False),
        ("Right as it was", False, True),
        ("Left, since the log can't tell", False, False),
    ):
        if found := [f for f in fit.findings if (f.is_changed, f.is_sure) == (is_changed, is_sure)]:
            yield heading, found


def change(finding: Finding) -> str:
    after = finding.figure(finding.after)
    return f"{after}, from {finding.figure(finding.before)}" if finding.is_changed else after


def certainty(finding: Finding) -> str:
    """What the log allows, and why that is no closer."""
    if finding.is_sure:
        return f"The log allows {finding.range}."
    reason = finding.reason[0].upper() + finding.reason[1:]
    return f"{reason}. It allows {finding.range}." if finding.is_seen else f"{reason}."


def conditions(day: Day) -> Iterator[tuple[str, str]]:
    def three(figures: list[float]) -> str:
        return ", ".join(f"{figure:+z.2f}" for figure in figures)

    if day.wind_m_s is None:
        yield "Wind", "Can't be told from this log"
    else:
        yield "Wind", f"{day.wind_m_s:.1f} m/s from {day.wind_from_deg:.0f}°"
    yield "Delay", f"{day.delay_s * 1000:z.0f} ms"
    yield "Trims", ", ".join(f"{axis} {trim:+z.0%}" for axis, trim in day.trims.items())
    if day.gyro_bias_deg_s:
        yield "Gyro's bias", f"{three(day.gyro_bias_deg_s)} °/s"
    if day.accelerometer_bias_m_s2:
        yield "Accelerometer's bias", f"{three(day.accelerometer_bias_m_s2)} m/s²"
    if day.airspeed_scale:
        yield "Pitot's error", f"{day.airspeed_scale - 1:+z.1%}"
    if day.motors:
        yield "Motors", ", ".join(f"{name[-1]} is {part}" for name, part in day.motors.items())


def errors(score: Score) -> Iterator[tuple[str, ...]]:
    """Each quantity's title, and its errors: before, with the day's conditions, and after."""
    for name in score.before:
        figures = (each[name] for each in (score.before, score.unchanged, score.after))
        yield TITLES[name], *(f"{figure:.{1 + (figure < 10)}f}" for figure in figures)


def liveliest(score: Score, count: int) -> list[Compared]:
    """By the logged rates alone, and for each axis in turn, so that the fit has no say in it."""
    chosen: list[int] = []
    for turn in range(min(count, len(score.stretches))):
        name = list(TITLES)[turn % 3]
        others = (place for place in range(len(score.stretches)) if place not in chosen)
        chosen.append(max(others, key=lambda place: score.stretches[place].logged[name].std()))
    return [score.stretches[place] for place in chosen]
