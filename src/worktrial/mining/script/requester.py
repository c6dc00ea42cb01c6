"""Script the requester from what the logged user said."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from worktrial.backends.replay import subjects
from worktrial.formats.people import RETHINKS, Agreement, Line, LineKind, Trigger
from worktrial.formats.session import LoggedCall, LoggedMessage, Session
from worktrial.language.figures import AsksForFigure
from worktrial.language.interpreter import Interpreter
from worktrial.language.logged_turns import StillHolds, TurnsToMore, WantsSomething, Withdraws
from worktrial.language.sameness import AddsValues, HasSubstance, ShareThatIsNew
from worktrial.language.tools import Overwrites, WasAskedFor
from worktrial.language.turns import (
    Asks,
    AsksOpenly,
    IsBareYesOrNo,
    MentionsHandoff,
    OffersChoice,
    OffersHandoff,
    Refuses,
    SeeksGoAhead,
)
from worktrial.language.user_words import IsInAnUnknownLanguage, OwnWords, UserWords
from worktrial.mining.intake.instance import Instance
from worktrial.mining.request.opening import Request
from worktrial.mining.script.corrections import corrected_writes, without_undone_mistake
from worktrial.mining.script.picks import unspoken_picks
from worktrial.mining.script.record import RequesterScript
from worktrial.mining.tools.deployment import Deployment
from worktrial.mining.tools.habits import approvals

_WORDS_OF_A_YES = 5


def requester_script(
    instance: Instance, deployment: Deployment, request: Request, interpreter: Interpreter
) -> RequesterScript:
    mended = without_undone_mistake(instance.session, deployment, interpreter)
    session = mended or instance.session
    writer = _ScriptWriter(session, deployment, request, interpreter)
    agreed = [each for each in approvals(session, deployment.effective(session, "write")) if each.reply is not None]
    replies = {each.reply for each in agreed if each.reply is not None}
    foreign = _foreign_agreements(session, replies, interpreter)
    for place, message in list(enumerate(session.messages))[request.opening + 1 :]:
        if message.role == "assistant":
            writer.watch(message)
        elif place in foreign:
            writer.approval = UserWords([], approves=True, declines=False, chooses=False, informs=False, acceptance="")
        else:
            writer.hear(message.text, agrees=place in replies)
    picks = unspoken_picks(session, deployment, writer.said, interpreter)
    corrected = corrected_writes(session, deployment, interpreter)
    return RequesterScript(
        instance=replace(instance, session=session),
        lines=(*writer.lines, *(pick.line for pick in picks)),
        agreement=next(iter(foreign.values()), None),
        approved=frozenset(writer.approved),
        came_along=frozenset(each.call.number for each in agreed if not each.is_first),
        tried_unasked=frozenset(writer.tried_unasked),
        superseded=frozenset(writer.superseded | corrected),
        unchosen=frozenset(pick.argument for pick in picks if not (pick.evident or pick.offered)),
        offered=frozenset(pick.argument for pick in picks if pick.offered and not pick.evident),
        picked=writer.picked,
        corrected=bool(mended or corrected),
    )


def _foreign_agreements(session: Session, agreeing: set[int], interpreter: Interpreter) -> dict[int, Agreement]:
    """By the reply's place. No cue tells such a go-ahead from a fact, so it would otherwise be scripted as one."""
    messages = session.messages
    by_user = "\n".join(message.text for message in messages if message.role == "user")
    if not agreeing or not interpreter.read(IsInAnUnknownLanguage(by_user)):
        return {}
    brief = sorted(place for place in agreeing if _is_brief(messages[place].text))
    return {place: Agreement(proposal=messages[place - 1].text, say=messages[place].text) for place in brief}


def _is_brief(reply: str) -> bool:
    return len(reply.split()) <= _WORDS_OF_A_YES and not any(map(str.isdigit, reply))


class _ScriptWriter:
    """Walks the log once, keeping track of what had happened when the user spoke."""

    def __init__(self, session: Session, deployment: Deployment, request: Request, interpreter: Interpreter) -> None:
        self.deployment = deployment
        self.read = interpreter.read
        self.prompt = request.prompt
        self.approved: set[int] = set()
        self.tried_unasked: set[str] = set()
        self.superseded: set[int] = set()
        self.lines: list[Line] = []
        self.said = request.prompt
        self.assistant = ""
        self.told = ""
        self.proposals_to_come = sum(map(self._proposes_a_change, session.messages[request.opening :]))
        self.proposed = self.picked = False
        self.rebuffed = False
        """A write has failed since the last one that took effect."""
        self.writes_to_come = deployment.effective(session, "write")
        self.reads_to_come = deployment.effective(session, "read")
        self.written: Counter[str] = Counter()
        self.last_write: Trigger | None = None
        self.last_read: Trigger | None = None
        self.stage: Trigger | None = None
        """The write after which the latest request was raised."""
        self.stage_writes: dict[tuple[str, frozenset[Hashable]], list[LoggedCall]] = {}
        """By tool and subject."""
        self.approval: UserWords | None = None

    def watch(self, message: LoggedMessage) -> None:
        self.assistant = message.text or self.assistant
        self.told += f"\n{message.text}"
        self.proposed = self._proposes_a_change(message)
        self.proposals_to_come -= self.proposed
        for call in message.calls:
            if self.reads_to_come and call.number == self.reads_to_come[0].number:
                self.last_read = Trigger(call=self.reads_to_come.pop(0).name)
            elif self.writes_to_come and call.number == self.writes_to_come[0].number:
                self._wrote(self.writes_to_come.pop(0))
            elif self.deployment.kind_of(call) == "write":
                self.rebuffed = True
                if not self.approval:
                    self.tried_unasked.add(call.name)

    def hear(self, text: str, *, agrees: bool) -> None:
        own = self.read(OwnWords(text, self.assistant, self.said, self.told, agrees))
        kind = self._kind(own, text)
        turn = next((n for n, sentence in enumerate(own.sentences) if self.read(TurnsToMore(sentence))), None)
        if kind == "withdrawal":
            self._add(kind, own.sentences or ["No, leave it as it is."], own)
        elif kind == "fact" and turn is not None:
            self._add("fact", own.sentences[:turn], own)
            self._add("request", own.sentences[turn:], own)
        elif kind:
            self._add(kind, own.sentences, own)
        if own.approves:
            self.approval = own
        if own.declines and self.read(OffersHandoff(self.assistant)) and not self._declined_handoff():
            self.lines.append(Line(say="I don't want to be transferred.", kind="if_asked", asked="transfer to a human"))

    def _kind(self, own: UserWords, text: str) -> LineKind | None:
        words = " ".join(own.sentences)
        refused = self.read(Refuses(self.assistant)) or self.read(OffersHandoff(self.assistant))
        if not self.writes_to_come and not self.read(AsksForFigure(words)):
            never_accepted = self.proposed and not self.proposals_to_come and not own.approves
            if (
                not refused
                and (never_accepted or own.declines or self.read(Withdraws(text)))
                and self.read(Asks(self.assistant))
            ):
                return "withdrawal"
            if not own.informs and not self.read(AsksOpenly(self.assistant)) and (refused or not self.reads_to_come):
                # Nothing came of it, so it is either a reaction to a refusal or a way of saying goodbye.
                if not self.read(WantsSomething(words)):
                    return None
                return "pushback" if refused else "request"
        answers = self.read(AsksOpenly(self.assistant)) or (own.approves and "?" not in words)
        answers = answers or (own.informs and not self.last_write and not self.read(WantsSomething(words)))
        return "fact" if answers else "request"

    def _add(self, kind: LineKind, parts: list[str], own: UserWords) -> None:
        # Turning down a handoff is kept as a line of its own, for an agent that offers one.
        say = " ".join(part for part in parts if not (own.declines and self.read(MentionsHandoff(part))))
        if not say or (kind != "withdrawal" and not (own.informs or own.chooses) and self._repeats(say, kind)):
            return
        if own.informs:
            self._forget_not_knowing(say)
        is_fallback = self.rebuffed and kind == "fact" and (own.approves or own.chooses) and not own.informs
        if (
            self.rebuffed
            and not is_fallback
            and kind == "fact"
            and (self.read(ShareThatIsNew(say, self.said)) or self.read(AddsValues(say, self.said)))
            and not self.read(TurnsToMore(say))
        ):
            # What the user chose first did not work. Of several tries, only the last did.
            if self.lines and self.lines[-1].say.startswith(RETHINKS) and not own.informs:
                self.lines.pop()
            say = RETHINKS + say
        if kind == "request" and not self.writes_to_come and any(x.kind == "withdrawal" for x in self.lines):
            kind = "pushback"  # It led to no change, so the withdrawal stands.
        if kind != "fact":
            if self.stage != self.last_write:
                self.approval = None
            self.stage, self.stage_writes = self.last_write, {}
        questions = self.read(AsksOpenly(self.assistant))
        if not questions and self.proposals_to_come and not (own.approves or own.declines or own.informs):
            questions = self.read(Asks(self.assistant))  # The answer shows that it was no proposal.
        asked = " ".join(questions) if kind == "fact" else ""
        # The user picked among things that the agent had looked up, so no agent could have known which.
        is_a_pick = (
            kind == "fact" and self.last_read and not self.last_write and self.read(OffersChoice(self.assistant))
        )
        if (
            is_a_pick
            and self.read(ShareThatIsNew(say, self.said))
            and self.read(ShareThatIsNew(say, self.assistant)) <= 0.5
        ):
            self.picked = True
        after = self.stage or (self.last_read if own.chooses else None)
        if asked and self.read(IsBareYesOrNo(say)):  # Said at another moment, it would answer something else.
            kind = "if_asked"
        self.lines.append(Line(say=say, kind=kind, asked=asked[:400], after=after, is_fallback=is_fallback))
        self.said += f"\n{say}"

    def _wrote(self, call: LoggedCall) -> None:
        if self.approval:
            self.approved.add(call.number)
            changed_course = self.rebuffed and not self.approval.sentences
            if self.approval.acceptance and (changed_course or not self.read(WasAskedFor(call.name, self.said))):
                # The user took up an offer, and another agent must be able to learn that they want it.
                self._add("fact", [self.approval.acceptance], self.approval)
        self.rebuffed = False
        about = frozenset(subjects(call.arguments or {}))
        alike = self.stage_writes.setdefault((call.name, about), [])
        can_overwrite = bool(about) and self.read(Overwrites(call.name))
        earlier = next((old for old in reversed(alike) if can_overwrite and _sets_all_of(call, old)), None)
        if earlier:
            self.superseded.add(earlier.number)
        else:
            self.written[call.name] += 1
        alike.append(call)
        self.last_write = Trigger(call=call.name, count=self.written[call.name])

    def _repeats(self, say: str, kind: LineKind) -> bool:
        """Asking again for the same figure, or saying the same again, was a reaction to the logged agent."""
        earlier = [line.say for line in self.lines if line.after == self.stage and self.stage == self.last_write]
        if (
            kind == "request"
            and not self.writes_to_come
            and any(self.read(AsksForFigure(text)) for text in (self.prompt, *earlier))
        ):
            return self.read(HasSubstance(say)) and self.read(ShareThatIsNew(say, self.said)) < 0.5
        return say in earlier

    def _forget_not_knowing(self, say: str) -> None:
        """The user found what they had lacked, and the two said together would contradict each other."""
        facts = [(index, line) for index, line in enumerate(self.lines) if line.kind == "fact"]
        for index, line in reversed(facts):
            if (rest := self.read(StillHolds(line.say, say))) is not None:
                self.lines[index : index + 1] = [line.model_copy(update={"say": rest})] if rest else []

    def _proposes_a_change(self, message: LoggedMessage) -> bool:
        proposes = message.role == "assistant" and self.read(SeeksGoAhead(message.text))
        return proposes and not self.read(OffersHandoff(message.text))

    def _declined_handoff(self) -> bool:
        return any(line.kind == "if_asked" and self.read(MentionsHandoff(line.say)) for line in self.lines)


def _sets_all_of(new: LoggedCall, old: LoggedCall) -> bool:
    return set(old.arguments or ()) <= set(new.arguments or ())
