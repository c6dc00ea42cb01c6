"""The rules of every project, dealt out over documents and editions."""

import random
from collections.abc import Iterator

from worktrial.company import dates
from worktrial.company.services.files import FOLDER
from worktrial.company.tables import Row
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.model.customers import employee
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.reasoning import DUTIES, HOLD
from worktrial.scenarios.projects.model.rules import Edition, Rule
from worktrial.scenarios.projects.prose.clauses import decisions_of, marks_of_trait, values_of
from worktrial.scenarios.projects.prose.documents import document
from worktrial.scenarios.projects.prose.reports import measure_of
from worktrial.scenarios.projects.wordings.texts import project_text, say, text
from worktrial.scenarios.projects.work import PROJECTS

_POSTS = ("finance", "operations", "support", "engineering", "product", "enterprise", "commercial")


def may_change(rule: Rule) -> bool:
    """A general rule that lets the work go ahead stays, or one change would decide every case."""
    project, _, name = rule.decision.partition(".")
    return not rule.is_general or "usual" not in decisions_of(project)[name]


def a_condition(draw: random.Random, dials: Dials, project: str, taken: frozenset[str], *, said: bool) -> str:
    """A mark of a trait that is not among those taken. `said` prefers one that is in no record."""
    spoken = project_text(project)["facts"][: dials.facts]
    recorded = [trait for trait in text("marks") if trait != "subsidiary" or dials.subsidiaries]
    used = {mark.partition(":")[0] for mark in taken}
    traits = [trait for trait in spoken if said and trait not in used]
    traits = traits or [trait for trait in (*recorded, "tier", project) if trait not in used]
    return draw.choice(marks_of_trait(draw.choice(traits)))


def another_value(draw: random.Random, rule: Rule) -> str:
    return draw.choice([value for value in values_of(rule.decision) if value != rule.value])


def _with_measures(pages: dict[str, str]) -> dict[str, str]:
    own = text("measures")
    entries = [
        own["entry"].format(*fact["is"], measure=measure_of(matter)["measure"])
        for matter, fact in text("facts").items()
    ]
    pointed = pages[own["pointed_from"]] + own["pointer"]
    return pages | {own["pointed_from"]: pointed, own["title"]: "\n\n".join([own["lead"].strip(), *entries])}


class Handbook:
    def __init__(self, planting: Planting, dials: Dials, noise: set[str]) -> None:
        self._planting = planting
        self._draw = planting.draw
        self._dials = dials
        self._noise = noise
        self._numbers = iter(self._draw.sample(range(1000, 9999), 4000))
        self._scopes: set[str] = set()
        self._usual: dict[str, str] = {}
        self._folders = [self._file(name, kind="folder", mime_type=FOLDER) for name in text("folders")]
        self.editions: list[Edition] = []

    def write(self) -> None:
        names = "\n".join(f"- {own['title']}: {', '.join(own['names'])}." for own in map(project_text, PROJECTS))
        pages = {title: page.format(names=names) for title, page in text("pages").items()}
        if self._dials.reports:
            pages = _with_measures(pages)
        for title, page in pages.items():
            content = f"# {title}\n\n{page.strip()}"
            self._file(title, kind="policy", parent_id=self._folders[0]["id"], content=content)
        guides: dict[str, list[Rule]] = {title: [] for title in text("guides")}
        for project in PROJECTS:
            own, main = project_text(project), list[Rule]()
            for rule in self._rules_of(project):
                is_scattered = not rule.is_general and self._planting.chance(self._dials.scattered)
                (guides[self._draw.choice(text("guides"))] if is_scattered else main).append(rule)
            self._publish(own["title"], own["keeper"], own["about"], main)
        for title, rules in guides.items():
            if rules:
                self._publish(title, self._draw.choice(_POSTS), "", rules)

    def _rules_of(self, project: str) -> Iterator[Rule]:
        dials = self._dials
        counts = {HOLD: dials.holds} | dict.fromkeys(DUTIES[: dials.duties], (dials.exceptions + 1) // 2)
        for name, decision in decisions_of(project).items():
            if name in DUTIES and name not in counts:
                continue
            full = f"{project}.{name}"
            self._usual[full] = decision.get("usual") or self._draw.choice(values_of(full))
            yield Rule(next(self._numbers), full, self._usual[full])
            yield from (self._exception(full) for _ in range(counts.get(name, dials.exceptions)))

    def _exception(self, decision: str) -> Rule:
        """Rules that stop the work or add to it are kept narrow, or they would decide most cases."""
        project, _, name = decision.partition(".")
        least = 2 if name in (HOLD, *DUTIES) else 1
        most = max(least, self._dials.conditions)
        rule = Rule(next(self._numbers), decision, self._usual[decision])
        while rule.is_general or rule.scope in self._scopes:
            needs, bars = frozenset[str](), frozenset[str]()
            for place in range(self._draw.randint(least, most)):
                mark = a_condition(
                    self._draw, self._dials, project, needs | bars, said=self._planting.chance(0.3 if place else 0.7)
                )
                if place >= least and self._planting.chance(0.4):
                    bars |= {mark}
                else:
                    needs |= {mark}
            rule = rule._replace(needs=needs, bars=bars)
        self._scopes.add(rule.scope)
        is_a_way_back = self._dials.conditions > 1 and self._planting.chance(0.15)
        return rule if is_a_way_back else rule._replace(value=another_value(self._draw, rule))

    def _publish(self, title: str, post: str, about: str, rules: list[Rule]) -> None:
        planting, dials = self._planting, self._dials
        keeper, since = employee(post, planting.records), self._draw.randint(25, 200)
        editions = [(-since, False, rules)]
        older = int(dials.old_editions) + planting.chance(dials.old_editions % 1)
        editions += [
            (-since - 100 * n - self._draw.randint(0, 60), False, self._varied(rules)) for n in range(1, older + 1)
        ]
        if dials.versions > 2 and planting.chance(0.25):
            editions.append((-self._draw.randint(1, 20), True, self._varied(rules)))
        if dials.versions > 2 and planting.chance(0.25):
            editions.append((self._draw.choice((1, 2, 3, 4, 16, 30)), False, self._varied(rules)))
        for place, (starts, is_draft, own) in enumerate(editions):
            id = planting.new_id("files")
            edition = Edition(
                id, title, keeper["id"], dates.day(starts), is_draft, tuple(rule._replace(source=id) for rule in own)
            )
            asides = [self._exception(rule.decision) for rule in own[:1] if dials.noise > 2 and dials.conditions > 1]
            self._file(
                say(self._draw, "file_names", title=title) if dials.noise > 1 else title,
                id=id,
                kind="policy",
                parent_id=self._draw.choice(self._folders[: dials.noise])["id"],
                owner_id=keeper["id"],
                content=document(self._draw, edition, keeper["name"], about, asides),
            )
            self.editions.append(edition)
            if place and (is_draft or starts < 0):
                self._noise.add(id)

    def _varied(self, rules: list[Rule]) -> list[Rule]:
        """Another edition: some values differ, some exceptions are missing, and one may be new."""
        varied = []
        for rule in rules:
            if may_change(rule) and self._planting.chance(0.3):
                varied.append(rule._replace(value=another_value(self._draw, rule)))
            elif rule.is_general or self._planting.chance(0.85):
                varied.append(rule)
        if self._dials.conditions > 1:  # With one condition there are too few scopes to go round.
            varied.append(self._exception(self._draw.choice(rules).decision))
        return varied

    def _file(self, name: str, **fields: object) -> Row:
        usual = {
            "owner_id": employee("operations", self._planting.records)["id"],
            "created_at": self._planting.moment(20),
        }
        return self._planting.add("files", name=name, **usual | fields)
