"""Reads the geometry file of the vortex-lattice program AVL (Drela and Youngren)."""

import re
from collections import deque
from dataclasses import dataclass, field

from aircraft.importing.source import Line, Source, leading_numbers
from components.base.vectors import ZERO, Vec

_MOST_SECTIONS = 400
# AVL reads four letters of a keyword. Each of these has so many lines after it.
_DROPPED = {"COMP": 1, "INDE": 1, "NOWA": 0, "NOAL": 0, "NOLO": 0, "CDCL": 1, "DESI": 1, "CORE": 1}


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

    def place(self, at: Vec) -> Vec:
        return Vec(*(own * scale + by for own, scale, by in zip(at, self.scale, self.shift)))


def starts_shape(line: Line) -> bool:
    return bool(re.fullmatch(r"SURF(ACE)?|BODY", line.words[0].upper())) and all(
        word[0] in "!#|" for word in line.words[1:2]
    )


class Geometry:
    def __init__(self, source: Source, warnings: list[str]) -> None:
        self._source, self._warnings = source, warnings
        self._lines = deque(line for line in source.lines if line.words[0][0] not in "#!%")
        self.shapes: list[Shape] = []
        self._read_header()
        while self._lines:
            self._read_keyword(self._lines.popleft())
        if sum(len(shape.sections) for shape in self.shapes) > _MOST_SECTIONS:
            raise source.error(f"has more than {_MOST_SECTIONS} sections, the limit.")

    def _read_header(self) -> None:
        head = []
        while self._lines and not starts_shape(self._lines[0]):
            head.append(self._lines.popleft())
        # The title may be several lines or begin with a number, so count back from the end.
        triples = [index for index, line in enumerate(head) if len(line.values) >= 3][-3:]
        if len(triples) < 3 or triples[2] - triples[0] != 2:
            raise self._source.error(
                "should begin with a title, Mach, 'iYsym iZsym Zsym', 'Sref Cref Bref' and "
                "'Xref Yref Zref', each on its line."
            )
        symmetry, sizes, centre = (head[index].values for index in triples)
        self.title = _uncommented(head[triples[0] - 2]) if triples[0] > 1 else ""
        self.is_half = symmetry[0] != 0
        self.area, self.chord, self.span = sizes[:3]
        self.centre = Vec(*centre[:3])
        if min(sizes[:3]) <= 0:
            raise self._source.error("Sref, Cref and Bref should be above 0.", head[triples[1]])
        if symmetry[1]:
            self._warnings.append("The ground plane (iZsym) is dropped.")
        if any(any(line.values[:1]) for line in head[triples[2] + 1 :]):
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
        shape = self.shapes[-1]
        match key:
            case "YDUP":
                (shape.twin_y,) = self._numbers(line, "Ydupl")
            case "SCAL":
                shape.scale = Vec(*self._numbers(line, "Xscale Yscale Zscale"))
            case "TRAN":
                shape.shift = Vec(*self._numbers(line, "dX dY dZ"))
            case "ANGL" | "AINC":
                (shape.incidence_deg,) = self._numbers(line, "dAinc")
            case "BFIL":
                shape.file = _uncommented(self._next(line))
            case "SECT":
                *nose, chord, incidence_deg = self._numbers(line, "Xle Yle Zle Chord Ainc")
                shape.sections.append(Section(Vec(*nose), chord, incidence_deg))
            case "NACA" | "AFIL" | "AIRF" | "CLAF" | "CONT" if shape.sections:
                self._read_detail(key, line, shape.sections[-1])
            case _ if key in _DROPPED:
                self._warnings.append(f"{line.words[0].upper()} is dropped.")
                for _ in range(_DROPPED[key]):
                    self._next(line)
            case _ if line.values or key in ("NACA", "AFIL", "AIRF", "CLAF", "CONT"):
                message = f"{line.text[:40]!r} is out of place. Check the keyword above it."
                raise self._source.error(message, line)
            case _:
                self._warnings.append(f"Line {line.number} is not known: {line.text[:40]!r}.")

    def _read_detail(self, key: str, line: Line, section: Section) -> None:
        if leading_numbers(line.words[1:]) not in ([], [0, 1]):
            self._warnings.append("An airfoil's range of x/c is dropped, and all of it is used.")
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
                (section.slope_factor,) = self._numbers(line, "CLaf")
            case "CONT":
                row = self._next(line)
                row = row._replace(values=leading_numbers(row.words[1:]))
                gain, at, *axis = self._source.numbers(row, 5, "name gain Xhinge X Y Z SgnDup")
                twin_sign = row.values[5] if len(row.values) > 5 else 1.0
                section.hinges.append(Hinge(row.words[0].lower(), gain, at, Vec(*axis), twin_sign))


def _uncommented(line: Line) -> str:
    return re.split(r"[!|]|\s#", line.text)[0].strip(' \t;,"')
