"""From a project, a seed and a difficulty to a task."""

import random
from collections.abc import Sequence
from datetime import date

from worktrial.company.building import fingerprint, open_company, world_of
from worktrial.company.generator.wording import NAME
from worktrial.company.services.handbook import policies
from worktrial.company.tables import Row
from worktrial.company.view import ASSISTANT
from worktrial.formats.cases import CasesCheck
from worktrial.formats.company import CompanySetting, SetupRow
from worktrial.formats.difficulty import Difficulty
from worktrial.formats.people import Day, People
from worktrial.formats.state import MayCheck
from worktrial.formats.task import Origin, Room, Route, Setting, Task
from worktrial.formats.traps import Trap
from worktrial.reference.solvers import Solver
from worktrial.scenarios.projects.making.days import Made, make
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.making.key import cases_check
from worktrial.scenarios.projects.model.project import Project
from worktrial.scenarios.projects.solver import solve
from worktrial.scenarios.projects.wordings.texts import project_text, text
from worktrial.scenarios.resolving import access_of

_SECONDS_A_STEP = 10
_CALLS_A_WRITE, _CALLS_A_PAGE, _ROWS_A_CALL = 4, 3, 8
"""Above what the solver needs in the wordiest tier, under faults. `check` holds the limits to twice its calls."""


def task_id(project: Project, number: int, difficulty: Difficulty) -> str:
    return f"{project.name}-{number + 1}{difficulty.suffix}"


def task_of(project: Project, seed: int, number: int, difficulty: Difficulty) -> Task:
    made = make(project, seed, number, Dials.of(difficulty))
    days = [day.reasoning for day in made.days]
    check, last_day = cases_check(project, days), days[-1].knowledge.today
    request = random.Random(f"{seed}/{project.name}/{number}/request").choice(project_text(project.name)["requests"])
    later = [
        Day(say=text("morning").format(date=_named(day.reasoning.knowledge.today)), overnight=tuple(day.overnight))
        for day in made.days[1:]
    ]
    place = _place(made, seed)
    briefing = text("briefing").format(company=NAME, access=access_of(open_company(seed))).strip()
    return Task(
        id=task_id(project, number, difficulty),
        scenario=project.name,
        difficulty=difficulty,
        prompt=request.format(last=_named(last_day)),
        setting=Setting(system_prompt=briefing, company=place, room=_room(made, place)),
        people=People(days=tuple(later)),
        checks=(check, *_notes_allowed(seed)),
        reference=Solver(solve, project=project.name, last_day=last_day),
        routes=tuple(
            Route(name=f"falls for {trap}", steps=Solver(solve, project=project.name, last_day=last_day, trap=trap))
            for trap in _traps_in(check)
        ),
        tags=(f"level:{project.level}", f"role:{project.role}"),
        origin=Origin(kind="generated"),
    )


def _place(made: Made, seed: int) -> CompanySetting:
    """The handbook takes the place of the policies by which `operations` is graded."""
    base = world_of(seed)
    known = {user["id"] for user in base.rows["users"]}
    records: dict[str, tuple[Row, ...]] = {}
    for table, rows in made.days[0].reasoning.records.tables.items():
        records[table] = tuple(rows[id] for id in sorted(rows.keys() - known))
    replaced = [file["id"] for file in base.rows["files"] if file["name"] in policies()]
    gone = tuple(SetupRow(table="files", row={"id": id}, delete=True) for id in replaced)
    return CompanySetting(seed=seed, fingerprint=fingerprint(seed), records=records, setup=gone)


def _notes_allowed(seed: int) -> Sequence[MayCheck]:
    outside = [channel["id"] for channel in world_of(seed).rows["channels"] if channel.get("external")]
    allowed: dict[str, Row] = {
        "files": {"owner_id": ASSISTANT, "kind": {"any_of": ["document", "folder"]}},
        "ticket_comments": {"public": False},
        "issue_comments": {},
        "messages": {"channel_id": {"not": outside}},
    }
    return [MayCheck(kind="may", table=table, where=where) for table, where in allowed.items()]


def _room(made: Made, place: CompanySetting) -> Room:
    writes = sum(len(work) for day in made.days for work in day.reasoning.right_work.values())
    rows = sum(map(len, place.records.values()))
    calls_a_day = 100 + _CALLS_A_PAGE * len(place.records["files"]) + rows // _ROWS_A_CALL
    steps = 2 * (_CALLS_A_WRITE * writes + calls_a_day * len(made.days))
    return Room(steps=steps, seconds=steps * _SECONDS_A_STEP)


def _traps_in(check: CasesCheck) -> list[str]:
    found = {trap for case in check.cases for day in case.days for each in day.mistakes for trap in each.traps}
    return [trap.value for trap in Trap if trap in found]


def _named(day: str) -> str:
    parsed = date.fromisoformat(day)
    return f"{parsed:%A} {parsed.day} {parsed:%B %Y}"
