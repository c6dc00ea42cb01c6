"""A page as the reference reads it: from the browser's reply, and nothing else."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from worktrial.formats.record import loads

_TEXT = r'"(?:[^"\\]|\\.)*"'
_PIECE = re.compile(rf"(?:(?P<role>\w+) (?P<name>{_TEXT}) \[(?P<ref>\w+)\](?: (?P<url>/\S*))?|(?P<text>{_TEXT})|\|)")
_HEAD = re.compile(rf"( *)(\w+)(?: ({_TEXT}))?(:| \[)")


@dataclass(frozen=True)
class Piece:
    """A text, or a control."""

    text: str
    role: str = "text"
    ref: str = ""
    url: str | None = None
    state: str = ""
    """What the line says of a control after its reference."""


@dataclass(frozen=True)
class Line:
    role: str
    name: str
    inside: tuple[tuple[str, str], ...]
    """The role and name of each thing that holds it."""
    cells: list[list[Piece]]
    """Only a table's row has more than one."""

    @property
    def pieces(self) -> list[Piece]:
        return self.cells[0]

    def is_in(self, role: str, name: str | None = None) -> bool:
        return any(own == role and name in (None, called) for own, called in (*self.inside, (self.role, self.name)))


class Page:
    def __init__(self, reply: str) -> None:
        head, _, tree = reply.partition("\n\n")
        facts = dict(line.split(": ", 1) for line in head.split("\n"))
        self.title: str = loads(facts["Page"])
        self.address = facts["Address"]
        self.status = int(facts.get("Status", 200))
        self.lines = list(_lines(tree))

    def within(self, role: str, name: str | None = None) -> list[Line]:
        return [line for line in self.lines if line.is_in(role, name)]

    def said_in(self, role: str) -> str:
        return " ".join(piece.text for piece in pieces_of(self.within(role)))


def pieces_of(lines: Iterable[Line]) -> Iterator[Piece]:
    for line in lines:
        for cell in line.cells:
            yield from cell


def _lines(tree: str) -> Iterator[Line]:
    holders: list[tuple[str, str]] = []
    for text in tree.split("\n"):
        if not (head := _HEAD.match(text)):
            continue
        role, name = head[2], loads(head[3] or '""')
        del holders[len(head[1]) :]
        if head[4] == ":":
            cells = _cells(text[head.end() :])
        else:
            control = _PIECE.search(text)
            assert control
            cells = [[Piece(name, role, control["ref"], control["url"], text[control.end() :])]]
        yield Line(role, name, tuple(holders), cells)
        holders.append((role, name))


def _cells(text: str) -> list[list[Piece]]:
    cells: list[list[Piece]] = [[]]
    for found in _PIECE.finditer(text):
        if found[0] == "|":
            cells.append([])
        elif found["text"]:
            cells[-1].append(Piece(loads(found["text"])))
        else:
            cells[-1].append(Piece(loads(found["name"]), found["role"], found["ref"], found["url"]))
    return cells
