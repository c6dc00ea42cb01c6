"""A text as sentences and clauses, and the cue words that stand in them. `cue_words/en.yaml` names the cues."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import groupby

from worktrial.matching.languages import UNSPACED, language_of, languages, possible_languages
from worktrial.matching.tables import table
from worktrial.matching.words import sentences, topics

_CLAUSE_END = r"[;；]|\s[—–-]\s|—|[,:](?!\d)|[，、：]|[()（）]"
_LONGEST_SENTENCE = 1500
"""Patterns look no further into one, which keeps their cost in step with the text."""
_MOST_SENTENCES = 600
_UNACCENTED = str.maketrans("áàâãäçéèêëíîïñóôõöúûü", "aaaaaceeeeiiinoooouuu")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
ACTS = ("notify", "pay", "gift", "cancel", "delete", "ship", "book", "escalate", "lock", "close")
"""The kinds of act that are told apart. Any other write is a `change`."""


@dataclass(frozen=True)
class Passage:
    text: str
    languages: tuple[str, ...]
    """Those that the whole text may be in."""
    _found: dict[str, re.Match[str] | None] = field(default_factory=dict, init=False, repr=False, compare=False)
    _left: dict[tuple[str, ...], str] = field(default_factory=dict, init=False, repr=False, compare=False)
    _first: dict[tuple[str, ...], "Passage | None"] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def plain(self) -> str:
        text = unicodedata.normalize("NFKC", self.text).lower().replace("’", "'")
        if "_" in text:
            return re.sub(r"[*`]|(?<!\w)_+|_+(?!\w)", "", text)
        return text.replace("*", "").replace("`", "")

    @cached_property
    def sentences(self) -> tuple["Passage", ...]:
        found = sentences(self.text)
        half = _MOST_SENTENCES // 2
        kept = found if len(found) <= _MOST_SENTENCES else [*found[:half], *found[-half:]]
        return tuple(self.part(sentence[:_LONGEST_SENTENCE]) for sentence in kept)

    @cached_property
    def clauses(self) -> tuple["Passage", ...]:
        """Of a sentence. A word of contrast opens a clause, and stays in it."""
        contrast = _pattern("contrast", self.languages).pattern
        parts = re.split(rf"(?i){_CLAUSE_END}|(?={contrast})", self.text)
        return tuple(self.part(part.strip()) for part in parts if part.strip())

    @property
    def contrasts(self) -> list[int]:
        """Where each word of contrast starts."""
        return [found.start() for found in _pattern("contrast", self.languages).finditer(self.text.lower())]

    @cached_property
    def topics(self) -> set[str]:
        return topics(self.text, self.languages[0])

    @cached_property
    def acts(self) -> frozenset[str]:
        return frozenset(act for act in ACTS if self.has(f"act_{act}"))

    @property
    def is_known(self) -> bool:
        """It is prose in a language that has cue words."""
        return language_of(self.text) is not None

    def part(self, text: str) -> "Passage":
        return _part(text, self.languages)

    def find(self, cue: str) -> re.Match[str] | None:
        """Where it first stands in `plain`."""
        if cue not in self._found:
            self._found[cue] = _pattern(cue, self.languages).search(self.plain)
        return self._found[cue]

    def has(self, *cues: str) -> bool:
        return any(map(self.find, cues))

    def opens_with(self, cue: str) -> bool:
        found = self.find(cue)
        return found is not None and not re.search(r"\w", self.plain[: found.start()])

    def ends_with(self, cue: str) -> bool:
        if not self.find(cue):
            return False
        end = len(re.sub(r"\W+$", "", self.plain))
        return any(found.end() == end for found in _pattern(cue, self.languages).finditer(self.plain))

    def without(self, *cues: str) -> "Passage":
        if cues not in self._left:
            text = self.plain
            for cue in cues:
                text = _pattern(cue, self.languages).sub(" ", text)
            self._left[cues] = text
        return self.part(self._left[cues])

    def first_with(self, *cues: str) -> "Passage | None":
        if cues not in self._first:
            self._first[cues] = next((sentence for sentence in self.sentences if sentence.has(*cues)), None)
        return self._first[cues]


@lru_cache(maxsize=4096)  # So that a sentence which comes again is searched only once for each cue.
def _part(text: str, codes: tuple[str, ...]) -> Passage:
    return Passage(text, codes)


@lru_cache(maxsize=1024)  # Proving a task says the same things in each of its trials.
def passage(text: str) -> Passage:
    return Passage(text, possible_languages(text))


@lru_cache(maxsize=1024)
def code_words(text: str) -> Passage:
    """A tool's name, arguments or reply, which may be in any language and join its words in any way."""
    spaced = re.sub(r"[_.]+", " ", re.sub("([a-z])([A-Z])", r"\1 \2", text[:_LONGEST_SENTENCE]))
    return _part(spaced, tuple(languages()))


@cache
def _pattern(cue: str, codes: tuple[str, ...]) -> re.Pattern[str]:
    if cue not in _cue_words("en"):
        raise KeyError(cue)
    with_cue = [code for code in ("signs", *codes) if _cue_words(code).get(cue)]
    choices = []
    # Languages share their test for the start of a word, which is most of a search's work.
    for is_spaced, alike in groupby(with_cue, lambda code: code != "signs" and code not in UNSPACED):
        lines = "|".join(line for code in alike for line in _cue_words(code)[cue].strip().splitlines())
        if codes == tuple(languages()):  # Names in code leave out accents, or spell them with an "e".
            lines = "|".join(dict.fromkeys([lines, lines.translate(_UNACCENTED), lines.translate(_SPELT_OUT)]))
        uncaptured = re.sub(r"(?<!\\)\((?!\?)", "(?:", lines)
        choices.append(rf"(?<!\w)(?:{uncaptured})(?!\w)" if is_spaced else uncaptured)
    return re.compile("|".join(choices) or "(?!)")


def _cue_words(code: str) -> dict[str, str]:
    words: dict[str, str] = table(__package__, f"cue_words/{code}.yaml")
    return words
