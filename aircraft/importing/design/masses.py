"""A design's masses, with whatever it lacks guessed: its weight, its balance or its inertia."""

import numpy as np

from aircraft.importing.airframe.weights import CUBE_LOADING_KG_M3, CUBE_LOADINGS_KG_M3, Item
from aircraft.importing.design.filling import body_skin, wing_skin
from aircraft.importing.design.hulls import holds
from aircraft.importing.design.model import Body, Design, Weight
from aircraft.importing.design.neutral_point import pitching
from aircraft.importing.design.surfaces import Side
from aircraft.importing.result import listed
from aircraft.mass_names import BALLAST, is_called
from components.base.math.scalars import clamp
from components.base.tables import Floats
from systems.packing.solids import GAUSS

HULL_DENSITY = 0.6
"""The mass of a square metre of a hull, over that of a wing, whose area is of one side."""
_TAIL_DENSITY = 0.5
_STRUCTURE_SHARES = (0.6, 0.5, 0.4, 0.3, 0.2)
_MARGIN, _TAILLESS_MARGIN, _MOST_MARGIN = 0.15, 0.08, 0.3
_CRUISE_LIFT = 0.6
_LEAST_FILLING = 0.15  # of its mass, if the parts are to have their shares from that alone
_SOUND_MARGINS = (0.04, 0.4)
_DISC_LOADING_KG_M2 = 6.0  # of a multirotor that carries a camera
_LEAST_GYRATION = 0.3  # of that of its skin, about each axis


def usual_kg(area_m2: float) -> float:
    """The cube loading rises with size: to 15 for a light aircraft, and 33 for an airliner."""
    return float(CUBE_LOADING_KG_M3 * area_m2**1.5 * max(area_m2, 1) ** 0.35)


class Weighing:
    def __init__(
        self, design: Design, sides: list[Side], bodies: list[Body], warnings: list[str]
    ) -> None:
        self._design, self._bodies, self._warnings = design, bodies, warnings
        wings = [side for side in sides if side.place == "wing"] or sides
        self._area_m2 = sum(side.area_m2 for side in wings)
        self._chord_m = sum(_chord_squared_m3(side) for side in wings) / (self._area_m2 or 1)
        found = pitching(sides, bodies) if sides else None
        self._neutral_m = found.neutral_x_m if found else None
        has_tail = any(side.place.endswith("tail") for side in sides)
        # Washout or decalage shows the margin at which its designer meant it to cruise.
        meant = found.moment_m3 / (_CRUISE_LIFT * self._area_m2 * self._chord_m) if found else 0.0
        self._margin = clamp(meant, _MARGIN if has_tail else _TAILLESS_MARGIN, _MOST_MARGIN)
        skins = [wing_skin(s.wing).times(0.5 if s in wings else _TAIL_DENSITY / 2) for s in sides]
        skins += [body_skin(body).times(HULL_DENSITY) for body in bodies]
        self._skin = _total(skins)
        points = [side.wing.points for side in sides] + [body.points for body in bodies]
        self._low_m, self._high_m = np.vstack(points).min(axis=0), np.vstack(points).max(axis=0)

    def items(self) -> list[Item]:
        weights = [weight for weight in self._design.weights if weight.mass]
        total = _total(weights)
        if total.mass < 1e-4:
            return list(map(_item, self._guessed()))
        weights = self._balanced(weights)
        total = _total(weights)
        low, high = CUBE_LOADINGS_KG_M3
        if self._area_m2 and not low < total.mass / self._area_m2**1.5 < high:
            self._warnings.append(
                f"{total.mass:.3g} kg is unlikely for a wing of {self._area_m2:.3g} m². Check "
                f"its masses in {self._design.program}, or set 'balance' in the bundle."
            )
        if (_gyrations_m(total) < _LEAST_GYRATION * _gyrations_m(self._skin)).any():
            self._warnings.append(
                "Its masses lie too near one point or line for a real airframe. So their total "
                "and their centre are kept, and they are spread to give a usual inertia."
            )
            weights = self._spread(total.mass, _centre_m(total))
        elif sum(w.mass for w in weights if _inertia_kg_m2(w).any()) < _LEAST_FILLING * total.mass:
            self._warnings.append(
                "Its point masses stand for the airframe too, so they are shared between the parts "
                "and 'structure', with the same total and centre, and nearly the same inertia."
            )
            depth_m2 = _spread_m2(self._skin)[2, 2] / 2 - _spread_m2(total)[2, 2]
            weights = [total.with_inertia(np.diag([1, 1, 0]) * total.mass * max(depth_m2, 0))]
        elif outside := [each for each in weights if self._is_exposed(each)]:
            self._warnings.append(
                "Point masses outside its bodies are part of 'structure', so that a landing can't "
                f"knock them off: {listed(each.name or 'one with no name' for each in outside)}."
            )
            filling = next(each for each in weights if _inertia_kg_m2(each).any())
            rest = [each for each in weights if each is not filling and each not in outside]
            weights = [_total([filling, *outside]), *rest]
        return list(map(_item, weights))

    def _is_exposed(self, weight: Weight) -> bool:
        if is_called(weight.name, "motor"):  # which the hangar can then put a propeller on
            return False
        is_point = weight.is_placed and not _inertia_kg_m2(weight).any()
        return is_point and not any(holds(b, _centre_m(weight)[None], 0.9) for b in self._bodies)

    def _guessed(self) -> list[Weight]:
        centre_m, given_m = _centre_m(self._skin), self._design.balance
        if not self._area_m2:
            screws = self._design.airscrews
            diameters_m = [s.diameter * np.linalg.norm(s.frame[:3, 0]) for s in screws]
            kg = _DISC_LOADING_KG_M2 * np.pi / 4 * float(np.square(diameters_m).sum())
            centre_m[:2] = np.mean([screw.frame[:2, 3] for screw in screws], axis=0)
            where = "between its propellers"
        else:
            kg, where = usual_kg(self._area_m2), "in its middle"
            centre_m[1] = 0.0 if abs(centre_m[1]) < 0.1 * self._chord_m else centre_m[1]
        if self._neutral_m is not None:
            low, high = _SOUND_MARGINS
            if given_m is not None and low < self._margin_at(given_m[0]) < high:
                centre_m[0], where = given_m[0], "at VSPAERO's Xcg"
            else:
                centre_m[0] = self._neutral_m + self._margin * self._chord_m
                where = f"at a static margin of about {self._margin:.0%}"
        kg = float(f"{kg:.3g}")
        self._warnings.append(
            f"It has no masses, so it is guessed to weigh {kg:,g} kg, with a usual inertia, and to "
            f"balance {where}. Give the real figures in the hangar, or as 'balance' in the bundle."
        )
        return self._spread(kg, centre_m)

    def _margin_at(self, x_m: float) -> float:
        return np.inf if self._neutral_m is None else (x_m - self._neutral_m) / self._chord_m

    def _balanced(self, weights: list[Weight]) -> list[Weight]:
        """Masses that only fill the parts are a bare airframe, which nobody meant to fly."""
        total = _total(weights)
        centre_m = _centre_m(total)
        if self._neutral_m is None or self._margin_at(centre_m[0]) > 0:
            return weights
        wanted_m = self._neutral_m + self._margin * self._chord_m
        arm_m = 0.9 * (self._high_m[0] - wanted_m)
        if any(weight.is_placed for weight in weights) or arm_m < 0.05 * self._chord_m:
            self._warnings.append(
                f"Its masses balance about {1000 * (self._neutral_m - centre_m[0]):,.0f} mm behind "
                "its neutral point, so it is unstable as it stands. Balance it in the hangar."
            )
            return weights
        kg = total.mass * (wanted_m - centre_m[0]) / arm_m
        self._warnings.append(
            f"Its parts weigh {total.mass:.3g} kg and balance behind its neutral point, so "
            f"{kg:.3g} kg of 'ballast' is added in the nose."
        )
        return [*weights, Weight.of(BALLAST, np.array([wanted_m + arm_m, *centre_m[1:]]), kg)]

    def _spread(self, kg: float, centre_m: Floats) -> list[Weight]:
        """Over its skin, with the rest as ballast. The skin takes less if that lies outside."""
        for share in _STRUCTURE_SHARES:
            ballast_m = (centre_m - share * _centre_m(self._skin)) / (1 - share)
            reach_m = centre_m + (ballast_m - centre_m) / 0.8
            if np.allclose(reach_m, reach_m.clip(self._low_m, self._high_m), atol=1e-4):
                break
        return [self._skin.with_mass(share * kg), Weight.of(BALLAST, ballast_m, (1 - share) * kg)]


def _chord_squared_m3(side: Side) -> float:
    chords_m = side.wing.chords
    middles_m = [chords_m[:-1] + share * np.diff(chords_m) for share in GAUSS]
    return float(side.wing.lengths @ np.square(middles_m).mean(axis=0))


def _total(weights: list[Weight]) -> Weight:
    return Weight("", sum((weight.moments for weight in weights), np.zeros((4, 4))))


def _centre_m(weight: Weight) -> Floats:
    return np.array(weight.moments[3, :3] / weight.mass)


def _spread_m2(weight: Weight) -> Floats:
    centre_m = _centre_m(weight)
    return np.asarray(weight.moments[:3, :3] / weight.mass - np.outer(centre_m, centre_m))


def _inertia_kg_m2(weight: Weight) -> Floats:
    spread = weight.mass * _spread_m2(weight)
    is_point = np.abs(spread).max() <= 1e-9 * np.abs(weight.moments).max()
    return np.zeros((3, 3)) if is_point else np.trace(spread) * np.eye(3) - spread


def _gyrations_m(weight: Weight) -> Floats:
    return np.sqrt(np.abs(_inertia_kg_m2(weight).diagonal() / weight.mass))


def _item(weight: Weight) -> Item:
    return Item(weight.name, weight.mass, _centre_m(weight).round(9), _inertia_kg_m2(weight))
