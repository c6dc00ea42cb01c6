"""What the tasks of one seed and difficulty share: the customers, the handbook, and what chat says of its rules."""

import random
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from worktrial.company import dates
from worktrial.company.building import world_of
from worktrial.company.ids import NEW, chat_id
from worktrial.company.tables import Row
from worktrial.scenarios.projects.making.amendments import Amendment, arrange_cover
from worktrial.scenarios.projects.making.customers import Registrar
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.making.handbook import Handbook, may_change
from worktrial.scenarios.projects.making.news import talk_about
from worktrial.scenarios.projects.making.posting import Place, PostRoom
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.rules import Edition, in_force
from worktrial.scenarios.projects.model.word import Word
from worktrial.scenarios.projects.wordings.texts import text


@dataclass(frozen=True)
class Talk:
    words: list[Word]
    rows: list[tuple[Place, Row]]


@dataclass(frozen=True)
class Shared:
    records: Records
    customers: list[Row]
    editions: list[Edition]
    words: list[Word]
    noise: frozenset[str]
    talk: dict[str, Talk]
    """By matter. It is in none of the above, as a task reasons only from the talk that its rules can ask about."""
    discussed: frozenset[int]
    """The rules that chat has had something to say about."""


@lru_cache(maxsize=4)
def shared_by(seed: int, number: int, dials: Dials) -> Shared:
    """Each part has its own draw, so that turning one dial leaves the other parts as they were."""
    base = world_of(seed)
    records, noise = Records({"users": base.rows["users"]}), set[str]()

    def planting(part: str) -> Planting:
        return Planting(records, random.Random(f"{seed}/projects/{number}/{part}"))

    registrar = Registrar(planting("customers"), base, dials)
    registrar.hire()
    customers = registrar.customers(dials.items + dials.bystanders + arrivals(dials) * (dials.days - 1))
    handbook = Handbook(planting("handbook"), dials, noise)
    handbook.write()
    room = PostRoom(planting("chat"), dials.joins, [], noise)
    _open_channels(room.planting)
    if max(dials.word, dials.versions) > 3:
        arrange_cover(room, dials)
    discussed = set()
    for edition in in_force(handbook.editions, dates.TODAY):
        for rule in edition.rules:
            if may_change(rule) and room.planting.chance(dials.amended):
                Amendment(room, dials, rule, edition.owner).tell()
                discussed.add(rule.number)
    known = customers[: dials.items + dials.bystanders]
    talk = {matter: _talk(room, dials, known, matter) for matter in text("facts")}
    for place, row in chain.from_iterable(each.rows for each in talk.values()):
        records.remove(place, row["id"])
    return Shared(records, customers, handbook.editions, room.words, frozenset(noise), talk, frozenset(discussed))


def _talk(room: PostRoom, dials: Dials, customers: list[Row], matter: str) -> Talk:
    words, rows = len(room.words), len(room.written)
    for account in customers:
        if room.planting.chance(dials.stories / dials.facts):
            talk_about(room, dials, account, matter)
    talk = Talk(room.words[words:], room.written[rows:])
    del room.words[words:]
    return talk


def arrivals(dials: Dials) -> int:
    """New cases each morning."""
    return 1 + dials.changes // 2


def _open_channels(planting: Planting) -> None:
    members = [user["id"] for user in planting.records.rows("users") if user["active"]]
    for number, (name, topic) in enumerate(text("channels").items()):
        id = chat_id("C", NEW + 100_000 + number)
        planting.add("channels", id=id, name=name, topic=topic, members=members, created_at=dates.ago(400))
