"""What is said about one matter: plainly, or with a twist that a careless reader misses."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from worktrial.company import dates
from worktrial.company.generator.wording import DAY
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.making.posting import Place, PostRoom
from worktrial.scenarios.projects.model.word import Kind, Word
from worktrial.scenarios.projects.prose.speaking import next_friday
from worktrial.scenarios.projects.wordings.texts import say

_LONGEST_AGO = 73 * DAY
"""The handbook counts nothing from before the first of January."""


class Story(ABC):
    """A subclass says what the matter is, and who has a say in it."""

    def __init__(self, room: PostRoom, dials: Dials, minutes_ago: int) -> None:
        self.room = room
        self.draw = room.planting.draw
        self.dials = dials
        self.minutes_ago = minutes_ago

    @abstractmethod
    def authority(self) -> str: ...

    @abstractmethod
    def outsider(self) -> str:
        """Somebody who has no say, and covers for nobody."""

    @abstractmethod
    def state(
        self, author: str, *, threaded: bool = False, frame: str = "", is_noise: bool = False, **fields: str
    ) -> Word:
        """Post the statement. `threaded` keeps it to a place that has replies, and `fields` are of `Word`."""

    @abstractmethod
    def contradict(self) -> None:
        """Somebody with a say gives the opposite view."""

    def twists(self, level: int, *, is_of_staff: bool, lasts: bool) -> list[Callable[[], object]]:
        twists: list[Callable[[], object]] = [self.plain] * 3
        twists += [self.unauthorised] * (self.dials.noise > 1) + [self.hedged] * (level > 1)
        twists += [self.taken_back] * (level > 2) + [self.for_a_period] * 2 * (level > 2 and lasts)
        if is_of_staff and level > 3:
            twists += [self.confirmed, self.by_a_deputy, self.objected_to]
        if is_of_staff and level > 4 and not self.room.planting.day:
            twists += [self.confirmed_late, self.confirmed_by_a_deputy, self.taken_back_by_another]
        return twists

    def plain(self) -> None:
        self.state(self.authority())

    def unauthorised(self) -> None:
        self.state(self.outsider(), is_noise=True)

    def hedged(self) -> None:
        self.state(self.authority(), frame="hedged", is_noise=True)

    def taken_back(self) -> None:
        first = self.state(self.authority(), threaded=True)
        self.reply(first, "retract", first.author)

    def objected_to(self) -> None:
        first = self.state(self.authority(), threaded=True)
        self.aside(first, self.outsider(), "object")

    def confirmed(self) -> None:
        first = self.state(self.outsider(), threaded=True, frame=self.draw.choice(("asking", "firm")))
        if self.room.planting.chance(0.6):
            self.reply(first, "confirm", self.authority())
        elif self.room.planting.chance(0.5):
            self.reply(first, "confirm", self.outsider())
        else:
            self.aside(first, self.authority(), "brush_off")

    def confirmed_late(self) -> None:
        """The opposite is said in between, so it matters that a confirmation counts from its own time."""
        answered = self.minutes_ago
        self.minutes_ago = min(answered + 7 * DAY, _LONGEST_AGO)
        first = self.state(self.outsider(), threaded=True, frame="asking")
        self.minutes_ago = (self.minutes_ago + answered) // 2
        self.contradict()
        self.minutes_ago = answered
        self.reply(first, "confirm", self.authority())

    def confirmed_by_a_deputy(self) -> None:
        """Asked the day before, so the question and the answer may lie on different sides of the cover's edge."""
        speaker = self._deputy()
        self.minutes_ago += DAY
        first = self.state(self.outsider(), threaded=True, frame="asking")
        self.minutes_ago -= DAY
        self.reply(first, "confirm", speaker)

    def taken_back_by_another(self) -> None:
        first = self.state(self.authority(), threaded=True)
        word = Word("", self.outsider(), self._soon(), "retract", answers=first.id)
        self.room.post(word, say(self.draw, "retract_impersonal"), self._place(first), is_noise=True)

    def for_a_period(self) -> None:
        """It begins or ends within days of the work, on either side."""
        said_on = date.fromisoformat(dates.ago(self.minutes_ago / DAY)[:10])
        edge = max(date.fromisoformat(self.room.planting.date(-3, 4)), said_on + timedelta(days=2))
        if self.room.planting.chance(0.4):
            self.state(self.authority(), start=edge.isoformat())
        else:
            is_near = abs((next_friday(said_on) - edge).days) < 5
            self.state(self.authority(), end=(next_friday(said_on) if is_near else edge).isoformat())

    def by_a_deputy(self) -> None:
        self.state(self._deputy())

    def _deputy(self) -> str:
        """It moves the story to a day of the cover, or just outside it. Where there is none, the colleague speaks."""
        principal = self.authority()
        covers = [word for word in self.room.covers if word.author == principal]
        if not covers or self.room.planting.day:
            return principal
        cover = self.draw.choice(covers)
        day = date.fromisoformat(self.draw.choice((cover.start, cover.end))) + timedelta(
            days=self.draw.choice((-1, 0, 0, 1))
        )
        self.minutes_ago = (dates.NOW.date() - day).days * DAY - self.draw.randrange(420)
        return cover.subjects[0]

    def reply(self, first: Word, kind: Kind, author: str, subjects: Sequence[str] = ()) -> None:
        word = Word("", author, self._soon(), kind, tuple(subjects), answers=first.id)
        self.room.post(word, self.room.speaker.message(word), self._place(first))

    def aside(self, first: Word, author: str, kind: str) -> None:
        self.room.write(author, self._soon(), say(self.draw, kind), self._place(first), first.id)

    def _place(self, first: Word) -> Place:
        return self.room.place_of(first.id)

    def _soon(self) -> str:
        return self.room.time(self.minutes_ago - self.draw.randint(2, 50))
