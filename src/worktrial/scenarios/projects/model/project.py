"""What a scenario of this suite says for itself. Its rules' wordings and its main document are in `wordings/projects`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.effects import Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.records import Records

Ruling: TypeAlias = Mapping[str, str]
"""What the prevailing rule gives for each decision, and `yes` or `no` for each fact that the work consults."""


@dataclass(frozen=True)
class Item:
    """One case. No customer has two."""

    account: Row
    rows: Mapping[str, Row]
    """By table, the rows that the work may change."""
    is_marked: bool = False
    """It has the project's own mark, which rules may ask about."""
    links: tuple[str, ...] = field(default=())
    """Further ids by which a new row belongs to it."""


class Project(ABC):
    name: ClassVar[str]
    level: ClassVar[Literal["batch", "L3", "L4"]]
    role: ClassVar[str]
    columns: ClassVar[Mapping[str, tuple[str, ...]]]
    """By table, what the work sets."""
    makes: ClassVar[Mapping[str, str]] = {}
    """By table, the column in which a new row names its case."""
    reads: ClassVar[Mapping[str, Row]] = {}
    """By table, the filters of a search that the solver needs beyond its usual ones."""
    consults: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def plant(self, planting: Planting, account: Row) -> None:
        """Give the customer a case."""

    @abstractmethod
    def plant_decoy(self, planting: Planting, account: Row) -> None:
        """Give the customer something that looks like a case, and is none."""

    @abstractmethod
    def items(self, records: Records) -> Iterator[Item]: ...

    @abstractmethod
    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        """How the case should stand, whatever of that is so already."""
