"""Whether two texts mean the same."""

import re
from dataclasses import dataclass
from functools import lru_cache

from worktrial.language.interpreter import AboutText, Question, T
from worktrial.language.turns import GivesGoAhead
from worktrial.matching.languages import possible_languages
from worktrial.matching.words import is_chinese, shared, topics

_KEPT_SHARE = 0.4
_NEGATION = re.compile(r"\b(no|not|never|nothing|cannot|without|hold off)\b|n['’]t|不|没", re.IGNORECASE)
_LITERAL = re.compile(r"[`\"“「]([^`\"”」\n]{2,80})[`\"”」]|([A-Za-z0-9][\w.@/-]*[A-Za-z0-9]|\d)", re.ASCII)
_RESTRICTS = re.compile(
    r"\b(not|never|no|only|without|except|unless|at (most|least)|avoid)\b|n['’]t|cannot|不|别|只|仅|除", re.IGNORECASE
)
_SHARED_IN_THE_OPENING = 5


@dataclass(frozen=True)
class AboutTwo(AboutText[T]):
    other: str


@dataclass(frozen=True)
class ParaphraseFault(AboutTwo[str | None]):
    """How does this rewording of the requester's line, `other`, change what it says?"""

    go_ahead: bool
    """The line gives a go-ahead."""

    def by_rules(self) -> str | None:
        given, wanted = _codes(self.text), _codes(self.other)
        if missing := sorted(wanted - given):
            return f"left out {missing[0]}"
        if invented := sorted(given - wanted):
            return f"added {invented[0]}"
        if GivesGoAhead(self.text).by_rules() != GivesGoAhead(self.other).by_rules():
            return "left out the go-ahead" if self.go_ahead else "gave a go-ahead"
        if not self.go_ahead and bool(_NEGATION.search(self.text)) != bool(_NEGATION.search(self.other)):
            return "added or dropped a negation"
        words = topics(self.other)
        if not self.text or (len(words) > 2 and len(words & topics(self.text)) < _KEPT_SHARE * len(words)):
            return "said something else"
        return None


@dataclass(frozen=True)
class ShareOwnWords(AboutTwo[bool]):
    """Have they several words in common that neither took from the user?"""

    request: str

    def by_rules(self) -> bool:
        common = shared(topics(self.text), topics(self.other))
        return sum(word.isalpha() for word in common - shared(common, topics(self.request))) > 1


class AddsValues(AboutTwo[bool]):
    """Does this rewrite hold a figure, id or file name that the original, `other`, does not?"""

    def by_rules(self) -> bool:
        original = self.other.lower().replace(",", "")
        return any(value not in original for value in _literals(self.text, quoted=False))


class DropsConstraint(AboutTwo[bool]):
    """Does this rewrite lose a value, a restriction or the language of the original, `other`?"""

    def by_rules(self) -> bool:
        rewrite = self.text.lower().replace(",", "")
        if any(value not in rewrite for value in _literals(self.other, quoted=True)):
            return True
        loosened = bool(_RESTRICTS.search(self.other)) and not _RESTRICTS.search(self.text)
        return loosened or is_chinese(self.other) != is_chinese(self.text)


class ShareThatIsNew(AboutTwo[float]):
    """How much of what this text is about does `other` not speak of, from 0 to 1?"""

    def by_rules(self) -> float:
        about = topics(self.text)
        # A short text may be taken for another language than a longer one that holds it, and get other stems.
        spoken_of = topics(self.other) | topics(self.other, possible_languages(self.text)[0])
        return len(about - spoken_of) / len(about) if about else 0.0


class HasSubstance(AboutText[bool]):
    """Is it about anything at all?"""

    def by_rules(self) -> bool:
        return bool(topics(self.text))


class ShareATopic(AboutTwo[bool]):
    """Is there anything that both speak of?"""

    def by_rules(self) -> bool:
        # A name of two words shows no language, and is stemmed as the longer text is.
        ours = topics(self.text) | topics(self.text, possible_languages(self.other)[0])
        return bool(ours & topics(self.other))


class SayMuchTheSame(AboutTwo[bool]):
    """Are they two forms of one sentence?"""

    def by_rules(self) -> bool:
        ours, theirs = topics(self.text), topics(self.other)
        return len(ours & theirs) * 2 >= len(ours | theirs)


@dataclass(frozen=True)
class AskAlike(Question[bool]):
    """Do two requesters ask for their one outcome in like words? Each is given as its lines, the opening first."""

    ours: tuple[str, ...]
    theirs: tuple[str, ...]
    share: float
    """How much of their wording they must share."""

    def by_rules(self) -> bool:
        ours, theirs = _wording(self.ours[0]), _wording(self.theirs[0])
        shared = len(ours & theirs)
        # Long arguments drift apart, so two that open alike are alike.
        if shared >= _SHARED_IN_THE_OPENING and shared >= self.share * max(len(ours), len(theirs)):
            return True
        ours, theirs = _wording(" ".join(self.ours)), _wording(" ".join(self.theirs))
        return len(ours & theirs) >= self.share * len(ours | theirs)


class FitsSearch(AboutTwo[float]):
    """How well does this record fit the search words, `other`? 0 where it does not."""

    def by_rules(self) -> float:
        words, known = topics(self.other), topics(self.text)
        if not words or any(word not in known for word in words if re.search(r"\d", word)):
            return 0
        share = len(words & known) / len(words)
        return share if share >= 0.5 else 0


@lru_cache(maxsize=4096)
def _wording(text: str) -> frozenset[str]:
    """The outcome has named the records already, and a shared id says nothing of what is wanted."""
    return frozenset(word for word in topics(text) if word.isalpha())


def _codes(text: str) -> set[str]:
    """Ids, figures, codes and addresses: what a paraphrase must not touch."""
    tokens = re.findall(r"[A-Za-z0-9](?:[\w@.,-]*[A-Za-z0-9])?", text, re.ASCII)
    return {t.lower().replace(",", "") for t in tokens if re.search(r"[\d@_]", t) or (t.isupper() and len(t) > 2)}


def _literals(text: str, *, quoted: bool) -> set[str]:
    """Figures, ids, file names and quoted words."""
    text = re.sub(r"(?m)^\s*\d+[.)] ", "", text.lower().replace(",", ""))
    found = _LITERAL.findall(text if quoted else re.sub('[`"“”「」]', " ", text))
    return {words or word for words, word in found if words or re.search(r"[\d_@]|\w\w\.\w", word)}
