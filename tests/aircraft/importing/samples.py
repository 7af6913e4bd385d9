"""A small file of each kind."""

import json
import math


def _side(sign):
    xs = [(1 - math.cos(math.pi * step / 20)) / 2 for step in range(21)]
    return [(x, 0.16 * x * (1 - x) + sign * 0.156 * math.sqrt(x) * (1 - x)) for x in xs]


def _rows(rows):
    return "".join("  ".join(f"{value:.5f}" for value in row) + "\n" for row in rows)


SELIG = "Arc 4 12\n" + _rows([*_side(1)[::-1], *_side(-1)[1:]])
LEDNICER = f"Arc 4 12\n21.  21.\n\n{_rows(_side(1))}\n{_rows(_side(-1))}"

POLAR = """ Calculated polar for: Arc
 Mach =   0.000     Re =     0.150 e 6     Ncrit =   9.000
   alpha    CL        CD       CDp       CM     Top_Xtr  Bot_Xtr
  ------ -------- --------- --------- -------- -------- --------
""" + _rows((a, 0.3 + a / 10, 0.012, 0.005, -0.06, 0.5, 1) for a in (0, 4, 10, -4, -8))

SWEEP = "J  CT  CP  eta\n" + _rows((j / 10, 0.11 - j**2 / 500, 0.05, 0.5) for j in range(8))

STAND = """Time (s)\tESC signal (µs)\tThrust (kgf)\tVoltage (V)\tCurrent (A)
0.0\t1000\t0.0\t12.0\t0.0
1.5\t1500\t0.2\t12.0\t2.5
3.0\t2000\t0.7\t10.0\t14.5
"""

AVL = """Plank
0.0
0 0 0.0
0.3 0.2 1.5
0.05 0.0 0.0
SURFACE
Wing
8 1.0
YDUPLICATE
0.0
ANGLE
2.5
SECTION
0.0 0.0 0.0 0.2 0.0
CONTROL
aileron 1.0 0.75 0.0 0.0 0.0 -1.0
SECTION
0.0 0.75 0.05 0.2 0.0  ! the tip
CONTROL
aileron 1.0 0.75 0.0 0.0 0.0 -1.0
SURFACE
Tail
8 1.0
TRANSLATE
0.7 0.0 0.0
SECTION
0.0 -0.2 0.0 0.1 0.0
CONTROL
d2 1.0 0.7 0.0 0.0 0.0 1.0
SECTION
0.0 0.0 0.0 0.12 0.0
CONTROL
d2 1.0 0.7 0.0 0.0 0.0 1.0
SECTION
0.0 0.2 0.0 0.1 0.0
CONTROL
d2 1.0 0.7 0.0 0.0 0.0 1.0
"""
MASS = """Lunit = 1.0 m
Munit = 0.001 kg
* 2.0 1.0 1.0 1.0
200.0 0.2 0.0 0.01 40.0 20.0 59.0 0.0 1.5 0.0 ! frame
* 1.0 1.0 1.0 1.0
+ 0.0 -0.1 0.0 0.0
200.0 -0.1 0.0 0.01 ! pack
"""


def _surface(name, y_m, **more):
    figures = {"liftSlope": 4.5, "zeroLiftDeg": -2, "stallDeg": 14, "cd0": 0.02, "cm": -0.03}
    size = {"spanM": 0.6, "chordM": 0.2, "aspectRatio": 6, "efficiency": 0.9}
    place = {"positionM": [0, y_m, 0], "rollDeg": 0, "incidenceDeg": 0}
    return {"id": name, "kind": "wing"} | place | size | figures | more


def rcforge(left=None, **both):
    wing = {"id": "skin", "kind": "wing", "massKg": 0.2, "positionM": [-0.05, 0, 0]}
    return json.dumps(
        {
            "schemaVersion": 1,
            "name": "Board",
            "parts": [wing | {"sizeM": [0.2, 1.2, 0.02], "orientationDeg": [3, 2, 10]}],
            "surfaces": [
                _surface("left", -0.3, **both | (left or {})),
                _surface("right", 0.3, **both),
            ],
            "motors": [],
            "reference": {"spanM": 1.2, "areaM2": 0.24},
        },
        indent=1,
    )
