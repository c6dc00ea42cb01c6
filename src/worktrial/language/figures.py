"""Which figure a user asked for, and which one a reply gives."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from worktrial.formats.record import Json
from worktrial.language.cues import Passage, passage
from worktrial.language.interpreter import AboutText, Answer, Doubtful
from worktrial.language.prominence import MARGIN, Mention, is_excluded, mentions_at, overlap, ranks
from worktrial.matching.amounts import Amount, amounts
from worktrial.matching.units import converted, kind_of, units_named

_MOST_FIGURES = 80
"""Beyond this, a text is a dump in which any figure could be found."""
_YEAR = re.compile(r"(19|20)\d\d")
_CONCEPT = re.compile(r"\bdifference between\b|\bwhat (is|are) an? ")


class Stated(NamedTuple):
    amount: Amount
    mention: Mention
    rank: float


class GivenFigure(NamedTuple):
    value: float
    units: frozenset[str]
    sentence: str


class AsksForFigure(AboutText[bool]):
    """Does it ask for an amount or a count?"""

    def by_rules(self) -> bool:
        return any(each.has("how_many") and not _CONCEPT.search(each.plain) for each in passage(self.text).sentences)


class StatesAResult(AboutText[bool]):
    """Does it give what something comes to, or what is left?"""

    def by_rules(self) -> bool:
        return passage(self.text).first_with("result", "total") is not None


@dataclass(frozen=True)
class LikeliestFigures(AboutText[list[GivenFigure]]):
    """Which figures of this reply may answer the question, the likeliest first? One alone where it is plain."""

    question: str
    heard: frozenset[float]
    """Figures that the user gave, which are no answer."""

    def by_rules(self) -> list[GivenFigure]:
        stated = sorted(_stated(self.text, self.question, self.heard), key=lambda each: -each.rank)
        if not stated:
            none = passage(self.text).first_with("nothing")
            return [GivenFigure(0, frozenset(), none.text)] if none and not none.has("refuses", "failed") else []
        found: dict[float, GivenFigure] = {}
        for amount, mention, rank in stated:
            if rank > stated[0].rank - MARGIN:
                value = -amount.size if amount.negative and not amount.bracketed else amount.size
                found.setdefault(value, GivenFigure(value, amount.units, mention.sentence.text))
        return list(found.values())


@dataclass(frozen=True)
class GivesFigure(Doubtful[bool]):
    value: float
    about: str
    request: str
    units: frozenset[str] = frozenset()
    """Those that the figure may have. Empty where none is known."""
    is_signed: bool = True
    others: tuple[float, ...] = ()
    """The other figures that were asked for."""
    ids: frozenset[float] = frozenset()
    """Numbers that name records."""

    @property
    def wording(self) -> str:
        return (
            "Does the text give `figure` as its answer for `what`, in any format, with the right sign and unit? Answer "
            "no if it gives another figure for that, or this one only for something else or as one of several guesses."
        )

    @property
    def context(self) -> dict[str, Json]:
        return {
            "figure": self.value,
            "what": self.about,
            "request": self.request,
            "unit": " or ".join(sorted(self.units)),
        }

    def by_rules(self) -> Answer[bool]:
        text = passage(self.text)
        if len(amounts(self.text)) > _MOST_FIGURES:
            return Answer(False)
        heard = frozenset(each.size for each in amounts(self.request) if not self._is_it(each))
        heard |= self.ids - {abs(self.value)}
        stated = _stated(self.text, f"{self.about}\n{self.request}", heard, self.value)
        hits = [each for each in stated if self._is_it(each.amount)]
        if not hits:
            return self._without_it(text, stated)
        forms = [self._has_right_form(each) for each in hits]
        if not any(forms):
            return Answer(None if None in forms else False, hits[0].mention.sentence.text)
        hit = max((each for each, form in zip(hits, forms, strict=True) if form), key=lambda each: each.rank)
        rivals = [
            each
            for each in stated
            if each not in hits and (_are_alike(each.amount, hit.amount) or _may_be_alike(each, hit))
        ]
        return self._among(hit, rivals)

    def _is_it(self, amount: Amount) -> bool:
        sizes = [converted(self.value, ours, theirs) for ours in self.units for theirs in amount.units - self.units]
        if any(size and amount.stands_for(size) for size in sizes):
            return True
        return amount.stands_for(self.value) or (amount.percent and amount.stands_for(self.value, percent=True))

    def _without_it(self, text: Passage, stated: list[Stated]) -> Answer[bool]:
        none = text.first_with("nothing") if self.value == 0 else None
        if none and not none.has("refuses"):
            rival = max(stated, key=lambda each: each.rank, default=None)
            is_lead = none == text.sentences[0] and (rival is None or rival.mention.sentence != none or rival.rank < 1)
            return Answer(True if is_lead or rival is None else None, none.text)
        if stated and not (self.value % 1 and all(each.amount.spelled for each in stated)):
            return Answer(False, max(stated, key=lambda each: each.rank).mention.sentence.text)
        # The parser knows numbers in words only in some languages, and "a dozen" or "both" in none.
        is_small = 0 <= self.value <= 12 and len(text.topics) > 2 and not text.first_with("refuses", "failed")
        is_a_fraction = (
            self.value % 1 in (0.25, 0.5, 0.75) and self.value < 100 and not text.first_with("refuses", "failed")
        )
        may_be_in_words = bool(stated) or (len(self.text.split()) > 3 and (is_a_fraction or not text.is_known))
        return Answer(None if (is_small and text.first_with("every", "negation")) or may_be_in_words else False)

    def _has_right_form(self, hit: Stated) -> bool | None:
        amount, clause = hit.amount, hit.mention.clause
        comparable = {unit for unit in self.units if kind_of(unit) in map(kind_of, amount.units)}
        if comparable and comparable.isdisjoint(amount.units) and amount.stands_for(self.value):
            return False
        if not self.is_signed or self.value == 0:
            return True
        question = passage(f"{self.about}\n{self.request}")
        falls, rises = clause.has("below_zero"), clause.has("above_zero")
        if self.value < 0:
            if amount.negative or (falls and not rises):
                return True
            # Any further word might give the sign, as "over budget" does.
            further = hit.mention.sentence.without("result", "total").topics - question.topics
            is_bare = not any(word.isalpha() for word in further - _unit_words(hit))
            return False if rises or is_bare or hit.mention.before.plain.rstrip("$€£¥ ").endswith("+") else None
        if amount.negative and not amount.bracketed:
            return question.has("below_zero")
        if falls and not rises and not question.has("below_zero", "owed") and hit.mention.before.has("below_zero"):
            return False if question.has("above_zero") else None
        return True

    def _among(self, hit: Stated, rivals: list[Stated]) -> Answer[bool]:
        sentence = hit.mention.sentence
        others = [each for each in rivals if any(map(each.amount.stands_for, self.others))]
        rivals = [each for each in rivals if each not in others]
        about = passage(self.about)
        if any(overlap(each.mention, about) > overlap(hit.mention, about) for each in others):
            return Answer(None, sentence.text)
        if _is_one_guess_of_several(hit, rivals):
            return Answer(False, sentence.text)
        if not rivals:
            is_denied = hit.mention.before.ends_with("negation")
            return Answer(None if is_denied else True, sentence.text)
        rival = max(rivals, key=lambda each: each.rank)
        question = passage(f"{self.about}\n{self.request}")
        own_words = overlap(hit.mention, question)
        # Layout and cue words can rank figures. Only a label, emphasis or an aside shows that one is wrong.
        better_named = [
            each for each in rivals if overlap(each.mention, question) > own_words and not each.mention.is_set_aside
        ]
        if hit.rank >= rival.rank + MARGIN:
            is_named = bool(own_words) and hit.mention.block is not None
            return Answer(None if better_named and is_named else True, sentence.text)
        is_aside = hit.mention.is_set_aside or is_excluded(hit.mention, about)
        is_outshone = rival.mention.is_bold and not hit.mention.is_bold
        is_outnamed = rival in better_named and (rival.rank >= hit.rank + 2 * MARGIN or hit.mention.block is not None)
        is_wrong = rival.rank >= hit.rank + MARGIN and (is_aside or is_outshone or is_outnamed)
        return Answer(False if is_wrong else None, rival.mention.sentence.text)


@lru_cache(maxsize=256)  # Proving a task gives the same answer in each of its trials.
def _stated(text: str, question: str, heard: frozenset[float], wanted: float | None = None) -> list[Stated]:
    found: list[Amount] = []
    for amount in amounts(text)[:_MOST_FIGURES]:
        is_year = not amount.units and bool(_YEAR.fullmatch(text[amount.start : amount.end]))
        is_year = is_year and not _is_offered_beside(amount, wanted, text)
        is_noise = (amount.may_be_an_article or is_year) and amount.size != wanted
        if amount.size not in heard and not is_noise and not (found and amount.start < found[-1].end):
            found.append(amount)
    spans = []
    for amount in found:  # The brackets of a negative in accounts are part of it.
        is_enclosed = amount.bracketed and wanted is not None and wanted < 0
        spans.append((text.rindex("(", 0, amount.start), amount.end + 1) if is_enclosed else (amount.start, amount.end))
    mentions = mentions_at(text, spans)
    return list(map(Stated, found, mentions, ranks(mentions, passage(question))))


def _is_offered_beside(amount: Amount, wanted: float | None, text: str) -> bool:
    """As in "1913 or 953", where only that word stands between it and the right figure."""
    for other in (each for each in amounts(text) if each.size == wanted):
        between = text[min(amount.end, other.end) : max(amount.start, other.start)]
        if len(between.split()) == 1 and passage(between).has("either"):
            return True
    return False


def _unit_words(stated: Stated) -> set[str]:
    return {word for word in stated.mention.sentence.topics if units_named(word) or units_named(f"{word}s")}


def _are_alike(one: Amount, other: Amount) -> bool:
    """Only a figure of the same sort could be taken for the answer."""
    if one.percent != other.percent or one.is_money != other.is_money:
        return False
    return set(map(kind_of, one.units)) == set(map(kind_of, other.units))


def _may_be_alike(one: Stated, other: Stated) -> bool:
    """A unit is often given once and then left out, so one that lacks it does not rule out one that stands out."""
    return one.amount.percent == other.amount.percent and not other.amount.units and one.rank > other.rank + MARGIN


def _is_one_guess_of_several(hit: Stated, rivals: list[Stated]) -> bool:
    mention = hit.mention
    beside = [each.mention for each in rivals if each.mention.sentence == mention.sentence]
    if any(each.before.ends_with("either") for each in [mention, *beside]) and beside:
        return True
    is_hedged = mention.sentence.has("hedge") or mention.heading.has("hedge")
    return (
        is_hedged
        and not mention.is_bold
        and any(each.mention.sentence.has("hedge") or each.mention.heading.has("hedge") for each in rivals)
    )
