"""An edition as a document, and back."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache

from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.rules import Edition, Rule
from worktrial.scenarios.projects.prose.clauses import conditions_in, outcome_in, say_conditions, say_outcome
from worktrial.scenarios.projects.wordings.texts import capitalised, day_in, readings, say, sentences, spelled, text

_NO_MARKS: frozenset[str] = frozenset()


def document(draw: random.Random, edition: Edition, keeper: str, about: str, asides: Sequence[Rule]) -> str:
    """`asides` are mentioned, and bind nobody."""
    facts = [say(draw, "keeper", name=keeper), say(draw, "effective", date=spelled(draw, edition.effective))]
    facts += [say(draw, "draft")] * edition.is_draft
    at_the_foot = draw.random() < 0.3
    rules = draw.sample(edition.rules, len(edition.rules))
    body = [about.strip(), "\n".join(f"- {say_rule(draw, rule)}" for rule in rules if rule.is_general)]
    exceptions = [rule for rule in rules if not rule.is_general]
    body += [_section(draw, exceptions[start : start + 4]) for start in range(0, len(exceptions), 4)]
    for rule in asides:
        body.insert(draw.randint(2, len(body)), say(draw, "not_binding", **_slots(draw, rule)))
    body.insert(len(body) if at_the_foot else 0, " ".join(facts))
    return "\n\n".join(filter(None, [f"# {edition.title}", *body]))


def say_rule(draw: random.Random, rule: Rule) -> str:
    if rule.is_general:
        return say(draw, "general", number=rule.number, outcome=say_outcome(draw, rule.decision, rule.value))
    if rule.needs and len(rule.bars) == 1 and draw.random() < 0.6:
        unless = say_conditions(draw, rule.bars, _NO_MARKS)
        return say(draw, "unless", **_slots(draw, rule._replace(bars=_NO_MARKS)), unless=unless)
    return say(draw, "exception", **_slots(draw, rule))


def with_pointer(draw: random.Random, content: str, rule: Rule, other: Rule) -> str:
    """The document with one more rule, which gives the other's outcome by naming its number."""
    paragraphs = content.split("\n\n")
    said = say(draw, "pointer", **_slots(draw, rule), other=other.number)
    paragraphs.insert(draw.randint(2, len(paragraphs)), f"{say(draw, 'padding')} {said}")
    return "\n\n".join(paragraphs)


def edition_in(id: str, content: str, records: Records) -> Edition | None:
    """None for a page that holds no rules."""
    keeper, effective, is_draft, rules = _contents(content)
    if not (keeper and effective):
        return None
    (owner,) = (user["id"] for user in records.rows("users") if user["name"].lower() == keeper)
    title = content.partition("\n")[0].removeprefix("# ")
    return Edition(id, title, owner, effective, is_draft, tuple(rule._replace(source=id) for rule in rules))


def _section(draw: random.Random, rules: Sequence[Rule]) -> str:
    layout, lead = draw.choice(("table", "list", "prose", "prose")), say(draw, "padding")
    if layout == "table":
        return "\n".join([lead, text("table_head"), *(say(draw, "row", **_slots(draw, rule)) for rule in rules)])
    said = [capitalised(say_rule(draw, rule)) for rule in rules]
    return "\n- ".join([lead, *said]) if layout == "list" else " ".join([lead, *said, say(draw, "padding")])


def _slots(draw: random.Random, rule: Rule) -> dict[str, object]:
    conditions, outcome = say_conditions(draw, rule.needs, rule.bars), say_outcome(draw, rule.decision, rule.value)
    return {"number": rule.number, "conditions": conditions, "outcome": outcome}


@lru_cache(maxsize=1024)
def _contents(content: str) -> tuple[str, str, bool, tuple[Rule, ...]]:
    keeper = effective = ""
    is_draft = False
    rules: list[Rule] = []
    pointers: list[dict[str, str]] = []
    for sentence in sentences(content):
        keeper = next((slots["name"] for slots in readings("keeper", sentence)), keeper)
        effective = next((day_in(slots["date"]) for slots in readings("effective", sentence)), effective)
        is_draft = is_draft or sentence in text("draft")
        rules += _rules_in(sentence)
        pointers += readings("pointer", sentence)
    for slots in pointers:
        (other,) = (rule for rule in rules if str(rule.number) == slots["other"])
        needs, bars = conditions_in(slots["conditions"]) or (_NO_MARKS, _NO_MARKS)
        rules.append(other._replace(number=int(slots["number"]), needs=needs, bars=bars, is_aside=True))
    return keeper, effective, is_draft, tuple(rules)


def _rules_in(sentence: str) -> Iterator[Rule]:
    for kind in ("general", "exception", "unless", "row"):
        for slots in readings(kind, sentence):
            outcome = outcome_in(slots["outcome"])
            scope = conditions_in(slots["conditions"]) if "conditions" in slots else (_NO_MARKS, _NO_MARKS)
            excepted = conditions_in(slots["unless"]) if "unless" in slots else (_NO_MARKS, _NO_MARKS)
            if outcome and scope and excepted and slots["number"].isdecimal():
                yield Rule(int(slots["number"]), *outcome, scope[0], scope[1] | excepted[0])
