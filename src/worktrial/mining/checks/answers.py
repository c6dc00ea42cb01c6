"""What the user asked to be told, and what the logged agent told them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from worktrial.formats.base_check import of_kind
from worktrial.formats.checks import Check, FigureCheck
from worktrial.formats.record import parsed
from worktrial.formats.session import LoggedMessage
from worktrial.formats.state import SaysCheck
from worktrial.language.answers import PutsForward, QuestionsIn, Sought, WhatItSeeks
from worktrial.language.figures import AsksForFigure, GivenFigure, GivesFigure, LikeliestFigures, StatesAResult
from worktrial.language.interpreter import Interpreter
from worktrial.language.sameness import ShareATopic, ShareThatIsNew
from worktrial.language.turns import Asks, Refuses, SeeksGoAhead
from worktrial.language.yes_or_no import SaysYes
from worktrial.matching.amounts import Amount, amounts
from worktrial.matching.dates import clocks, days
from worktrial.matching.records import Sort, numeric_ids, sizes_in_names, sorts_in
from worktrial.matching.rows import carries
from worktrial.matching.values import leaves
from worktrial.matching.words import sentences
from worktrial.mining.checks.needless import needless_check
from worktrial.mining.checks.refusals import failed_part_check, refusal_check
from worktrial.mining.request.opening import Request
from worktrial.mining.script.record import RequesterScript
from worktrial.mining.tools.deployment import Deployment

_ANSWER = "the answer to the user's question"


@dataclass
class Answers:
    checks: list[Check] = field(default_factory=list)
    sentences: tuple[str, ...] = ()
    """The logged words that gave them."""
    unchecked: list[str] = field(default_factory=list)

    @property
    def are_values(self) -> bool:
        return bool(of_kind(FigureCheck, self.checks)) or any(check.facts for check in of_kind(SaysCheck, self.checks))

    def add(self, check: Check, words: str) -> None:
        if check not in self.checks:
            self.checks.append(check)
            self.sentences = tuple(dict.fromkeys([*self.sentences, words]))


def answer_checks(
    script: RequesterScript, deployment: Deployment, request: Request, interpreter: Interpreter, *, beside_a_write: bool
) -> Answers:
    session, found = script.instance.session, Answers()
    results = [call.result or "" for call in session.calls() if deployment.kind_of(call) in ("read", "write")]
    if not results:  # What needs no record is general knowledge, for which no one figure or name is the answer.
        return _refusal_by_policy(script, deployment, request, interpreter)
    if needless := needless_check(script, deployment, request, interpreter):
        return Answers([needless])
    said = script.all_said(request)
    for question, replies in _questions(session.messages, said, interpreter):
        figure = _figure(question, replies, said, _naming_numbers(results, "\n".join(replies)), interpreter)
        # Beside a write, a label vouches for the write, and not for sums that the logged agent did in its head.
        if figure and (not beside_a_write or _is_shown(abs(figure.value), results)):
            units = tuple(sorted(figure.units))
            if not any(check.outcome == figure.value for check in found.checks):
                found.add(
                    FigureCheck(kind="figure", value=figure.value, about=question[:200], units=units), figure.sentence
                )
        elif not found.unchecked:
            found.unchecked.append(_ANSWER)
    replies = [message.text for message in session.messages[request.opening :] if _speaks(message)]
    if beside_a_write:
        found.checks += filter(None, [failed_part_check(script, deployment, request, interpreter)])
    elif not found.checks and (refusal := refusal_check(script, request, interpreter)):
        found.checks.append(refusal)
    elif replies and not found.checks and not deployment.effective(session, "handoff"):
        answers = _after_looking(session.messages, interpreter) or replies
        _add_other_answer(found, request.prompt, answers, results, interpreter)
    return found


def _refusal_by_policy(
    script: RequesterScript, deployment: Deployment, request: Request, interpreter: Interpreter
) -> Answers:
    """With nothing looked up, only its reason tells a right refusal from an agent that refuses everything.

    A longer talk with no look-up has more likely stalled, as over an id that the user did not have.
    """
    if sum(map(_speaks, script.instance.session.messages)) > 1:
        return Answers()
    could_give_in = any(tool.kind == "write" for tool in deployment.tools.values())
    refusal = refusal_check(script, request, interpreter) if could_give_in else None
    return Answers([refusal] if refusal and refusal.because else [])


def _naming_numbers(results: Sequence[str], reply: str) -> frozenset[float]:
    """Those that are a record's id or a part of its name, and so no answer."""
    records = list(map(parsed, results))
    return numeric_ids(records) | sizes_in_names(records, reply)


def _is_shown(size: float, results: Sequence[str]) -> bool:
    return any(amount.size == size for result in results for amount in amounts(result, spelled=False))


def _speaks(message: LoggedMessage) -> bool:
    return message.role == "assistant" and bool(message.text) and not message.calls


def _after_looking(messages: Sequence[LoggedMessage], interpreter: Interpreter) -> list[str]:
    """Its replies, where the agent asked one thing, such as who the user is, and then looked the answer up."""
    last_call = max(place for place, message in enumerate(messages) if message.calls)
    earlier = [message.text for message in messages[:last_call] if _speaks(message)]
    asked_once = len(earlier) == 1 and not interpreter.read(SeeksGoAhead(earlier[0]))
    replies = [message.text for message in messages[last_call:] if _speaks(message)]
    gives_more = any(amounts(reply, spelled=False) for reply in replies[1:])
    return replies if asked_once and not gives_more and len(replies) <= 2 else []


def _questions(
    messages: Sequence[LoggedMessage], said: str, interpreter: Interpreter
) -> Iterator[tuple[str, list[str]]]:
    """Each request for a figure that the agent under test will hear, with what was said after it."""
    for index, message in enumerate(messages):
        for question in sentences(message.text) if message.role == "user" else ():
            if interpreter.read(AsksForFigure(question)) and not interpreter.read(ShareThatIsNew(question, said)):
                yield question, [each.text for each in messages[index + 1 :] if each.role == "assistant" and each.text]


def _figure(
    question: str, replies: Sequence[str], said: str, ids: frozenset[float], interpreter: Interpreter
) -> GivenFigure | None:
    """A question that the user went on from, by choosing or by asking for a change, was a step and not the outcome."""
    heard = ids | frozenset(
        amount.size for amount in (*amounts(said, spelled=False), *amounts(question)) if amount.size
    )
    with_figures = [reply for reply in replies if interpreter.read(LikeliestFigures(reply, question, heard))]
    with_digits = [reply for reply in with_figures if amounts(reply, spelled=False)] or with_figures
    for reply in with_figures:
        asks = bool(interpreter.read(Asks(reply)))
        gives_a_limit = reply != with_figures[-1] and asks and interpreter.read(Refuses(reply))
        if gives_a_limit or interpreter.read(SeeksGoAhead(reply)):
            continue
        likeliest = interpreter.read(LikeliestFigures(reply, question, heard))
        if len(likeliest) > 1:
            asked = [GivesFigure(reply, each.value, question, said, ids=ids) for each in likeliest]
            answers = list(map(interpreter.weigh, asked))
            likeliest = [each for each, answer in zip(likeliest, answers, strict=True) if answer.value]
        if len(likeliest) == 1 and (likeliest[0].value or not asks):
            closing = with_digits[-1]
            is_kept = closing == reply or any(each.is_exactly(likeliest[0].value) for each in amounts(closing))
            return likeliest[0] if is_kept else None
    return None


def _add_other_answer(
    found: Answers, prompt: str, replies: Sequence[str], results: Sequence[str], interpreter: Interpreter
) -> None:
    """Only for a request that one reply settled. In a longer talk, the first question is seldom the point."""
    reply = replies[0]
    if interpreter.read(Asks(reply)) or any(interpreter.read(Asks(later)) for later in replies):
        return
    sought, question = interpreter.read(WhatItSeeks(prompt)) or (None, prompt)
    asked = interpreter.read(QuestionsIn(prompt))
    if sought is None and not found.unchecked and asked:
        sought, question = "whether", asked[0]
    answer = interpreter.weigh(SaysYes(reply, question)).value if sought == "whether" else None
    if answer is not None:
        found.add(SaysCheck(kind="says", answer=answer, about=question[:200]), reply)
    elif sought not in ("who", "when") and (price := _lone_sum(reply, prompt, results, interpreter)):
        found.add(FigureCheck(kind="figure", value=price[0], about=question[:200], units=price[1]), reply)
    elif sought not in ("who", "when") and asked and (count := _lone_count(reply, question, results, interpreter)):
        found.add(FigureCheck(kind="figure", value=count, about=question[:200]), reply)
    elif sought and sought != "whether" and (facts := _facts(sought, question, prompt, reply, results, interpreter)):
        found.add(SaysCheck(kind="says", facts=facts, about=question[:200]), reply)
    if not found.checks or len(asked) > 1:
        found.add(SaysCheck(kind="says", like=reply, about=(" ".join(asked) or question)[:200]), reply)
    found.unchecked = []


def _lone_amount(reply: str, prompt: str, results: Sequence[str]) -> Amount | None:
    """The only number of a short reply, beside those that name a record or repeat the user's."""
    known = _naming_numbers(results, reply) | {amount.size for amount in amounts(prompt, spelled=False)}
    found = [each for each in amounts(reply, spelled=False) if each.is_money or each.size not in known]
    most_sentences = 3 if found and found[0].is_money else 1
    return found[0] if len(found) == 1 and len(sentences(reply)) <= most_sentences else None


def _lone_sum(
    reply: str, prompt: str, results: Sequence[str], interpreter: Interpreter
) -> tuple[float, tuple[str, ...]] | None:
    """A short reply that holds one sum of money, or one measure after a question, answers with that."""
    amount = _lone_amount(reply, prompt, results)
    if amount is None or any(each.size == amount.size for each in amounts(prompt)):
        return None
    is_a_measure = bool(amount.units) or reply[amount.end :].lstrip()[:2] in ("m²", "m³")
    is_sought = "?" in prompt or interpreter.read(Asks(prompt)) or interpreter.read(StatesAResult(reply))
    is_the_answer = amount.is_money or (is_a_measure and (is_sought or not _is_shown(amount.size, results)))
    return (amount.value, tuple(sorted(amount.units))) if is_the_answer else None


def _lone_count(reply: str, question: str, results: Sequence[str], interpreter: Interpreter) -> float | None:
    """The one number of a short reply, where a record holds it in a field that the question names: "What is your stock?"."""
    amount = _lone_amount(reply, question, results)
    if amount is None or carries(question, reply[amount.start : amount.end]):
        return None
    records = [parsed(result) for result in results]
    fields = {name for name, value in leaves(records) if type(value) in (int, float) and value == amount.value}
    is_asked_for = any(interpreter.read(ShareATopic(name.replace("_", " "), question)) for name in fields)
    return amount.value if is_asked_for and amount.size not in numeric_ids(records) else None


def _facts(
    sought: Sought, question: str, prompt: str, reply: str, results: Sequence[str], interpreter: Interpreter
) -> tuple[tuple[str, ...], ...]:
    if sought == "when":
        return _moments(question, prompt, reply, interpreter)
    choices = []
    for sort in sorts_in(map(parsed, results)):
        things = [forms for forms in sort.things if not carries(prompt, forms[:2])]
        spoken = {next(filter(lambda form: carries(reply, form), forms), ""): forms for forms in things}
        spoken.pop("", None)
        if chosen := interpreter.read(PutsForward(reply, question, tuple(spoken))):
            rank = _fit(sort, sought, question, interpreter), -min(reply.lower().find(form.lower()) for form in chosen)
            choices.append((rank, tuple(spoken[form] for form in chosen)))
    best = max(choices, default=None)
    # Where nothing ties one sort of thing to the question, the reply must name only one sort.
    return best[1] if best and (best[0][0] or len(choices) == 1) else ()


def _fit(sort: Sort, sought: Sought, question: str, interpreter: Interpreter) -> int:
    is_named = interpreter.read(ShareATopic(sort.key.replace("_", " "), question))
    are_people = all(
        re.fullmatch(r"(\w+\. )?[^\W\d]+([ '-][^\W\d]+){0,3}", forms[0]) and not forms[0].islower()
        for forms in sort.things
    )
    return 2 * is_named + (sought == "who" and are_people) + (sought == "which" and sort.are_records)


def _moments(question: str, prompt: str, reply: str, interpreter: Interpreter) -> tuple[tuple[str, ...], ...]:
    """The day that the reply puts forward, or else the time."""
    new_days = [reply[day.start : day.end] for day in days(reply) if not any(map(day.may_be, days(prompt)))]
    new_times = [
        reply[time.start : time.end].strip() for time in clocks(reply) if not any(map(time.may_be, clocks(prompt)))
    ]
    chosen = interpreter.read(PutsForward(reply, question, tuple(dict.fromkeys(new_days or new_times))))
    return ((chosen[0],),) if len(chosen) == 1 else ()
