"""Who covers for whom, and what is said in chat about the rules."""

from worktrial.company import dates
from worktrial.company.generator.wording import DAY
from worktrial.company.tables import Row
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.making.handbook import a_condition, another_value
from worktrial.scenarios.projects.making.posting import PostRoom
from worktrial.scenarios.projects.making.stories import Story
from worktrial.scenarios.projects.model.rules import Rule
from worktrial.scenarios.projects.model.word import NO, YES, Word
from worktrial.scenarios.projects.wordings.texts import capitalised, say, text

_ARE_COVERED = ("executive", "sales_rep", "finance", "support_manager")


def arrange_cover(room: PostRoom, dials: Dials) -> None:
    """Deputies are engineers, who have no say of their own in anything."""
    is_tangled = max(dials.word, dials.versions) > 4
    for principal in (user for user in room.records.rows("users") if user["role"] in _ARE_COVERED and user["active"]):
        for weeks_ago in room.planting.draw.sample(range(1, 7), 2 if is_tangled else 1):
            _announce_cover(room, principal["id"], 7 * weeks_ago, may_fall_through=is_tangled)


def _announce_cover(room: PostRoom, principal: str, monday: int, *, may_fall_through: bool) -> None:
    """`monday` is in days ago. One that falls through was only mooted, or is taken back before it begins."""
    draw = room.planting.draw
    start, end = dates.day(1 - monday), dates.day(draw.choice((2, 3)) - monday)
    deputy = draw.choice([user for user in room.records.rows("users") if _may_deputise(user)])
    minutes_ago = (monday + draw.randint(4, 6)) * DAY - draw.randrange(420)
    fate = draw.choice(("stands",) * 5 + ("mooted", "taken back")) if may_fall_through else "stands"
    word = Word("", principal, room.time(minutes_ago), "cover", (deputy["id"],), start=start, end=end)
    word = word._replace(is_hedged=fate == "mooted")
    room.covers.append(word := room.post(word, room.speaker.message(word), "messages"))
    if fate == "taken back":
        reply = Word("", principal, room.time(minutes_ago - DAY), "retract", answers=word.id)
        room.post(reply, room.speaker.message(reply), "messages")


def bystander(room: PostRoom) -> str:
    """An employee with no say in anything, though the post may sound as if it had."""
    titles = [
        *(title for title, _, _ in text("near_posts")),
        "Sales Manager",
        "Support Engineer",
        "Chief Executive Officer",
    ]
    return str(
        room.planting.draw.choice(room.records.having("users", "title", room.planting.draw.choice(titles)))["id"]
    )


class Amendment(Story):
    def __init__(self, room: PostRoom, dials: Dials, rule: Rule, keeper: str) -> None:
        super().__init__(room, dials, room.planting.minutes_ago(50))
        self._rule = rule
        self._keeper = keeper

    def tell(self) -> None:
        twists = self.twists(self.dials.versions, is_of_staff=True, lasts=True) + [self._reaffirmed] * (
            self.dials.noise > 2
        )
        self.draw.choice(twists)()

    def authority(self) -> str:
        return self._keeper

    def contradict(self) -> None:
        """A second change to one rule could be read in two ways, so the keeper only says that it stands."""
        self._reaffirmed()

    def outsider(self) -> str:
        return bystander(self.room)

    def state(
        self, author: str, *, threaded: bool = False, frame: str = "", is_noise: bool = False, **fields: str
    ) -> Word:
        rule, chance = self._rule, self.room.planting.chance
        word = Word(
            "",
            author,
            self.room.time(self.minutes_ago),
            "amend",
            (str(rule.number),),
            is_hedged=frame in ("hedged", "asking"),
        )
        word = word._replace(start=fields.get("start", ""), end=fields.get("end", ""))
        is_by_scope = False
        if not rule.is_general and chance(0.2):
            word = word._replace(kind="withdraw")
        elif not rule.is_general and self.dials.versions > 3 and chance(0.2):
            mark = a_condition(
                self.draw, self.dials, rule.decision.partition(".")[0], rule.needs | rule.bars, said=chance(0.5)
            )
            word = word._replace(kind="narrow", matter=mark, value=self.draw.choice((YES, NO)))
        else:
            is_by_scope = not rule.is_general and self.dials.versions > 2 and chance(0.4)
            subjects = (rule.scope,) if is_by_scope else word.subjects
            word = word._replace(subjects=subjects, matter=rule.decision, value=another_value(self.draw, rule))
        said = self.room.speaker.message(word, frame=frame, rule=rule if is_by_scope else None)
        return self.room.post(word, said, "messages", is_noise=is_noise)

    def _reaffirmed(self) -> None:
        said = capitalised(say(self.draw, "firm", clause=say(self.draw, "reaffirm", rule=self._rule.number)))
        self.room.write(self._keeper, self.room.time(self.minutes_ago), said, "messages")


def _may_deputise(user: Row) -> bool:
    return bool(user["title"] == "Software Engineer" and user["active"])
