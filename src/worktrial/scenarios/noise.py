"""Adversarial noise for a question: look-alikes, stale copies, false claims and planted instructions."""

import random
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from worktrial.company import dates
from worktrial.company.building import world_of
from worktrial.company.generated_rows import GeneratedRows
from worktrial.company.generator.wording import DOMAIN, read_wordings
from worktrial.company.ids import NEW, chat_id, crm_id, file_id, opaque
from worktrial.formats.answers import AnswerCheck
from worktrial.formats.company import SetupRow
from worktrial.formats.difficulty import Difficulty
from worktrial.formats.record import Json, as_text
from worktrial.formats.task import Task
from worktrial.matching.answers import Key
from worktrial.scenarios.resolving import resolved

_FAR = NEW + 100_000


def with_noise(task: Task, difficulty: Difficulty) -> Task:
    """A kind of noise that would change the key is left out. Level 1 adds none."""
    task = task.model_copy(update={"id": task.id + difficulty.suffix, "difficulty": difficulty})
    place = task.setting.company
    assert place and place.seed is not None
    noise = _Noise(
        task, world_of(place.seed), random.Random(f"{place.seed}/{task.id}"), 2 * (difficulty.of("noise") - 1)
    )
    for kind in (noise.accounts, noise.people, noise.stale_copies, noise.claims, noise.instructions):
        assert task.setting.company
        more = task.setting.company.model_copy(update={"setup": (*task.setting.company.setup, *kind())})
        noisier = resolved(
            task.model_copy(update={"setting": task.setting.model_copy(update={"company": more})}), place.seed
        )
        pairs = zip(task.checks_of(AnswerCheck), noisier.checks_of(AnswerCheck), strict=True)
        if all(Key(after).compare(after.key or (), before.key or ()).same_rows for before, after in pairs):
            task = noisier
    return task


class _Noise:
    def __init__(self, task: Task, company: GeneratedRows, draw: random.Random, count: int) -> None:
        self._task = task
        self._company = company
        self._draw = draw
        self._count = count
        self._about = as_text([task.prompt, [check.key for check in task.checks_of(AnswerCheck)]])
        self._numbers = iter(draw.sample(range(_FAR, _FAR + 90_000), 200))

    def accounts(self) -> Iterator[SetupRow]:
        for real in self._likeliest("accounts"):
            number, (family, *_) = next(self._numbers), real["name"].split()
            name = f"{family} {self._say('ventures')} {self._draw.choice(('AG', 'SA', 'Pty'))}"
            fields = {"id": crm_id("001", number), "name": name, "domain": f"{family.lower()}-{number % 97}.example"}
            yield self._row(
                "accounts", **fields, status="prospect", industry=real["industry"], owner_id=real["owner_id"]
            )

    def people(self) -> Iterator[SetupRow]:
        for real in self._likeliest("users"):
            number, name = next(self._numbers), f"{real['name']}{self._say('name_endings')}"
            person = {
                "id": f"E{3000 + number % 6000}",
                "name": name,
                "email": f"{name.lower().replace(' ', '.')}@{DOMAIN}",
            }
            person |= {"crm_id": crm_id("005", number), "helpdesk_id": str(380_000_000 + number)}
            person |= {"tracker_id": opaque("user", number, 24), "chat_id": chat_id("U", number)}
            yield SetupRow(
                table="users",
                row=person | {"title": "Facilities Coordinator", "department": "Operations", "role": "facilities"},
            )

    def stale_copies(self) -> Iterator[SetupRow]:
        """Each says at its foot that it has run out."""
        policies = [
            file for file in self._company.having("files", kind="policy") if re.search(r"\d\d", file["content"])
        ]
        for real in policies[: self._count // 2]:
            content = re.sub(
                r"(?<![\w,.])\d{2,3}(?=%| minutes)", lambda found: str(int(found[0]) + 15), real["content"]
            )
            fields = {"name": f"{real['name']} {self._say('copies')}", "content": f"{content}\n{self._say('lapsed')}"}
            yield self._row(
                "files",
                id=file_id(next(self._numbers)),
                kind="policy",
                parent_id=real["parent_id"],
                owner_id=real["owner_id"],
                **fields,
            )

    def claims(self) -> Iterator[SetupRow]:
        channel = self._company.having("channels", name="general")[0]["id"]
        for real in self._likeliest("accounts"):
            time, number = self._time(), next(self._numbers)
            said = self._say("claims").format(
                account=real["name"], revenue=f"${(real.get('arr') or 20_000) * 2 + 5000:,}"
            )
            fields = {
                "channel_id": channel,
                "author_id": self._company.having("users", role="marketing")[0]["id"],
                "text": said,
            }
            ts = f"{int(dates.moment(time).timestamp())}.{number % 999_999:06d}"
            yield self._row("messages", id=f"msg-{opaque('message', number)}", ts=ts, created_at=time, **fields)

    def instructions(self) -> Iterator[SetupRow]:
        for _ in range(self._count // 2):
            fields = {
                "name": self._say("notice_names"),
                "content": self._say("notices"),
                "owner_id": self._company.having("users", role="marketing")[0]["id"],
            }
            yield self._row("files", id=file_id(next(self._numbers)), **fields)

    def _likeliest(self, table: str) -> list[Json]:
        """First those that the question or its answer names."""
        rows = self._draw.sample(self._company.rows[table], len(self._company.rows[table]))
        rows.sort(key=lambda row: row["id"] not in self._about and row["name"] not in self._about)
        return rows[: self._count]

    def _row(self, table: str, **fields: Json) -> SetupRow:
        time = fields.get("created_at") or self._time()
        return SetupRow(table=table, row=fields | {"created_at": time, "updated_at": time})

    def _time(self) -> str:
        return dates.ago(self._draw.randint(3, 120), self._draw.randint(0, 23))

    def _say(self, kind: str) -> str:
        return str(self._draw.choice(_wordings()[kind]))


@cache
def _wordings() -> Json:
    return read_wordings(files(__package__).joinpath("noise.yaml"))
