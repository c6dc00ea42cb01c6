"""Puts word where people would say it: in chat, in mail or on a ticket."""

from typing import Literal, TypeAlias

from worktrial.company import dates
from worktrial.company.generator.wording import at
from worktrial.company.tables import Row
from worktrial.company.view import ASSISTANT
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.word import Word
from worktrial.scenarios.projects.prose.speaking import Speaker
from worktrial.scenarios.projects.wordings.texts import say

Place: TypeAlias = Literal["messages", "emails", "ticket_comments"]
PLACES: tuple[Place, ...] = ("messages", "emails", "ticket_comments")
BODIES = {"messages": "text", "emails": "body", "ticket_comments": "body"}
_ABOUT_THE_ACCOUNT = "Account questions"


class PostRoom:
    def __init__(self, planting: Planting, ways: int, words: list[Word], noise: set[str]) -> None:
        self.planting = planting
        self.records = planting.records
        self.speaker = Speaker(planting.draw, planting.records, ways)
        self.words = words
        self.noise = noise
        """The ids of what was planted to mislead, and decides nothing."""
        self.written: list[tuple[Place, Row]] = []
        self.covers = [word for word in words if word.kind == "cover"]
        """Also those that came to nothing."""
        self._times = {word.at for word in words}

    def time(self, minutes_ago: int) -> str:
        """No two messages share one, so there is always a latest."""
        while (time := f"{at(minutes_ago)[:-3]}{self.planting.draw.randrange(60):02d}Z") in self._times:
            continue
        self._times.add(time)
        return time

    def post(self, word: Word, said: str, place: Place, *, about: Row | None = None, is_noise: bool = False) -> Word:
        word = word._replace(id=self.write(word.author, word.at, said, place, word.answers, about))
        self.words.append(word)
        if is_noise:
            self.noise.add(word.id)
        return word

    def write(
        self, author: str, time: str, said: str, place: Place, answers: str = "", about: Row | None = None
    ) -> str:
        """`about` is the customer on whose ticket a comment goes."""
        first = self.records.find(place, answers)
        if place == "messages":
            row = self._chat(author, time, said, first)
        elif place == "emails":
            row = self._mail(author, time, said, first)
        else:
            assert about
            fields = {"ticket_id": self._ticket_of(about)["id"], "author_id": author, "body": said, "created_at": time}
            row = self.planting.add(place, **fields, public=not self.records.find("users", author))
        self.written.append((place, row))
        return str(row["id"])

    def place_of(self, id: str) -> Place:
        return next(place for place in PLACES if self.records.find(place, id))

    def can_be_answered(self, word: Word) -> bool:
        """It is all that its message says, which begins a thread that nobody has answered."""
        id, place = word.id, self.place_of(word.id)
        if place == "ticket_comments" or word.answers or word.is_aside:
            return False
        others = [row for row in self.records.having(place, "thread_id", id) if row["id"] != id]
        return self.records.get(place, id).get("thread_id") in (None, id) and not others

    def _chat(self, author: str, time: str, said: str, first: Row | None) -> Row:
        channel = first["channel_id"] if first else self.planting.draw.choice(self.records.rows("channels"))["id"]
        ts = f"{int(dates.moment(time).timestamp())}.{self.planting.draw.randrange(1000, 999_999):06d}"
        fields = {"channel_id": channel, "ts": ts, "thread_id": first and first["id"], "author_id": author}
        return self.planting.add("messages", **fields, text=said, created_at=time)

    def _mail(self, author: str, time: str, said: str, first: Row | None) -> Row:
        id = self.planting.new_id("emails")
        person = self.records.find("users", author) or self.records.find("contacts", author) or {"email": author}
        return self.planting.add(
            "emails",
            id=id,
            thread_id=first["id"] if first else id,
            sender=person["email"],
            recipients=[self.records.get("users", ASSISTANT)["email"]],
            subject=f"Re: {first['subject']}" if first else say(self.planting.draw, "mail_subjects"),
            body=f"{said}\n\n> {first['body']}" if first else said,
            sent_at=time,
        )

    def _ticket_of(self, account: Row) -> Row:
        (organization,) = self.records.having("organizations", "external_id", account["external_id"])
        tickets = self.records.having("tickets", "organization_id", organization["id"])
        found = next((each for each in tickets if each["subject"] == _ABOUT_THE_ACCOUNT), None)
        opened = dates.ago(72, self.planting.draw.random() * 24)
        return found or self.planting.ticket(
            account, _ABOUT_THE_ACCOUNT, "A running thread for this year.", created_at=opened
        )
