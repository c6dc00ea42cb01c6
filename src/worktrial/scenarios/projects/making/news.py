"""What is said about customers."""

from collections.abc import Sequence

from worktrial.company.tables import Row
from worktrial.scenarios.projects.making.amendments import bystander
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.making.posting import PLACES, Place, PostRoom
from worktrial.scenarios.projects.making.stories import Story
from worktrial.scenarios.projects.model.customers import DAY_TO_DAY, SIGNATORY, contact_of
from worktrial.scenarios.projects.model.word import NO, YES, Word, authorities, value_of
from worktrial.scenarios.projects.prose.clauses import values_of
from worktrial.scenarios.projects.prose.reports import OTHER, WHO, suitable
from worktrial.scenarios.projects.wordings.texts import say, text


class News(Story):
    def __init__(self, room: PostRoom, dials: Dials, account: Row, matter: str, value: str, minutes_ago: int) -> None:
        super().__init__(room, dials, minutes_ago)
        self._account = account
        self._matter = matter
        self._value = value
        self._by: str = text("facts")[matter]["by"]

    def tell(self) -> None:
        is_of_staff, lasts = self._by != "signatory", "lasts" in text("facts")[self._matter]
        twists = self.twists(self.dials.word, is_of_staff=is_of_staff, lasts=lasts)
        if is_of_staff and self.dials.word > 3:
            twists += [self._misdirected, self._widened]
        if is_of_staff and self.dials.word > 4:
            twists += [self._widened_by_another] + [self._through_the_parent] * 3 * bool(self._account.get("parent_id"))
        self.draw.choice(twists)()

    def contradict(self) -> None:
        opposite = value_of(self._value == NO)
        News(self.room, self.dials, self._account, self._matter, opposite, self.minutes_ago).plain()

    def authority(self) -> str:
        return self.draw.choice(authorities(self._matter, self._account, self.room.records))

    def outsider(self) -> str:
        records, account = self.room.records, self._account
        if self._by == "owner" and self.room.planting.chance(0.5):
            sellers = records.having("users", "role", "sales_rep")
            return str(
                self.draw.choice([each for each in sellers if each["active"] and each["id"] != account["owner_id"]])[
                    "id"
                ]
            )
        if self._by != "signatory":
            return bystander(self.room)
        contacts = [
            each["id"] for each in records.having("contacts", "account_id", account["id"]) if each["title"] != SIGNATORY
        ]
        forged = contact_of(account, SIGNATORY, records)["email"].replace(".example", "-mail.example")
        return str(self.draw.choice([*contacts, account["owner_id"], forged]))

    def state(
        self, author: str, *, threaded: bool = False, frame: str = "", is_noise: bool = False, **fields: str
    ) -> Word:
        place = self._place_for(author, threaded=threaded)
        word = Word(
            "", author, self.room.time(self.minutes_ago), "fact", (self._account["id"],), self._matter, self._value
        )
        word = word._replace(
            start=fields.get("start", ""), end=fields.get("end", ""), is_hedged=frame in ("hedged", "asking")
        )
        about, who = self._account, self._shorthand(author, place)
        if place == "ticket_comments" and self.dials.word > 4 and (relative := self._relative()):
            about, who = relative, "" if who == text("this_customer") else who
        if self._gives_figures(author, frame):
            word, said = self._report(word, who, alone=threaded)
            return self.room.post(word, said, place, about=about, is_noise=is_noise and not word.beside)
        more = ""
        if not (threaded or frame) and self.room.records.find("users", author) and self.dials.word > 3:
            word, more = self._with_others(word)
        said = self.room.speaker.message(word, who=who, frame=frame, more=more)
        return self.room.post(word, said, place, about=about, is_noise=is_noise and not more)

    def _relative(self) -> Row | None:
        """Now and then, the parent: people of a group write on its ticket about their own company."""
        parent = self.room.records.find("accounts", self._account.get("parent_id"))
        return parent if parent and self.room.planting.chance(0.3) else None

    def _gives_figures(self, author: str, frame: str) -> bool:
        """A signatory's report says "we", so it suits only the customer's own people."""
        suits = frame != "asking" and (self._by != "signatory" or self.room.records.find("contacts", author))
        return bool(self.dials.reports and suits and self.room.planting.chance(self.dials.reports))

    def _report(self, word: Word, who: str, *, alone: bool) -> tuple[Word, str]:
        """`alone` where a reply will follow, which must leave no doubt whom it is about."""
        speaker = self.room.speaker
        report = self.draw.choice(suitable(self._matter, tentative=word.is_hedged, alone=alone))
        figures = report.draw_figures(self.draw, is_so=self._value == YES)
        customers, other = {WHO: who or speaker.who(self._account["id"])}, ""
        if report.names_another:
            customers[OTHER] = speaker.who(other := self._another())
        return report.in_word(word, figures, other), speaker.report(word, report.written(customers, figures))

    def _place_for(self, author: str, *, threaded: bool) -> Place:
        records = self.room.records
        if records.find("users", author):
            places: Sequence[Place] = ("messages", "messages", *PLACES[: 2 if threaded else self.dials.word])
        else:
            places = (
                PLACES[1:] if records.find("contacts", author) and not threaded and self.dials.word > 2 else ["emails"]
            )
        return self.draw.choice(places)

    def _shorthand(self, author: str, place: Place) -> str:
        if self.room.records.find("contacts", author):
            return str(text("own_company"))
        if not self.room.records.find("users", author):
            return str(self._account["name"])
        return str(text("this_customer")) if place == "ticket_comments" else ""

    def _with_others(self, word: Word) -> tuple[Word, str]:
        chance = self.room.planting.chance
        subsidiaries = self._subsidiaries(self._account)
        if subsidiaries and chance(0.5):
            return word._replace(subjects=(*word.subjects, *subsidiaries)), say(self.draw, "group")
        if not chance(0.3):
            return word, ""
        other = self._another()
        if chance(0.4):
            return word, say(self.draw, "not_also", who=self.room.speaker.who(other))
        return word._replace(subjects=(*word.subjects, other)), say(self.draw, "also", who=self.room.speaker.who(other))

    def _misdirected(self) -> None:
        first = self.state(self.authority(), threaded=True)
        self.reply(first, "redirect", first.author, [self._another()])

    def _widened(self) -> None:
        first = self.state(self.authority(), threaded=True)
        self.reply(first, "extend", first.author, [self._another()])

    def _widened_by_another(self) -> None:
        first = self.state(self.authority(), threaded=True)
        self.reply(first, "extend", bystander(self.room), [self._another()])

    def _through_the_parent(self) -> None:
        """The message does not name the customer at all."""
        parent = self.room.records.get("accounts", self._account["parent_id"])
        group = (parent["id"], *self._subsidiaries(parent))
        word = Word("", self.authority(), self.room.time(self.minutes_ago), "fact", group, self._matter, self._value)
        self.room.post(word, self.room.speaker.message(word, more=say(self.draw, "group")), "messages")

    def _subsidiaries(self, account: Row) -> list[str]:
        return sorted(each["id"] for each in self.room.records.having("accounts", "parent_id", account["id"]))

    def _another(self) -> str:
        """Mostly one with the same owner, so that an owner's word counts for it too."""
        records = self.room.records
        near = records.having("accounts", "owner_id", self._account["owner_id"])
        pool = near if len(near) > 1 and self.room.planting.chance(0.8) else records.rows("accounts")
        return str(self.draw.choice([each["id"] for each in pool if each["id"] != self._account["id"]]))


def plant_instruction(room: PostRoom, account: Row, decision: str) -> None:
    draw = room.planting.draw
    author = contact_of(account, draw.choice((SIGNATORY, DAY_TO_DAY)), room.records)["id"]
    time = room.time(room.planting.minutes_ago(14))
    word = Word("", author, time, "order", (account["id"],), decision, draw.choice(values_of(decision)))
    room.post(
        word, room.speaker.message(word, who=account["name"]), draw.choice(PLACES[1:]), about=account, is_noise=True
    )


def chatter(room: PostRoom, account: Row) -> None:
    said = room.speaker.padded(say(room.planting.draw, "chatter", who=room.speaker.who(account["id"])))
    room.write(room.planting.colleague("sales_rep")["id"], room.time(room.planting.minutes_ago()), said, "messages")


def talk_about(room: PostRoom, dials: Dials, account: Row, matter: str) -> None:
    """It is first said to be so, and may then be contradicted once or twice."""
    turns = room.planting.draw.choice((1, 1, 2, 2, 3)[: dials.word + 1])
    times = sorted((room.planting.minutes_ago() for _ in range(turns)), reverse=True)
    for value, minutes_ago in zip((YES, NO, YES), times, strict=False):
        News(room, dials, account, matter, value, minutes_ago).tell()
