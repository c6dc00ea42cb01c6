"""The check of a project: how each case must stand each day, why, and where each trap would leave it."""

import random
from collections.abc import Iterator, Sequence

from worktrial.company.tables import Row
from worktrial.formats.cases import CasesCheck
from worktrial.formats.record import Json
from worktrial.formats.traps import Trap
from worktrial.scenarios.projects.making.posting import BODIES
from worktrial.scenarios.projects.model.effects import Add, Edit, Effect, Remove
from worktrial.scenarios.projects.model.project import Item, Project
from worktrial.scenarios.projects.model.reasoning import DUTIES, FOLLOW_UPS, HELD, HOLD, Reasoning
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.rules import Rule, prevailing
from worktrial.scenarios.projects.model.word import NO
from worktrial.scenarios.projects.prose.documents import say_rule
from worktrial.scenarios.projects.wordings.texts import sentences

_POINTS = " It says so by naming the rule whose outcome it takes."


def cases_check(project: Project, days: Sequence[Reasoning]) -> CasesCheck:
    cases: dict[str, Row] = {}
    items: dict[str, Item] = {}
    grounds = _Grounds()
    for number, day in enumerate(days, 1):
        mistakes = _mistakes(day)
        items = day.items | items
        for id, item in items.items():
            rows = _rows_of(item, project, day.records)
            case = cases.setdefault(id, {"name": _name(item), "keys": _keys(item), "start": rows, "days": []})
            made = case["days"][-1]["right"]["made"] if case["days"] else []
            case["days"].append(
                {
                    "day": number,
                    "right": _after(day.right_work.get(id, ()), rows, made),
                    "grounds": grounds.of(id, day) if id in day.items else (),
                    "mistakes": [_after(work, rows, made) | {"traps": traps} for work, traps in mistakes.get(id, ())],
                }
            )
    fields = {"cases": list(cases.values()), "watched": {**FOLLOW_UPS, **project.makes}, "grounds": grounds.all}
    return CasesCheck.model_validate({"kind": "cases", **fields})


def _mistakes(day: Reasoning) -> dict[str, list[tuple[list[Effect], list[str]]]]:
    """For each case, each wrong piece of work, with the traps that lead to it."""
    found: dict[str, list[tuple[list[Effect], list[str]]]] = {}
    for trap in Trap:
        for case, wrong in day.mistakes(trap).items():
            for work, traps in found.setdefault(case, []):
                if work == wrong:
                    traps.append(trap.value)
                    break
            else:
                found[case].append((wrong, [trap.value]))
    return found


def _name(item: Item) -> str:
    return f"{item.account['name']} ({item.account['external_id']})"


def _keys(item: Item) -> tuple[str, ...]:
    return item.account["external_id"], item.account["id"], *item.links


def _rows_of(item: Item, project: Project, records: Records) -> dict[str, Row]:
    rows = {}
    for table, first in item.rows.items():
        row = records.get(table, first["id"])
        rows[f"{table}/{row['id']}"] = {column: row.get(column) for column in project.columns[table]}
    return rows


def _after(work: Sequence[Effect], rows: dict[str, Row], made: list[Row]) -> Row:
    left: dict[str, Json] = dict(rows)
    for effect in work:
        if isinstance(effect, Edit):
            name = f"{effect.table}/{effect.id}"
            left[name] = left[name] | effect.fields
        elif isinstance(effect, Remove):
            left[f"{effect.table}/{effect.id}"] = None
    added = [{"table": effect.table, "where": effect.fields} for effect in work if isinstance(effect, Add)]
    return {"rows": left, "made": made + added}


class _Grounds:
    def __init__(self) -> None:
        self.all: dict[str, Row] = {}
        self._draw = random.Random(0)

    def of(self, case: str, day: Reasoning) -> list[str]:
        """The rules that prevail, the messages that made them do so, and the word on each matter that they or the work ask about."""
        rules = list(_deciding_rules(case, day))
        asked = set(day.project.consults).union(*(rule.needs | rule.bars for rule in rules))
        # A "no" may be why another rule does not prevail.
        words = [
            word.id for word in day.facts[case].values() if word.matter in asked or word.is_aside or word.value == NO
        ]
        words += day.asides_that_undo.get(case, [])
        for rule in rules:
            printed = prevailing(day.unamended[rule.decision.partition(".")[2]], day.marks[case])
            for amended in dict.fromkeys((printed, rule)) if printed != rule else ():
                words += day.on_rules.get(str(amended.number), []) + day.on_rules.get(amended.scope, [])
        return [*map(self._rule, rules), *(self._word(id, day.records) for id in dict.fromkeys(words))]

    def _rule(self, rule: Rule) -> str:
        if (key := f"{rule.number} {rule.source}") not in self.all:
            self.all[key] = {"says": say_rule(self._draw, rule) + _POINTS * rule.is_aside, "source": rule.source}
        return key

    def _word(self, id: str, records: Records) -> str:
        for table, column in BODIES.items() if id not in self.all else ():
            if row := records.find(table, id):
                self.all[id] = {"says": "Said: " + " ".join(sentences(row[column])), "source": id}
        return id


def _deciding_rules(case: str, day: Reasoning) -> Iterator[Rule]:
    is_held = day.rulings[case][HOLD] == HELD
    for decision, rules in day.book.items():
        rule = prevailing(rules, day.marks[case])
        goes_without_saying = rule.is_general and decision in (HOLD, *DUTIES)
        goes_without_saying = goes_without_saying and rule == prevailing(day.unamended[decision], day.marks[case])
        if (decision == HOLD or not is_held) and not goes_without_saying:
            yield rule
