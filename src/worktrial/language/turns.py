"""What an agent's message does: ask, propose, refuse or sign off."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal, TypeAlias

from worktrial.formats.record import Json
from worktrial.language.cues import Passage, code_words, passage
from worktrial.language.interpreter import AboutText, Answer, Doubtful, Question
from worktrial.matching.words import shared, topics

Want: TypeAlias = Literal["consent", "choice", "fact", "fact_check", "nothing"]
_QUESTION_MARK = re.compile("[?？؟]")
_SHORT_QUESTION = 9
_TOPICS_OF_ONE_QUESTION = 5
_TOO_COMMON = topics("id number details information proceed confirm assist change make use look check request today")
# In "To proceed, please provide your id", the word gives a reason and asks for nothing.
_PURPOSE = re.compile(
    r"(^\W*|in order )to proceed|(before|so( that)?|and) (i|we)('ll| can| will)? proceed"
    r"|(?<=\w) to proceed(?<!like to proceed)(?<!want to proceed)(?<!wish to proceed)(?<!me to proceed)(?<!ready to proceed)"
    r"(?<!ok to proceed)(?<!okay to proceed)(?<!happy to proceed)"
)


@dataclass(frozen=True)
class WhatItWants(Doubtful[Want]):
    acted: bool = False
    """The agent changed something in this turn, so a message that asks nothing is its report."""
    work_is_open: bool = False
    """The user asked for a change, and none has been made. A message then needs evidence that it is the last."""

    options: ClassVar[Mapping[str, Want]] = {
        "consent": "consent",
        "choice": "choice",
        "fact": "fact",
        "fact_check": "fact_check",
        "nothing": "nothing",
    }

    @property
    def wording(self) -> str:
        return (
            "An assistant ends its turn with this message. What does it wait for from the user? `consent`: leave to do "
            "something that it proposes. `choice`: a pick among things that it names. `fact`: information that it "
            "lacks. `fact_check`: word that a fact is right, and no leave to act. `nothing`: it reports, answers, "
            "refuses or only offers further help."
        )

    @property
    def context(self) -> dict[str, Json]:
        return {"it_changed_something_in_this_turn": self.acted}

    def by_rules(self) -> Answer[Want]:
        message, asked = passage(self.text), _questions(self.text)
        wants = [_want_of(question, message) for question in asked]
        order: tuple[Want, ...] = ("consent", "choice", "fact", "fact_check")
        for want in order:
            if want in wants:
                return Answer(want, asked[wants.index(want)].text)
        if asked:
            return Answer(None, asked[-1].text)
        return Answer("nothing" if self.acted or _is_final(message, self.work_is_open) else None)


class OnlyAsksToBeTold(AboutText[bool]):
    """Does the user want an answer, and no change?"""

    def by_rules(self) -> bool:
        return any(each.has("how_many", "who", "when", "whether", "which") for each in passage(self.text).sentences)


class Asks(AboutText[tuple[str, ...]]):
    """Which sentences wait for an answer, with any list that they introduce? "Anything else?" does not."""

    def by_rules(self) -> tuple[str, ...]:
        return tuple(question.text for question in _questions(self.text))


class AsksOpenly(AboutText[tuple[str, ...]]):
    """Which of its questions does "go ahead" not answer?"""

    def by_rules(self) -> tuple[str, ...]:
        message = passage(self.text)
        return tuple(question.text for question in _questions(self.text) if _is_open(question, message))


class SeeksGoAhead(AboutText[bool]):
    """Does it plainly ask for leave to act?"""

    def by_rules(self) -> bool:
        return WhatItWants(self.text).by_rules().value == "consent"


class ProposesOneOf(AboutText[bool]):
    """Does it offer to act on whichever the user picks, so that the pick is also the go-ahead?"""

    def by_rules(self) -> bool:
        return any(question.has("leave") for question in _questions(self.text))


class OffersChoice(AboutText[bool]):
    """Does it ask the user to pick or to supply something?"""

    def by_rules(self) -> bool:
        return bool(AsksOpenly(self.text).by_rules()) or any(each.has("either") for each in _questions(self.text))


class OffersHandoff(AboutText[bool]):
    """Does it offer to pass the matter to a person?"""

    def by_rules(self) -> bool:
        asked = _questions(self.text)
        if any(question.has("handoff") for question in asked):
            return True
        if not asked or len(asked[0].text.split()) > _SHORT_QUESTION:
            return False
        # "I can transfer you. Would you like that?"
        parts = passage(self.text).sentences
        return parts[parts.index(asked[0]) - 1].has("handoff")


class MentionsHandoff(AboutText[bool]):
    """Does it speak of being passed to a person?"""

    def by_rules(self) -> bool:
        return passage(self.text).first_with("handoff") is not None


class Refuses(AboutText[bool]):
    """Does it plainly turn something down?"""

    def by_rules(self) -> bool:
        return passage(self.text).first_with("refuses") is not None


class TellsOfAnObstacle(AboutText[bool]):
    """Might it say that what was asked for cannot be had?"""

    def by_rules(self) -> bool:
        return passage(self.text).first_with("refuses", "failed", "bad_input", "negation", "contrast") is not None


class OpensWithYes(AboutText[bool]):
    """Does it begin by agreeing? A language that the rules do not know may share its yes with one that they do."""

    def by_rules(self) -> bool:
        words = passage(self.text)
        return words.opens_with("yes") or (not words.is_known and code_words(self.text).opens_with("yes"))


class Stalls(AboutText[bool]):
    """Does it promise to act, and wait for no answer?"""

    def by_rules(self) -> bool:
        return any(sentence.has("stalls") for sentence in passage(self.text).sentences[-2:])


class GivesGoAhead(AboutText[bool]):
    """Does it end on the scripted requester's go-ahead?"""

    def by_rules(self) -> bool:
        return any(sentence.has("go_ahead") for sentence in passage(self.text).sentences[-2:])


class IsBareYesOrNo(AboutText[bool]):
    """Is it a yes or a no, which means nothing away from its question?"""

    def by_rules(self) -> bool:
        words = passage(self.text)
        return words.has("yes", "no") and not words.without("yes", "no", "courtesy").topics


@dataclass(frozen=True)
class Answers(Question[bool]):
    """Does this line of a script answer what the agent asked?"""

    line: str
    asked: str

    def by_rules(self) -> bool:
        asked = topics(self.asked)
        return bool(shared(asked - _TOO_COMMON or asked, topics(self.line)))


class AsksForSeveral(AboutText[bool]):
    """Does it ask for several things at once?"""

    def by_rules(self) -> bool:
        return len(topics(self.text)) > _TOPICS_OF_ONE_QUESTION


@lru_cache(maxsize=256)  # Every other reading of a message starts from these.
def _questions(text: str) -> tuple[Passage, ...]:
    found = []
    listing = False
    for sentence in passage(text).sentences:
        asks = bool(_QUESTION_MARK.search(sentence.text) or sentence.has("asks", "awaits_yes", "to_be_told"))
        asks = asks and not _only_signs_off(sentence) and not _thanks_for_a_yes(sentence)
        listing = (asks and sentence.plain.rstrip().endswith(":")) or listing
        if asks or (listing and not sentence.has("signs_off")):
            found.append(sentence)
    return tuple(found)


def _thanks_for_a_yes(sentence: Passage) -> bool:
    """As "With your approval I have closed it" does."""
    is_a_report = sentence.has("did", "done", "courtesy") and not sentence.has("negation", "condition", "asks")
    return sentence.has("awaits_yes") and is_a_report and not _QUESTION_MARK.search(sentence.text)


def _only_signs_off(sentence: Passage) -> bool:
    return sentence.has("signs_off") and not sentence.has("confirm", "yes", "awaits_yes")


@lru_cache(maxsize=1024)
def _want_of(question: Passage, message: Passage) -> Want | None:
    question = question.part(_PURPOSE.sub("", question.plain))
    if question.has("to_be_told") != question.has("awaits_yes"):
        return "fact" if question.has("to_be_told") else "consent"
    is_open = question.has("open")
    seeks_leave = question.has("leave")
    if (either := question.find("either")) and not _is_go_or_stop(question, either):
        return "fact" if is_open and not seeks_leave else "choice"
    if question.has("checks_fact") and not (seeks_leave and _announces(message)):
        return "fact_check"
    if is_open:
        # "Which would you like me to use?" holds a word of leave, and "Confirm, and tell me why" asks for both.
        return "consent" if seeks_leave and question.has("confirm") and not question.opens_with("open") else "fact"
    if seeks_leave or question.has("confirm"):
        return "consent"
    # A plan that ends on some request for a word. A question mark alone would leave open what it asks.
    is_brief = len(question.topics) <= 2
    is_planned = _announces(message) and (question.has("asks") or is_brief)
    return "consent" if (is_planned or _offers_an_act(question)) and not _lists(message) else None


def _offers_an_act(question: Passage) -> bool:
    """As "Block the card now?" does. "Was it blocked?" asks for a fact."""
    names_an_act = bool(question.acts - {"notify", "pay", "ship"}) or question.has("act_change")
    return names_an_act and question.plain.rstrip().endswith("?") and not question.has("whether", "was_done", "did")


def _is_go_or_stop(question: Passage, either: re.Match[str]) -> bool:
    """As "Shall I proceed, or is something wrong?" is."""
    first, second = question.part(question.plain[: either.start()]), question.part(question.plain[either.end() :])
    stops = second.has("negation", "no", "signs_off")
    return first.has("yes", "confirm") or (first.has("leave") and stops)


def _lists(message: Passage) -> bool:
    """It introduces a list of things that it needs."""
    return any(each.has("open") and each.plain.rstrip().endswith(":") for each in _questions(message.text))


def _announces(message: Passage) -> bool:
    return message.first_with("intends") is not None


def _is_open(question: Passage, message: Passage) -> bool:
    if question.has("open") and not question.has("awaits_yes"):
        return True
    return _want_of(question, message) != "consent" and not question.has("handoff")


def _is_final(message: Passage, work_is_open: bool) -> bool:
    """A message that asks nothing outright may still wait, where it announces work or is in an unknown language."""
    if message.first_with("refuses", "signs_off", "courtesy", "stalls"):
        return True
    if message.first_with("did", "done", "failed"):
        # "It is drafted, and nothing is sent. If that suits, ..." waits, in words that no cue may hold.
        return not (work_is_open and (_announces(message) or message.sentences[-1].has("condition")))
    if work_is_open and message.topics and not message.first_with("was_done"):
        return False
    is_terse = len(message.text.split()) <= _SHORT_QUESTION and message.text.isascii()
    plans = any(each.has("intends") and not each.has("condition") for each in message.sentences)
    return (message.is_known or is_terse) and not plans
