"""How one trial's interface differs from the usual one. All of it is drawn from the seed."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from worktrial.company.service import PAGE
from worktrial.formats.interface import ChangeKind
from worktrial.web.pages.labels import Wordings

Item = TypeVar("Item")
_PAGE_SIZES = (5, 10, 15)
_LATEST_PAGE = 4
"""An interruption comes within so many pages, so that a short task meets it too."""


@dataclass(frozen=True)
class Design:
    seed: str = ""
    changes: tuple[ChangeKind, ...] = ()

    def draw(self, *purpose: str) -> random.Random:
        return random.Random(repr((self.seed, purpose)))

    def interrupts_at(self, kind: ChangeKind) -> int | None:
        """The number of the page. The first is where the browser starts."""
        return self.draw(kind).randint(2, _LATEST_PAGE) if kind in self.changes else None


@dataclass
class Look:
    """The design as one page uses it, which notes what that page shows of it."""

    design: Design
    met: list[ChangeKind] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)

    def meets(self, kind: ChangeKind) -> None:
        if kind not in self.met:
            self.met.append(kind)

    def say(self, wordings: Wordings) -> str:
        """The same on every page of a trial."""
        usual, *others = wordings
        if not others or "renamed_labels" not in self.design.changes:
            return usual
        self.meets("renamed_labels")
        field_name = usual.partition(":")[0]  # Both ends of a range follow their field.
        self.renamed[usual] = self.design.draw("label", field_name).choice(others)
        return self.renamed[usual]

    def arranged(self, kind: ChangeKind, place: str, items: Sequence[Item]) -> list[Item]:
        if kind not in self.design.changes or len(items) < 2:
            return list(items)
        self.meets(kind)
        order = list(range(len(items)))
        self.design.draw(kind, place).shuffle(order)
        if order == sorted(order):
            order.reverse()
        return [items[n] for n in order]

    @property
    def page_size(self) -> int:
        return self.design.draw("page_size").choice(_PAGE_SIZES) if "page_size" in self.design.changes else PAGE
