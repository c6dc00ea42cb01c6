"""The worlds of one window of sessions. Each is learnt when its first task needs it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from worktrial.anonymise.anonymiser import Anonymiser
from worktrial.formats.record import digest
from worktrial.formats.session import LoggedCall, Session
from worktrial.formats.tools import Recording
from worktrial.language.interpreter import RULES
from worktrial.language.reports import TurnsDown
from worktrial.language.tool_replies import PassingFault
from worktrial.mining.intake.admission import Entry
from worktrial.mining.tools.deployment import Deployment, agent_calls, exchange_of, failed
from worktrial.mining.tools.survey import Corpus
from worktrial.world.learning.learn import Learner, Learnt
from worktrial.world.learning.log import Logged


class Worlds:
    def __init__(self, corpus: Corpus, sessions: Iterable[tuple[Entry, Session]]) -> None:
        self._sessions: defaultdict[str, list[Logged]] = defaultdict(list)
        self._learners: dict[str, Learner] = {}
        self._breaches: dict[str, Mapping[str, str]] = {}
        timed = []
        for entry, session in sessions:
            corpus.mark_refusals(session)
            own = corpus.deployment_of(session)
            timed.append((entry, own.name, _logged(entry, session, own)))
        if all(entry.started for entry, _, _ in timed):  # Else the order of the log is the clock.
            timed.sort(key=lambda one: one[0].started or 0)
        for _, deployment, logged in timed:
            self._sessions[deployment].append(logged)

    def learner(self, deployment: Deployment, recording: Recording, anonymiser: Anonymiser | None) -> Learner:
        """With an anonymiser it learns from the scrubbed calls, and tests its rules on them."""
        if deployment.name not in self._learners:
            sessions = self._sessions[deployment.name]
            if anonymiser:
                sessions = [_scrubbed(session, anonymiser) for session in sessions]
            tools = {tool.name: tool for tool in recording.tools if not tool.reads_when}
            self._learners[deployment.name] = Learner(tools, sessions)
        return self._learners[deployment.name]

    def breach_in(self, deployment: Deployment, session: str) -> str | None:
        return self._breaches.get(deployment.name, {}).get(session)

    def of(self, deployment: Deployment, recording: Recording, anonymiser: Anonymiser | None) -> Learnt | None:
        """None where no rule holds."""
        learnt = self.learner(deployment, recording, anonymiser).finish()
        del self._learners[deployment.name]
        self._breaches[deployment.name] = learnt.breaches
        has_rules = learnt.world.reads or any(rule.reply is not None for rule in learnt.world.writes)
        return learnt if has_rules else None


def _logged(entry: Entry, session: Session, deployment: Deployment) -> Logged:
    calls = [call for call in agent_calls(session) if call.arguments is not None and call.result is not None]
    followers = [*calls[1:], None]
    answered = [call for call, following in zip(calls, followers, strict=False) if not _is_fault(call, following)]
    opening = next((message.text for message in session.messages if message.role == "user"), "")
    refusal = "" if deployment.effective(session, "write") else _refusal(session)
    return Logged(entry.id, digest(opening), list(map(exchange_of, answered)), entry.customer, opening, refusal)


def _refusal(session: Session) -> str:
    replies = (message.text for message in session.messages if message.role == "assistant" and message.text)
    return next((reply for reply in replies if RULES.read(TurnsDown(reply))), "")


def _is_fault(call: LoggedCall, following: LoggedCall | None) -> bool:
    """It says so, or the same call went through straight afterwards."""
    if not failed(call):
        return False
    is_repeated = following is not None and (following.name, following.arguments) == (call.name, call.arguments)
    return bool(RULES.read(PassingFault(call.result or "")) or (following and is_repeated and not failed(following)))


def _scrubbed(session: Logged, anonymiser: Anonymiser) -> Logged:
    """A call in which the last scan finds an identity is left out."""
    calls = map(anonymiser.record, session.calls)
    return session._replace(
        calls=[call for call in calls if not anonymiser.leaks(call)], said=anonymiser.text(session.said)
    )
