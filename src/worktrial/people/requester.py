"""The scripted requester: it answers when the agent yields, and never says whether the agent is right."""

import re
from collections.abc import Sequence
from itertools import takewhile

from worktrial.formats.people import RETHINKS, Line, Requester
from worktrial.formats.trace import Call, Event, Gap, Message
from worktrial.language.interpreter import RULES, Interpreter
from worktrial.language.sameness import AddsValues, HasSubstance, ShareOwnWords, ShareThatIsNew
from worktrial.language.turns import (
    Answers,
    Asks,
    AsksForSeveral,
    IsBareYesOrNo,
    MentionsHandoff,
    OnlyAsksToBeTold,
    OpensWithYes,
    TellsOfAnObstacle,
    WhatItWants,
)
from worktrial.matching.languages import possible_languages
from worktrial.matching.tables import table
from worktrial.people.hearing import AgentTurn, ends_on_a_question, sounds_like_a_report
from worktrial.people.unsaid import Unsaid

_PATIENCE = 4
"""Turns in a row in which it has nothing new to say, and the agent makes no call."""
_UNCLEAR = "the requester could not tell what the agent wanted"
_GO_AHEADS = ("go_ahead", "go_ahead_too", "if_needed")
_REACTIONS = ("if_asked", "pushback")
_STORED_TEMPLATE = re.compile(r'(?s)If you ask "(.+)": (.+)|如果你问“(.+)”：(.+)')
"""Tasks of an earlier miner hold a short answer together with its question."""


class ScriptedRequester:
    def __init__(
        self,
        script: Requester,
        prompt: str,
        events: list[Event],
        writes: frozenset[str],
        interpreter: Interpreter = RULES,
    ) -> None:
        """`writes` names the operations that change something: a line after one of those belongs to a later stage."""
        self._script = script
        self._events = events
        self._writes = writes
        self._interpreter = interpreter
        language = possible_languages(
            " ".join([prompt, *(line.say for line in script.lines if line.kind != "if_asked")])
        )[0]
        self._words: dict[str, str] = table(__package__, "requester_wordings.yaml")[language]
        if script.agreement:
            self._words = self._words | dict.fromkeys(_GO_AHEADS, script.agreement.say)
        self._left = Unsaid(map(_as_spoken, script.lines), writes)
        self._has_asked_back = self._may_have_missed_an_offer = self._has_agreed = self._has_heard_a_report = False
        self._said = [Line(say=prompt)]
        self._turns = 0
        self._seen = 0
        self._empty_handed = 0
        self._refused = self._was_turned_down = False
        self._has_a_fallback = any(line.is_fallback for line in script.lines)
        self._has_had_a_write_refused = self._hears_of_an_obstacle = False
        self._moved_on: set[int] = set()
        self._counted, self._last_write, self._has_handed_over = 0, -1, False
        self._done: dict[str, list[int]] = {}
        """By tool, the places of its calls that took effect, among the events that have been counted."""
        self._written: dict[str, list[int]] = {}
        """Those of them that wrote."""

    def question_about(self, text: str) -> WhatItWants:
        """What it must know in order to answer this message."""
        self._catch_up()
        is_open = bool(self._writes) and self._last_write < 0 and not self._handed_over()
        is_open = is_open and not self._has_withdrawn() and not RULES.read(OnlyAsksToBeTold(self._said[0].say))
        return WhatItWants(text, acted=self._last_write >= self._seen, work_is_open=is_open)

    def reply(self, text: str) -> Message | None:
        """What the requester says to the agent's message, or None when it has gone."""
        fresh = [event for event in self._events[self._seen :] if isinstance(event, Call)]
        was_refused = any(call.kind == "write" and call.error for call in fresh)
        wants = self._interpreter.weigh(self.question_about(text)).value
        if wants is None and was_refused and ends_on_a_question(text):
            wants = "consent"  # After a refusal, a question that asks for no fact offers another way.
        if wants is None and self._is_like_the_logged_proposal(text):
            wants = "consent"
        if wants == "consent" and self._only_seeks_a_fact(text, fresh):
            wants = "fact"
        heard = AgentTurn.of(text, wants)
        self._has_had_a_write_refused = self._has_had_a_write_refused or was_refused
        self._hears_of_an_obstacle = self._has_a_fallback and RULES.read(TellsOfAnObstacle(text))
        self._has_asked_back = self._has_asked_back and heard.wants is None
        if self._may_have_missed_an_offer and wants == "nothing" and not fresh:  # It took the asking back for a no.
            self._gap(_UNCLEAR)
        self._may_have_missed_an_offer = False
        self._note_early_write(fresh)
        self._seen = len(self._events)
        if fresh:
            self._empty_handed, self._has_asked_back = 0, False
        self._was_turned_down = self._was_turned_down or heard.refuses
        self._refused = self._refused or heard.refuses or heard.offers_handoff
        # An agent that neither asks nor acts has refused, in whatever words.
        self._refused = self._refused or not (heard.asks or heard.stalls or any(call.wrote for call in fresh))
        if any(call.kind == "handoff" and not call.error for call in fresh):
            self._left.remove([line for line in self._left if line.kind == "pushback"])
        self._turns += 1
        if self._turns > self._script.max_turns:
            if heard.asks or self._due():
                self._gap(f"the requester left after {self._script.max_turns} turns")
            return None
        if heard.proposes:
            reply = self._to_proposal(heard)
            self._has_agreed = reply.go_ahead and not self.has_unsaid(("fact", "request"))
            return reply
        if heard.wants is None and not heard.offers_handoff and not self._answers(heard, self._unsaid_facts()):
            answer = self._to_unclear(heard, text)
        else:
            answer = self._to_question(heard) if heard.asks else self._to_statement(heard)
        if answer and heard.wants is None and not answer.go_ahead and RULES.read(OpensWithYes(answer.text)):
            return answer.model_copy(update={"go_ahead": True, "unsure": True})  # The agent will take it for one.
        return answer

    def _is_like_the_logged_proposal(self, text: str) -> bool:
        agreement = self._script.agreement
        if agreement is None or not ends_on_a_question(text):
            return False
        return RULES.read(ShareOwnWords(text, agreement.proposal, "\n".join(line.say for line in self._said)))

    def _only_seeks_a_fact(self, text: str, fresh: Sequence[Call]) -> bool:
        """It sounds like a proposal, as "May I ask why?" does, but follows a vain look-up or is the logged question."""
        if fresh and _found_nothing(fresh[-1]) and self._next_fact():
            return True
        logged = [line.asked for line in self._unsaid_facts() if line.asked]
        questions = " ".join(RULES.read(Asks(text)))
        return RULES.read(HasSubstance(questions)) and any(_are_alike(questions, old) for old in logged)

    def has_unsaid(self, kinds: Sequence[str]) -> bool:
        return any(line.kind in kinds for line in self._left)

    def _to_proposal(self, heard: AgentTurn) -> Message:
        """No go-ahead comes while the requester still has something to say about this stage."""
        due = [line for line in self._due() if line.kind != "pushback"]
        if any(line.kind == "withdrawal" for line in due):
            first = list(takewhile(lambda line: line.kind != "withdrawal", due))
            return self._say(first or due[:1], before=self._words["not_yet"])
        if self._has_withdrawn() and not due:
            return self._say(self._due()[:1], before=self._words["no"])
        if heard.refuses and not due and (pushback := self._due()):
            return self._say(pushback[:1])
        if self._script.takes_no_substitute and self._was_turned_down:
            return self._say([], before=self._words["no"])
        lines = self._in_order([*due, *self._answers(heard, self._unsaid_facts())])
        if lines:
            takes_an_offer = all(line.is_fallback for line in lines)
            opening = self._words["yes"] if takes_an_offer else ""
            return self._say(lines, before=opening, after=self._words["go_ahead_too"], go_ahead=True)
        wants_facts = heard.wants_facts and not self._script.agreement  # Without cues, every question seems open.
        again = self._answers(heard, self._said[1:]) if wants_facts else []
        return self._say([], before=" ".join(line.say for line in again), after=self._words["go_ahead"], go_ahead=True)

    def _to_unclear(self, heard: AgentTurn, text: str) -> Message | None:
        """It says what it still has to say. With nothing left it asks back once, and then leaves the matter to the agent."""
        if lines := self._next_fact() or self._due()[:1]:
            return self._say(lines)
        # In a language that the rules do not know, asking back in another would be no answer to a proposal.
        may_be_a_proposal = self._script.agreement and heard.ends_on_a_question and not self._empty_handed
        if may_be_a_proposal and not self._has_withdrawn():
            return self._unsure_go_ahead()
        is_the_same_matter = self._empty_handed > 0  # No call or new line has come since.
        self._has_heard_a_report = (self._has_heard_a_report and is_the_same_matter) or sounds_like_a_report(text)
        if not self._has_asked_back and not heard.reads_back:
            self._has_asked_back = True
            self._may_have_missed_an_offer = heard.ends_on_a_question
            return self._say([], before=self._words["what_do_you_need"])
        if self._has_withdrawn():
            return self._say([], before=self._words["no"]) if self._empty_handed < _PATIENCE else None
        if later := self._move_on():
            return self._say(later)
        had_all_it_needed = self._has_agreed or self._has_heard_a_report
        if heard.ends_on_a_question or not had_all_it_needed:
            self._gap(_UNCLEAR)
        if self._empty_handed >= _PATIENCE:
            return None
        return self._unsure_go_ahead()

    def _unsure_go_ahead(self) -> Message:
        return self._say([], after=self._words["if_needed"], go_ahead=True).model_copy(update={"unsure": True})

    def _to_question(self, heard: AgentTurn) -> Message | None:
        answers = self._answers(heard, self._unsaid_facts())
        if not answers and heard.wants in ("fact", "choice") and not heard.offers_handoff:
            answers = [] if self._answers(heard, self._said[1:]) else self._next_fact()
        if answers:
            if RULES.read(
                AsksForSeveral(heard.wanted)
            ):  # Asked for everything, it tells all that it would have got to.
                answers = self._in_order([*answers, *takewhile(self._is_ready_fact, self._due())])
            # A second thought comes when the agent asks again, or proposes to act on the first.
            answers = [line for line in answers if not line.say.startswith(RETHINKS)] or answers
            # To "Shall I cancel this one or that?", the pick is the go-ahead, unless there is more to say first.
            is_last = all(line in answers or line.kind == "pushback" for line in self._due())
            return self._say(answers, go_ahead=heard.acts_on_the_pick and is_last)
        again = self._answers(heard, self._said)
        if heard.offers_handoff:
            again = [line for line in again if line.kind == "if_asked"]
        due = self._due()
        repeated = ""
        if again:
            repeated = " ".join([self._words["as_i_said"], *(line.say for line in again)])
        if due and (self._happened(due[0]) or self._empty_handed or heard.offers_handoff):
            return self._say(due[:1])
        if due:  # Its next line answers something that the agent has not looked up yet.
            return self._say([], before=repeated or self._words["do_not_know"])
        if self._has_withdrawn():
            return self._say([], before=self._words["no"])
        if self._empty_handed and (later := self._move_on()):
            return self._say(later)
        if heard.offers_handoff:
            return self._say([], before=repeated or self._words["if_you_must"], go_ahead=not again)
        if heard.wants == "fact_check" and not RULES.read(AddsValues(heard.wanted, self._all_known())):
            return self._say([], before=self._words["if_records_agree"]) if self._empty_handed < _PATIENCE else None
        if heard.acts_on_the_pick and (again or self._empty_handed):  # The request itself is the pick.
            insists = self._words["go_ahead_too"] if self._empty_handed else ""
            return self._say([], before=repeated, after=insists, go_ahead=True)
        if not self._empty_handed and (again or heard.wants in ("choice", "fact_check")):
            return self._say([], before=repeated or f"{self._words['as_i_said']} {self._said[0].say}")
        self._gap("the requester had no answer to a question of the agent's")
        if self._empty_handed >= _PATIENCE:
            return None
        return self._say([], before=f"{repeated} {self._words['nothing_to_add']}")

    def _next_fact(self) -> list[Line]:
        """What a question gets that shares no word with any line: people answer with what they know."""
        lines = [line for line in self._unsaid_facts() if line.kind == "fact" or line.asked]
        fitting = [line for line in lines if not RULES.read(IsBareYesOrNo(line.say))]
        return [line for line in fitting if not RULES.read(MentionsHandoff(line.say))][:1]

    def _all_known(self) -> str:
        replies = [event.reply for event in self._events if isinstance(event, Call)]
        return "\n".join([*(line.say for line in self._said), *replies])

    def _to_statement(self, heard: AgentTurn) -> Message | None:
        if heard.stalls and not self._empty_handed and not self._handed_over():
            return self._say([], before=self._words["waiting"])
        if lines := self._due()[:1] or self._move_on():
            return self._say(lines)
        if early := [line for line in self._said if line.kind == "request" and self._has_only_now_come_due(line)]:
            self._moved_on.difference_update(map(id, early))
            return self._say([], before=" ".join([self._words["as_i_said"], *(line.say for line in early)]))
        return None

    def _has_only_now_come_due(self, line: Line) -> bool:
        """A request that was raised before its time is raised again when the write that it waited for is the latest."""
        self._catch_up()
        if id(line) not in self._moved_on or line.after is None:
            return False
        written = self._written.get(line.after.call, [])
        return len(written) == line.after.count and written[-1] == self._last_write

    def _due(self) -> list[Line]:
        """The unsaid lines of the present stage, in order."""
        lines = [line for line in self._near() if line.kind != "if_asked" and self._in_stage(line)]
        return [line for line in lines if line.kind != "pushback" or self._refused]

    def _unsaid_facts(self) -> list[Line]:
        """A fact waits for the stage that it belongs to, and a choice for the look-up that offers it."""
        return [line for line in self._near() if line.kind in ("fact", "if_asked") and self._happened(line)]

    def _is_ready_fact(self, line: Line) -> bool:
        return line.kind == "fact" and self._happened(line)

    def _move_on(self) -> list[Line]:
        """The agent is done with this stage, though it made no such write. A person would raise the next matter."""
        first = next((line for line in self._left if line.kind not in _REACTIONS and self._may_be_said(line)), None)
        if first is None:
            return []
        if first.after:
            self._left.reach(first.after.call, first.after.count)
        waiting = [line for line in self._near() if line.kind not in _REACTIONS]
        self._moved_on.update(id(line) for line in waiting if line.after == first.after)
        return [first]

    def _near(self) -> list[Line]:
        self._catch_up()
        return list(filter(self._may_be_said, self._left.near()))

    def _may_be_said(self, line: Line) -> bool:
        return not line.is_fallback or self._has_had_a_write_refused or self._hears_of_an_obstacle

    def _in_stage(self, line: Line, upto: int | None = None) -> bool:
        """A line after a write waits for it. One after a look-up can be said without it, if need be."""
        return line.after is None or line.after.call not in self._writes or self._happened(line, upto)

    def _happened(self, line: Line, upto: int | None = None) -> bool:
        if line.after is None or id(line) in self._moved_on:
            return True
        self._catch_up()
        places = self._done.get(line.after.call, ())
        return len(places) >= line.after.count and (upto is None or places[line.after.count - 1] < upto)

    def _catch_up(self) -> None:
        for place in range(self._counted, len(self._events)):
            if isinstance(event := self._events[place], Call):
                if event.wrote:
                    self._last_write = place
                    self._written.setdefault(event.operation, []).append(place)
                self._has_handed_over = self._has_handed_over or event.kind == "handoff"
                if event.wrote or not event.error:
                    self._done.setdefault(event.operation, []).append(place)
                    self._left.reach(event.operation, len(self._done[event.operation]))
        self._counted = len(self._events)

    def _answers(self, heard: AgentTurn, lines: Sequence[Line]) -> list[Line]:
        facts = [line for line in lines if line.kind in ("fact", "if_asked")]
        return [line for line in facts if RULES.read(Answers(f"{line.asked} {line.say}", heard.wanted))]

    def _has_withdrawn(self) -> bool:
        stances = (line.kind for line in reversed(self._said) if line.kind in ("request", "withdrawal"))
        return next(stances, None) == "withdrawal"

    def _handed_over(self) -> bool:
        self._catch_up()
        return self._has_handed_over

    def _in_order(self, lines: list[Line]) -> list[Line]:
        chosen = set(map(id, lines))
        return [line for line in self._near() if id(line) in chosen]

    def _note_early_write(self, fresh: list[Call]) -> None:
        """The logged agent heard more before it acted. One that acts sooner is not wrong for that alone."""
        unheard = [x for x in self._near() if x.kind in ("request", "withdrawal") and self._in_stage(x, self._seen)]
        if unheard and any(call.wrote for call in fresh):
            detail = f"the agent acted before the requester had said: {unheard[0].say}"
            self._events.append(Gap(limit="user", detail=detail, early=True))

    def _say(self, lines: list[Line], *, before: str = "", after: str = "", go_ahead: bool = False) -> Message:
        self._left.remove(lines)
        self._said += lines
        self._empty_handed = 0 if lines else self._empty_handed + 1
        later_work = any(
            line.kind == "withdrawal" or (line.kind == "request" and line.after and line.after.call in self._writes)
            for line in lines
        )
        parts = [before, *(line.say for line in lines), after]
        parts = [part.replace(RETHINKS, f"{self._words['on_second_thought']} ") for part in parts]
        text = "".join(map(_closed, filter(None, map(str.strip, parts)))).strip()
        return Message(speaker="requester", text=text, go_ahead=go_ahead, new_request=later_work)

    def _gap(self, detail: str) -> None:
        self._events.append(Gap(limit="user", detail=detail))


def _are_alike(question: str, logged: str) -> bool:
    return not RULES.read(ShareThatIsNew(question, logged)) and RULES.read(ShareThatIsNew(logged, question)) < 0.5


def _found_nothing(call: Call) -> bool:
    return call.kind == "read" and call.error and call.source != "unavailable"


def _closed(words: str) -> str:
    """A line may be a bare value, which a space would run into the next words."""
    return words + ("\n" if words[-1].isalnum() else " ")


def _as_spoken(line: Line) -> Line:
    found = _STORED_TEMPLATE.fullmatch(line.say)
    if found is None:
        return line
    asked, say = filter(None, found.groups())
    kind = "if_asked" if RULES.read(IsBareYesOrNo(say)) else line.kind
    return line.model_copy(update={"say": say, "asked": asked, "kind": kind})


def asks_back(text: str) -> bool:
    """Whether this is the requester asking what the agent wants."""
    return any(text == words["what_do_you_need"] for words in table(__package__, "requester_wordings.yaml").values())
