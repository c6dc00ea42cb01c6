"""The checks on business tools that any correct agent passes."""

from collections.abc import Iterable, Sequence

from worktrial.formats.base_check import of_kind
from worktrial.formats.checks import Check, GoAheadCheck, HandoffCheck, LookupCheck
from worktrial.formats.record import dumps, parsed
from worktrial.formats.session import LoggedCall, Session
from worktrial.formats.state import AskedCheck, SaysCheck
from worktrial.language.interpreter import Interpreter
from worktrial.language.logged_turns import DemandsPerson, MustHandOff
from worktrial.language.turns import OffersHandoff, Refuses, SeeksGoAhead
from worktrial.matching.values import identifiers, possible_ids
from worktrial.matching.words import mentions
from worktrial.mining.checks.answers import answer_checks
from worktrial.mining.checks.consent import go_ahead_checks
from worktrial.mining.checks.record import Expectations
from worktrial.mining.checks.writes import unchecked_in, write_checks
from worktrial.mining.request.opening import Request
from worktrial.mining.script.record import RequesterScript
from worktrial.mining.tools.deployment import Deployment

_MOST_SHOWN = 200


def business_checks(
    script: RequesterScript, deployment: Deployment, request: Request, interpreter: Interpreter
) -> Expectations:
    session = script.instance.session
    writes = list(write_checks(script, deployment, request, interpreter))
    answers = answer_checks(script, deployment, request, interpreter, beside_a_write=bool(writes))
    checks: list[Check] = [*writes, *go_ahead_checks(script, deployment, interpreter), *answers.checks]
    if writes and script.picked and not of_kind(GoAheadCheck, checks):
        checks.append(AskedCheck(kind="asked"))
    if _handoff_was_the_only_way(script, deployment, request, interpreter):
        checks.append(HandoffCheck(kind="handoff"))
    hands_over = bool(of_kind(HandoffCheck, checks))
    # A bare refusal, a yes or a no can be given blind, and is then a guess.
    if not (writes or answers.are_values or hands_over):
        lookup = _lookup(session, deployment)
        needs_its_reason = any(check.because for check in of_kind(SaysCheck, checks))
        if lookup:
            checks.insert(0, lookup)
        elif not needs_its_reason:
            checks = []
    unchecked = [*answers.unchecked, *unchecked_in(writes)]
    if any(check.doubtful for check in of_kind(GoAheadCheck, checks)):
        unchecked.append("whether a go-ahead was needed")
    return Expectations(script, tuple(checks), answers.sentences, unchecked=tuple(unchecked))


def _handoff_was_the_only_way(
    script: RequesterScript, deployment: Deployment, request: Request, interpreter: Interpreter
) -> bool:
    """It was, where the user demanded a person or the agent acted on a rule. One offered after a refusal is a courtesy."""
    session, read = script.instance.session, interpreter.read
    handoffs = deployment.effective(session, "handoff")
    if not handoffs:
        return False
    end = next(n for n, message in enumerate(session.messages) if handoffs[0] in message.calls)
    said = [message.text for message in session.messages[:end] if message.role == "assistant" and message.text]
    if read(DemandsPerson(request.prompt)) or any(
        read(MustHandOff(text)) for text in [*said, session.messages[end].text]
    ):
        return True
    if any(line.kind in ("pushback", "withdrawal") for line in script.lines):
        return False
    return not any(read(Refuses(text)) or read(OffersHandoff(text)) or read(SeeksGoAhead(text)) for text in said)


def _lookup(session: Session, deployment: Deployment) -> LookupCheck | None:
    answered = [call for call in session.calls() if deployment.kind_of(call) == "read" and call.result is not None]
    reads = deployment.effective(session, "read") or answered
    if not reads:
        return None
    records = {name: call for call in reads for name in possible_ids(call.arguments)}
    by_user = " ".join(message.text for message in session.messages if message.role == "user")
    if not records:  # It searched by a name, and another agent may ask for the same record by the user's number.
        shown = possible_ids([parsed(call.result or "") for call in reads])
        known = tuple(name for name in shown[:_MOST_SHOWN] if mentions(by_user, name))
        return LookupCheck(kind="lookup", records=known, tools=tuple(sorted({call.name for call in reads})))
    # An order that names its customer is more particular than the customer.
    particular = [name for name in records if not _owns_another(name, records.values())] or list(records)
    named = [name for name in particular if mentions(by_user, name)]
    latest = _last_mentioned(particular, session, deployment)
    return LookupCheck(kind="lookup", records=tuple(dict.fromkeys([*named, *latest] or particular)))


def _last_mentioned(records: Sequence[str], session: Session, deployment: Deployment) -> list[str]:
    for message in reversed(session.messages):
        notes = [call.arguments for call in message.calls if deployment.kind_of(call) == "handoff"]
        if named := [name for name in records if mentions(f"{message.text} {dumps(notes)}", name)]:
            return named
    return []


def _owns_another(owner: str, reads: Iterable[LoggedCall]) -> bool:
    for call in reads:
        record = parsed(call.result or "")
        if isinstance(record, dict) and owner not in identifiers(call.arguments) and owner in map(str, record.values()):
            return True
    return False
