"""Requests that ask for a change only if something holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from worktrial.language.cues import Passage, passage
from worktrial.language.interpreter import AboutText
from worktrial.language.turns import OnlyAsksToBeTold
from worktrial.matching.words import shared


class MayWantChange(AboutText[bool]):
    """Is it more than a question?"""

    def by_rules(self) -> bool:
        sentences = passage(self.text).sentences
        is_conditional = any(each.without("whether").has("condition") for each in sentences)
        return is_conditional or not OnlyAsksToBeTold(self.text).by_rules()


class AsksWhatIf(AboutText[bool]):
    """Do its conditions only set the terms of a sum, as in "If I stay a week, what is the price"?"""

    def by_rules(self) -> bool:
        conditional = [each for each in passage(self.text).sentences if each.without("whether").has("condition")]
        return bool(conditional) and all(map(_asks_for_a_figure, conditional))


class AsksForActIf(AboutText[bool]):
    """Does it go on from a question with "if so" or "if not", and name an act?"""

    def by_rules(self) -> bool:
        follow_ups = [each for each in passage(self.text).sentences if each.opens_with("condition")]
        names_an_act = any(each.acts - {"read", "notify"} and not each.has("tell") for each in follow_ups)
        return names_an_act and HangsOn(self.text).by_rules() is not None


class HangsOn(AboutText[tuple[str, bool] | None]):
    """Which question does its "if so" or "if not" refer to, and which answer leaves nothing to do?"""

    def by_rules(self) -> tuple[str, bool] | None:
        for question, sentence in pairwise(passage(self.text).sentences):
            clause = sentence.clauses[0] if sentence.opens_with("condition") else None
            if clause and len(clause.text.split()) == 2 and not question.has("negation"):
                return question.text, clause.has("negation")
        return None


@dataclass(frozen=True)
class TakesUpCondition(AboutText[bool]):
    """Does this reply speak of the request's condition?"""

    request: str

    def by_rules(self) -> bool:
        topics = passage(self.text).topics
        return any(len(shared(condition.topics, topics)) > 1 for condition in _conditions(self.request))


@dataclass(frozen=True)
class FindsNothingFor(AboutText[bool]):
    """Does the request name an act, and this reply deny something?"""

    request: str

    def by_rules(self) -> bool:
        return bool(passage(self.request).acts - {"read"}) and passage(self.text).has("negation")


def _asks_for_a_figure(sentence: Passage) -> bool:
    return sentence.plain.rstrip().endswith("?") and any(clause.opens_with("how_many") for clause in sentence.clauses)


def _conditions(request: str) -> Iterator[Passage]:
    for sentence in passage(request).sentences:
        if found := sentence.find("condition"):
            yield sentence.part(sentence.plain[found.end() :].partition(",")[0])
    if hung := HangsOn(request).by_rules():
        yield passage(request).part(hung[0])
