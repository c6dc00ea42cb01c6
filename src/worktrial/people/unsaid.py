"""The lines that a scripted requester has yet to say."""

from collections.abc import Container, Iterable, Iterator

from worktrial.formats.people import Line


class Unsaid:
    """In the script's order. Those behind a write are put by until it comes, so a turn costs the same in a long script."""

    def __init__(self, lines: Iterable[Line], writes: Container[str]) -> None:
        self._lines = dict(enumerate(lines))
        self._places = {id(line): place for place, line in self._lines.items()}
        self._near: set[int] = set()
        self._behind: dict[tuple[str, int], list[int]] = {}
        for place, line in self._lines.items():
            if line.after and line.after.call in writes:
                self._behind.setdefault((line.after.call, line.after.count), []).append(place)
            else:
                self._near.add(place)

    def __iter__(self) -> Iterator[Line]:
        return iter(self._lines.values())

    def near(self) -> list[Line]:
        """Those whose stage has been reached."""
        self._near = {place for place in self._near if place in self._lines}
        return [self._lines[place] for place in sorted(self._near)]

    def reach(self, call: str, count: int) -> None:
        self._near.update(self._behind.pop((call, count), ()))

    def remove(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self._lines.pop(self._places[id(line)], None)
