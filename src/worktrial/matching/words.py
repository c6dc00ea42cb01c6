"""Sentences, topic words and figures in prose."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import lru_cache
from itertools import repeat
from string import ascii_lowercase, digits

from worktrial.matching.amounts import amounts
from worktrial.matching.languages import HAN, KANA, UNSPACED, languages, possible_languages
from worktrial.matching.stems import stem

_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DMNS][rs]\.)(?<!\b(?:e\.g|i\.e|Mrs|Sra|bzw|Mio|Std|Hbf)\.)(?<!\b(?:ca|vs|No)\.)"
    r"(?!(?<=\d\.)\s(?:Jan|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez|Quartal|[a-zäöü]))\s+"
    r"|(?<=[.!?]\*\*)\s+|(?<=[。！？])(?![*」])|\n+"
)
_SPACED_WORD = re.compile(rf"[^\W_{HAN}{KANA}]+")
_SHORTEST_IN_A_COMPOUND = 5
_OF_A_NAME = frozenset(f"{ascii_lowercase}{digits}_")


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]


def topics(text: str, language: str | None = None) -> set[str]:
    """The stems of a text's content words. Chinese and Japanese, having no spaces, give their pairs of characters."""
    return set(_topics(text, language or possible_languages(text)[0]))


def shared(ours: Collection[str], theirs: Collection[str]) -> set[str]:
    """Those of our topics that are theirs too, also inside a compound or as another language's stemmer leaves them."""
    found = set(ours).intersection(theirs)
    long_enough = [topic for topic in theirs if len(topic) >= _SHORTEST_IN_A_COMPOUND and topic.isalpha()]
    joined = " ".join(long_enough)
    for topic in set(ours) - found:
        is_long = len(topic) >= _SHORTEST_IN_A_COMPOUND and topic.isalpha()
        if is_long and (topic in joined or any(map(topic.__contains__, long_enough))):
            found.add(topic)
    return found


def figures(text: str, *, spelled: bool = False) -> list[Decimal]:
    """The amounts and counts in a text, without their signs, and not its dates, times, ids or list numbers."""
    found = amounts(text, spelled=spelled)
    return [Decimal(f"{amount.size:.15g}") for amount in found]


def mentions(text: str, name: str) -> bool:
    """The name stands in the text as a whole, and not as part of a longer one."""
    wanted, text = name.removeprefix("#").lower(), text.lower()
    # Names seldom come again, and compiling a pattern for one takes far longer than the search.
    start = text.find(wanted)
    while start >= 0:
        end = start + len(wanted)
        if text[start - 1 : start] not in _OF_A_NAME and text[end : end + 1] not in _OF_A_NAME:
            return True
        start = text.find(wanted, start + 1)
    return False


def is_chinese(text: str) -> bool:
    return len(re.findall(r"[\u4e00-\u9fff]", text)) * 5 > len(text)


@lru_cache(maxsize=8192)
def _topics(text: str, language: str) -> frozenset[str]:
    return frozenset().union(*map(_topics_of_piece, set(text.split()), repeat(language)))


@lru_cache(maxsize=32_768)  # Texts differ far more than their words do.
def _topics_of_piece(text: str, language: str) -> frozenset[str]:
    """Of a piece of text with no space in it."""
    text = re.sub("([a-z])([A-Z])", r"\1 \2", text).lower()
    spaced = "en" if language in UNSPACED else language
    small = languages()[spaced].small
    found = {stem(word, spaced) for word in _SPACED_WORD.findall(text) if word not in small}
    for run in re.findall(f"[{HAN}]+", text):
        found.update(run[n : n + 2] for n in range(max(1, len(run) - 1)))
    found.update(re.findall("[\u30a1-\u30fa\u30fc]{2,}", text))  # Hiragana mostly spells grammar, and katakana things.
    return frozenset(found)
