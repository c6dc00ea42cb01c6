"""The writes that an agent has made in a replayed trial."""

from collections.abc import Hashable, Iterable, Iterator
from copy import copy

from worktrial.gateway.operations import Operation


class Written:
    """Each write that took effect, with the place of the recorded one that it matched, or None."""

    def __init__(self) -> None:
        self.in_order: list[tuple[Operation, int | None]] = []
        self.matched: set[int] = set()
        self.latest = -1
        """Of those matched, the one that the log made last."""
        self._by_subject: dict[Hashable, tuple[int, ...]] = {}

    def __iter__(self) -> Iterator[tuple[Operation, int | None]]:
        return iter(self.in_order)

    def __len__(self) -> int:
        return len(self.in_order)

    def add(self, write: Operation, matched: int | None, subjects: Iterable[Hashable]) -> None:
        for name in subjects:
            self._by_subject[name] = (*self._by_subject.get(name, ()), len(self))
        self.in_order.append((write, matched))
        if matched is not None:
            self.matched.add(matched)
            self.latest = max(self.latest, matched)

    def to(self, subjects: Iterable[Hashable]) -> list[int | None]:
        """What the writes to any of these records matched, in order."""
        places = {place for name in subjects for place in self._by_subject.get(name, ())}
        return [self.in_order[place][1] for place in sorted(places)]

    def fork(self) -> "Written":
        other = copy(self)
        other.in_order, other.matched, other._by_subject = list(self), set(self.matched), dict(self._by_subject)
        return other
