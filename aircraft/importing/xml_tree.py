"""XML as a small tree with tags in lower case, and limits that stop a file made to do harm."""

import re
from collections.abc import Iterator
from xml.parsers import expat

import numpy as np

from aircraft.importing.source import Source
from aircraft.text_tables import parse_number
from components.base.errors import InputError
from components.base.tables import Floats

MOST_ELEMENTS = 500_000
MOST_DEPTH = 64
MOST_NUMBERS = 10_000
_SMALLEST, _LARGEST = 1e-20, 1e15  # so that no quotient overflows
_SKIPPED = {"tri_list"}  # the triangles of a mesh in OpenVSP, which may be millions
_PROLOGUE = re.compile(r"<!--.*?-->|<[?!][^>]*>", re.S)
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


def root_tag(source: Source) -> str:
    """Empty if it is not XML."""
    found = re.match(r"[\s\]>]*<([\w.:-]+)", _PROLOGUE.sub("", source.text[:10_000]))
    return found[1].lower() if found else ""


class Element:
    """Its text is that of its `Value`, if it has one, as OpenVSP's numbers do."""

    __slots__ = ("children", "line", "source", "tag", "text")

    def __init__(self, source: Source, tag: str, line: int, text: str = "") -> None:
        self.source, self.tag, self.line, self.text = source, tag, line, text
        self.children: list[Element] = []

    def error(self, message: str) -> InputError:
        return self.source.error(f"line {self.line}: <{self.tag[:40]}> {message}")

    def every(self, path: str) -> list["Element"]:
        """Slashes part its tags, and * is any tag."""
        found = [self]
        for tag in path.split("/"):
            found = [child for each in found for child in each.children if tag in ("*", child.tag)]
        return found

    def first(self, path: str) -> "Element":
        """An empty one if there is none, so that all that it would hold is missing."""
        return next(iter(self.every(path)), None) or Element(self.source, path, self.line)

    def descendants(self, tag: str) -> Iterator["Element"]:
        for child in self.children:
            yield from [child] if child.tag == tag else child.descendants(tag)

    def words(self, path: str) -> str:
        return " ".join(self.first(path).text.split())

    def number(self, path: str, default: float | None = None) -> float:
        if (found := self.first(path)).text:
            return found._number(found.text)
        if default is None:
            raise self.error(f"has no <{path.rpartition('/')[2]}>. Export the file again.")
        return default

    def flag(self, path: str, default: bool = False) -> bool:
        found = self.first(path)
        if found.text and found.text.lower() not in _FLAGS:
            raise found.error(f"should be true or false, not {found.text[:40]!r}.")
        return _FLAGS.get(found.text.lower(), default)

    def numbers(self) -> Floats:
        cells = re.split(r"\s*[,;]\s*|\s+", self.text.strip(",; "), maxsplit=MOST_NUMBERS)
        if len(cells) > MOST_NUMBERS:
            raise self.error(f"has more than {MOST_NUMBERS:,} numbers, the limit.")
        return np.array([self._number(cell) for cell in cells if self.text])

    def point(self) -> Floats:
        """The origin if it is empty. Commas with no space after them may be decimal ones."""
        if not self.text:
            return np.zeros(3)
        for separator in (r"\s*[,;]\s*", r"[,;]?\s+|;"):
            if len(cells := re.split(separator, self.text[:200].rstrip(",;"))) == 3:
                return np.array([self._number(cell) for cell in cells])
        raise self.error(f"should give x, y and z, not {self.text[:60]!r}.")

    def _number(self, cell: str) -> float:
        # No program groups thousands here, so a comma is a decimal one.
        value = parse_number(cell.replace(",", "."))
        if value is None or abs(value) > _LARGEST:
            raise self.error(f"should give a number, not {cell[:40]!r}. Correct it.")
        return value if abs(value) > _SMALLEST else 0.0


def read_tree(source: Source) -> Element:
    text = source.text.lstrip()
    blank_lines = source.text.count("\n", 0, len(source.text) - len(text))
    parser, count = expat.ParserCreate(), 0
    parser.buffer_text = True
    top = Element(source, "", 1)
    trail: list[tuple[Element, list[str]]] = [(top, [])]

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        line, parent = parser.CurrentLineNumber + blank_lines, trail[-1][0]
        element = parent
        if parent.tag not in _SKIPPED:
            element = Element(source, tag.lower(), line, attributes.get("Value", "").strip())
            parent.children.append(element)
            count += 1
        trail.append((element, []))
        if len(trail) > MOST_DEPTH + 1:
            raise element.error(f"lies within more than {MOST_DEPTH} others, the limit.")
        if count > MOST_ELEMENTS:
            raise source.error(
                f"has more than {MOST_ELEMENTS:,} elements, the limit. Remove some of its parts."
            )

    def end(_: str) -> None:
        element, pieces = trail.pop()
        element.text = element.text or "".join(pieces).strip()

    def check_doctype(_name: str, _system: str | None, _public: str | None, has_own: bool) -> None:
        if has_own:
            raise source.error(
                "defines entities or the like in its DOCTYPE, which no design program does. "
                "Export it again."
            )

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: trail[-1][1].append(piece)
    parser.StartDoctypeDeclHandler = check_doctype
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise source.error(
            f"line {error.lineno + blank_lines}: is not sound XML: {expat.ErrorString(error.code)}."
            " If it was cut short or edited, export it again."
        ) from None
    return top.children[0]
