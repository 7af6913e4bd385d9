"""Reads the geometry file of the vortex-lattice program AVL (Drela and Youngren)."""

import re
from collections import deque
from dataclasses import dataclass, field

from aircraft.importing.source import Line, Source, leading_numbers
from components.base.math.vectors import ZERO, Vec

_MOST_SECTIONS = 400
# AVL reads four letters of a keyword. Each has so many lines after it, and what happens instead.
_DROPPED = {
    "COMP": (1, "neighbouring surfaces are grouped by their places"),
    "INDE": (1, "neighbouring surfaces are grouped by their places"),
    "NOWA": (0, "the surface makes lift like any other. For a fuselage, use BODY"),
    "NOAL": (0, "the surface meets the air like any other"),
    "CDCL": (1, "drag comes from the airfoils"),
    "DESI": (1, "each design variable is 0"),
    "CORE": (1, "there is no lattice"),
    "BSEC": (1, "a body's shape comes from BFILE"),
}
_DETAILS = ("NACA", "AFIL", "AIRF", "CLAF", "CONT")


@dataclass(frozen=True)
class Hinge:
    name: str
    gain: float
    at: float
    """As a fraction of the chord. If negative, the nose moves."""
    axis: Vec
    twin_sign: float


@dataclass
class Section:
    nose: Vec
    chord: float
    incidence_deg: float
    airfoil: str | int | tuple[Line, ...] | None = None
    """A file's name, NACA's four digits, or coordinates."""
    slope_factor: float = 1.0
    hinges: list[Hinge] = field(default_factory=list)


@dataclass
class Shape:
    """A surface or a body, in AVL's axes: aft, right and up."""

    name: str
    is_body: bool
    twin_y: float | None = None
    scale: Vec = Vec(1.0, 1.0, 1.0)  # noqa: RUF009 (a tuple)
    shift: Vec = ZERO
    incidence_deg: float = 0.0
    sections: list[Section] = field(default_factory=list)
    file: str | None = None
    has_load: bool = True

    def place(self, at: Vec) -> Vec:
        return Vec(*(own * scale + by for own, scale, by in zip(at, self.scale, self.shift)))


def in_body_m(at: Vec, unit_m: float) -> Vec:
    return Vec(-at.x, at.y, -at.z) * unit_m


def is_geometry(source: Source) -> bool:
    firsts = {line.words[0].upper().rstrip("0123456789") for line in source.lines}
    has_body = "BODY" in firsts and firsts & {"BFIL", "BFILE"}
    return bool(has_body or (firsts & {"SECT", "SECTION"} and firsts & {"SURF", "SURFACE"}))


def _statements(source: Source) -> list[Line]:
    return [line for line in source.lines if line.words[0][0] not in "#!%"]


class Geometry:
    def __init__(self, source: Source, warnings: list[str]) -> None:
        self._source, self._warnings = source, warnings
        self._lines = deque(_statements(source))
        self.shapes: list[Shape] = []
        self._read_header()
        while self._lines:
            self._read_keyword(self._lines.popleft())
        if sum(len(shape.sections) for shape in self.shapes) > _MOST_SECTIONS:
            raise source.error(f"has more than {_MOST_SECTIONS} sections, the limit.")
        for shape in (shape for shape in self.shapes if not shape.has_load):
            warnings.append(f"{shape.name!r} is dropped, since NOLOAD leaves it out of the forces.")
        self.shapes = [shape for shape in self.shapes if shape.has_load]
        for shape in (shape for shape in self.shapes if not shape.is_body):
            if len(shape.sections) < 2:
                raise source.error(f"the surface {shape.name!r} needs two sections or more.")
        if all(shape.is_body for shape in self.shapes):
            raise source.error("has no SURFACE that bears a load. Add one.")

    def _read_header(self) -> None:
        """The title may be several lines or begin with a number, so look for three triples."""
        head: list[Line] = []
        while len(head) < 3 or any(len(line.values) < 3 for line in head[-3:]):
            if not self._lines or self._lines[0].text.upper() in ("SURFACE", "SECTION"):
                raise self._source.error(
                    "should begin with a title, Mach, 'iYsym iZsym Zsym', 'Sref Cref Bref' and "
                    "'Xref Yref Zref', each on its line."
                )
            head.append(self._lines.popleft())
        symmetry, sizes, centre = (self._source.numbers(line, 3, "") for line in head[-3:])
        self.title = _uncommented(head[-5]) if len(head) > 4 else ""
        self.is_half = symmetry[0] != 0
        self.area, self.chord, self.span = sizes
        self.centre = Vec(*centre)
        if len(head) > 3 and any(head[-4].values[:1]):
            self._warnings.append("Mach is dropped: it follows from the speed in flight.")
        if self.is_half:
            self._warnings.append("It is half of an aircraft (iYsym), so the rest is mirrored.")
        if symmetry[1]:
            self._warnings.append("The ground plane (iZsym) is dropped.")
        if self._lines and self._lines[0].values and self._lines.popleft().values[0]:
            self._warnings.append("CDp is dropped: drag comes from the sections and bodies.")

    def _next(self, keyword: Line) -> Line:
        if not self._lines:
            raise self._source.error(f"the file ends within {keyword.words[0]}.", keyword)
        return self._lines.popleft()

    def _numbers(self, keyword: Line, meaning: str) -> list[float]:
        return self._source.numbers(self._next(keyword), len(meaning.split()), meaning)

    def _read_keyword(self, line: Line) -> None:
        key = line.words[0][:4].upper()
        if key in ("SURF", "BODY"):
            self.shapes.append(Shape(_uncommented(self._next(line)), key == "BODY"))
            self._numbers(line, "Nchord Cspace")
            return
        shape = self.shapes[-1] if self.shapes else None
        if key in _DROPPED:
            count, instead = _DROPPED[key]
            self._warnings.append(f"{line.words[0].upper()[:20]} is dropped: {instead}.")
            for _ in range(count):
                self._next(line)
        elif key == "EOF":
            if self._lines:
                self._warnings.append(f"All after EOF, on line {line.number}, is dropped.")
            self._lines.clear()
        elif not (shape and self._read_into(shape, key, line)):
            if line.values or key in _DETAILS:
                message = f"{line.text[:40]!r} is out of place. Check the keyword above it."
                raise self._source.error(message, line)
            self._warnings.append(f"Line {line.number} is not known: {line.text[:40]!r}.")

    def _read_into(self, shape: Shape, key: str, line: Line) -> bool:
        """False if the keyword is none of this shape's."""
        if key in (*_DETAILS, "BFIL") and leading_numbers(line.words[1:]) not in ([], [0, 1]):
            self._warnings.append("An outline's range of x/c is dropped, and all of it is used.")
        match key:
            case "YDUP":
                (shape.twin_y,) = self._numbers(line, "Ydupl")
            case "SCAL":
                shape.scale = Vec(*self._numbers(line, "Xscale Yscale Zscale"))
            case "TRAN":
                shape.shift = Vec(*self._numbers(line, "dX dY dZ"))
            case "ANGL" | "AINC":
                (shape.incidence_deg,) = self._numbers(line, "dAinc")
                if shape.is_body and shape.incidence_deg:
                    self._warnings.append(f"The ANGLE of the body {shape.name!r} is dropped.")
            case "NOLO":
                shape.has_load = False
            case "BFIL" if shape.is_body:
                shape.file = _uncommented(self._next(line))
            case "SECT" if not shape.is_body:
                *nose, chord, incidence_deg = self._numbers(line, "Xle Yle Zle Chord Ainc")
                shape.sections.append(Section(Vec(*nose), chord, incidence_deg))
            case _ if key in _DETAILS and shape.sections:
                self._read_detail(key, line, shape.sections[-1])
            case _:
                return False
        return True

    def _read_detail(self, key: str, line: Line, section: Section) -> None:
        match key:
            case "NACA":
                section.airfoil = int(self._numbers(line, "digits")[0])
            case "AFIL":
                section.airfoil = _uncommented(self._next(line))
            case "AIRF":
                points = []
                while self._lines and self._lines[0].values:
                    points.append(self._lines.popleft())
                section.airfoil = tuple(points)
            case "CLAF":
                (factor,) = self._numbers(line, "CLaf")
                if 0 < factor < 2:
                    section.slope_factor = factor
                else:
                    self._warnings.append("A CLAF that is not between 0 and 2 is 1, as in AVL.")
            case "CONT":
                section.hinges.append(self._hinge(self._next(line)))

    def _hinge(self, row: Line) -> Hinge:
        """As in AVL, the numbers that are left out give an all-moving surface with a gain of 1."""
        values = self._source.optional_numbers(row, row.words[1:])
        if not values and row.words[0].upper() in ("SECTION", "SURFACE", "CONTROL"):
            raise self._source.error("should give name, gain, Xhinge, X Y Z and SgnDup.", row)
        gain, at = [*values[:2], *(1.0, 0.0)[len(values) :]]
        axis = Vec(*values[2:5]) if len(values) >= 5 else ZERO
        return Hinge(row.words[0].lower(), gain, at, axis, values[5] if values[5:] else 1.0)


def _uncommented(line: Line) -> str:
    quoted = re.match(r'"([^"]+)"', line.text)
    return re.split(r"[!|]|\s#", quoted[1] if quoted else line.text)[0].strip(' \t;,"')
