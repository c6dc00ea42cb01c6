"""Word that decides a case, and is said in passing, where a reader who sorts messages by their subject will not look."""

from collections.abc import Iterable, Sequence
from itertools import islice

from worktrial.company.generator.wording import at
from worktrial.company.tables import Row
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.making.news import News
from worktrial.scenarios.projects.making.posting import BODIES, PostRoom
from worktrial.scenarios.projects.model.reasoning import Reasoning
from worktrial.scenarios.projects.model.word import NO, YES, Word, authorities, value_of
from worktrial.scenarios.projects.prose.circles import members, traits
from worktrial.scenarios.projects.wordings.texts import say, spelled, text

_WITHIN_DAYS = 21
_MOST_TRIES = 80


class Asides:
    """One of each kind, so that finding one does not give the search that finds the next."""

    def __init__(self, room: PostRoom, dials: Dials, day: Reasoning, asked: Sequence[str], spare: list[Row]) -> None:
        """`asked` are the matters that the rules ask about, and `spare` the customers that have no case."""
        self._room = room
        self._draw = room.planting.draw
        self._dials = dials
        self._day = day
        self._asked = asked
        self._spare = spare
        self._leads: list[str] = self._draw.sample(text("aside"), 2)

    def plant(self, deciding: Iterable[tuple[str, str]]) -> None:
        """`deciding` gives cases, each with a matter that would change its work."""
        kinds = [self._take_back_by_date, self._take_back_below_a_quote, self._speak_of_a_circle]
        for case, matter in islice(deciding, _MOST_TRIES):
            account, standing = self._day.items[case].account, self._day.facts[case].get(matter)
            minutes_ago = self._room.planting.minutes_ago(_WITHIN_DAYS)
            if standing is None or standing.at[:10] < at(minutes_ago)[:10]:
                planted = next((kind for kind in kinds if kind(account, matter, minutes_ago)), None)
                kinds = [kind for kind in kinds if kind != planted]
            if not kinds:
                return

    def _take_back_by_date(self, account: Row, matter: str, minutes_ago: int) -> bool:
        first = self._lone_word(account, matter)
        if first is None or text("facts")[matter]["by"] != "signatory" or not self._is_alone_on_its_day(first):
            return False
        host = self._host(account, first.author, self._other_matters(matter), minutes_ago)
        said = say(self._draw, "taken_back", date=spelled(self._draw, first.at[:10]))
        self._append(Word(host.id, host.author, host.at, "retract", answers=first.id), self._in_passing(said))
        return True

    def _take_back_below_a_quote(self, account: Row, matter: str, minutes_ago: int) -> bool:
        room, first = self._room, self._lone_word(account, matter)
        if first is None or room.place_of(first.id) != "emails" or not room.can_be_answered(first):
            return False
        time = room.time(minutes_ago)
        id = room.write(first.author, time, say(self._draw, "above_the_quote"), "emails", first.id)
        self._append(
            Word(id, first.author, time, "retract", answers=first.id), "\n\n" + say(self._draw, "below_the_quote")
        )
        return True

    def _speak_of_a_circle(self, account: Row, matter: str, minutes_ago: int) -> bool:
        records, draw, by = self._room.records, self._draw, text("facts")[matter]["by"]
        others = [each for each in self._spare if by != "owner" or each["owner_id"] == account["owner_id"]]
        if by == "signatory" or not (others and self._other_matters(matter)):
            return False
        circle = say(draw, "circles", **traits(account, records))
        value = value_of(matter not in self._day.marks[account["id"]])
        clause = draw.choice(text("facts")[matter][value]).format(who=text("member"))
        author = draw.choice(authorities(matter, account, records))
        host = self._host(draw.choice(others), author, self._other_matters(matter), minutes_ago)
        word = Word(host.id, author, host.at, "fact", members(circle, records), matter, value)
        self._append(word, self._in_passing(say(draw, "of_a_circle", circle=circle, clause=clause)))
        return True

    def _lone_word(self, account: Row, matter: str) -> Word | None:
        """The word that makes the thing so, where no other would if it were taken back."""
        standing = self._day.facts[account["id"]].get(matter)
        for_it = [word for word in self._day.hearing.all_said(account["id"], matter) if word.value == YES]
        return standing if for_it == [standing] else None

    def _is_alone_on_its_day(self, word: Word) -> bool:
        """Then a date leaves no doubt which of a contact's messages is meant."""
        records = self._room.records
        address = records.get("contacts", word.author)["email"]
        times = [row["sent_at"] for row in records.having("emails", "sender", address)]
        times += [row["created_at"] for row in records.having("ticket_comments", "author_id", word.author)]
        return sum(time[:10] == word.at[:10] for time in times) == 1

    def _other_matters(self, matter: str) -> list[str]:
        """Those in which the same people have a say, and that no rule of this work asks about."""
        facts = text("facts")
        return [each for each in facts if facts[each]["by"] == facts[matter]["by"] and each not in self._asked]

    def _host(self, named: Row, author: str, matters: Sequence[str], minutes_ago: int) -> Word:
        """Post the message that will carry the aside. The key has no need of what it says."""
        matter, value = self._draw.choice(matters), self._draw.choice((YES, NO))
        News(self._room, self._dials, named, matter, value, minutes_ago).state(author, threaded=True)
        return self._room.words.pop()

    def _in_passing(self, said: str) -> str:
        return " " + self._leads.pop().format(said=said)

    def _append(self, word: Word, said: str) -> None:
        place = self._room.place_of(word.id)
        row, body = self._room.records.get(place, word.id), BODIES[place]
        self._room.records.put(place, row | {body: row[body] + said})
        self._room.words.append(word._replace(is_aside=True))
