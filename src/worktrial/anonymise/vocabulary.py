"""What is known of a word before any text is read, and which language a text is in."""

import re
from collections.abc import Mapping, Set
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from worktrial.anonymise.lexicon import WORD, folded, listed, words
from worktrial.anonymise.spelling import odds

LANGUAGES = {
    "en": "English", "de": "German", "es": "Spanish", "fr": "French", "it": "Italian", "pt": "Portuguese", "nl": "Dutch",
    "pl": "Polish", "ru": "Russian", "tr": "Turkish", "sv": "a Scandinavian language", "id": "Indonesian",
    "vi": "Vietnamese", "fi": "Finnish", "cs": "Czech", "ro": "Romanian", "hu": "Hungarian",
}  # fmt: skip
_COMMON_RANK = 9000
_COMMON_PASSWORD = 1200
_FREQUENT_SURNAME = 2500
_PLAINLY_A_NAME, _PLAINLY_A_WORD = 2, -4
"""Log odds by spelling."""
_CASE_ENDINGS = re.compile(r"(?:owi|em|ie|[aeiouy]|ом|ем|ой|ей|ии|ию|[аеиуыьюяй])$")
_INFLECTIONS = (("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""), ("ies", "y"))
_SENTENCE_END = re.compile(r"[.!?]\s|[\n|\"]")
_UMLAUTS = re.compile("(?<=[aou])e")


class English(NamedTuple):
    """From zxcvbn. It ranks words from Wikipedia and from subtitles, and names from the United States' census. Each
    stands only in the list where it ranks highest, and none has capitals, so `ranks` holds places and people too."""

    ranks: Mapping[str, int]
    given: Set[str]
    family: Mapping[str, int]
    passwords: Set[str]


class Traits(NamedTuple):
    given: float
    """How surely it is a given name: 1 for one in the project's own list, less for one known otherwise, or 0."""
    family: float
    everyday: bool
    thing: bool
    """A place, a firm, a product or a month."""
    rare: bool
    """In the dictionary, and too seldom met to say as what."""


@cache
def english() -> English:
    from zxcvbn.frequency_lists import FREQUENCY_LISTS as lists

    ranks = {word: rank for name in ("english_wikipedia", "us_tv_and_film") for rank, word in enumerate(lists[name])}
    # Everyday words such as `computer` rank highest as passwords.
    for rank, word in enumerate(lists["passwords"]):
        if word.isalpha():
            ranks[word] = rank * _COMMON_RANK // _COMMON_PASSWORD
    family = {name: rank for rank, name in enumerate(lists["surnames"])}
    return English(ranks, {*lists["female_names"], *lists["male_names"]}, family, set(lists["passwords"]))


@lru_cache(maxsize=1 << 16)
def traits(word: str, language: str = "en") -> Traits:
    """Of a folded word."""
    known = english()
    given = 1.0 if _is_given(word, language) else 0.7 * (word in known.given)
    family = _as_family(word)
    if language == "de" and word.endswith("s") and word[:-1] not in words("nouns_de"):
        family = max(family, 0.8 * (word[:-1] in words("family")))
    if language == "de" and family == 0.8 and _is_german_noun(word, whole=False) and odds(word, "de").against_word < 1:
        family = 0  # `Ökostrom` ends as `Lindström` does.
    thing = word in words("places") or word in words("products") or word in words("calendar")
    everyday = word in words("ordinary") or word in words("english") or word in words("everyday")
    everyday = everyday or is_function_word(word, language)
    rank = _rank(word)
    if max(given, family) < 1 and rank is not None and rank < _COMMON_RANK:
        return Traits(given, 0, True, thing, True)
    if not (everyday or thing) and max(given, family) < 0.7 and len(word) > 3 and word.isascii() and word.isalpha():
        spelt = odds(word, language)
        everyday = spelt.against_word <= _PLAINLY_A_WORD
        family = 0.7 if min(spelt) >= _PLAINLY_A_NAME else family
    # A text too short to show its language is read as English.
    if max(given, family) < 0.7 and (
        is_function_word(word)
        or (word not in known.ranks and _is_german_noun(word, whole=len(word) < 11 or family > 0))
    ):
        everyday = True
    if language == "de":
        is_like_name = max(given, family) >= 0.4 or odds(word, "de").against_word > 0
        everyday = everyday or _is_german_noun(word, whole=is_like_name)
    if max(given, family) < 0.7 and len(word) > 5 and word.endswith(listed(f"word_endings_{language}")):
        everyday = everyday or odds(word, language).against_word < -2
    return Traits(given, family, everyday, thing, rank is not None)


def is_function_word(word: str, language: str | None = None) -> bool:
    """Of English and this language, or else of the four languages that are covered best."""
    return word in _function_words(language)


@cache
def _function_words(language: str | None) -> frozenset[str]:
    languages = (language, "en") if language else ("en", "de", "es", "fr")
    return frozenset().union(*(words(f"small_{its}") for its in languages))


def language_of(tokens: Set[str]) -> tuple[str, int]:
    """The language of which the folded words hold most small words, and their number. English wins a tie."""
    counts = dict.fromkeys(LANGUAGES, 0)
    for word in _small_words().keys() & tokens:
        for language in _small_words()[word]:
            counts[language] += 1
    best = max(counts, key=counts.__getitem__)
    return best, counts[best]


class Languages:
    """The language at each place in a text, which may change from one sentence to the next."""

    def __init__(self, text: str, tokens: Set[str] | None = None) -> None:
        self._text = text
        tokens = set(WORD.findall(folded(text))) if tokens is None else tokens
        self.main = language_of(tokens)[0]
        self._mixed = language_of(tokens - words(f"small_{self.main}"))[1] > 1
        self._sentence, self._its = range(0), self.main

    def at(self, place: int) -> str:
        if self._mixed and place not in self._sentence:
            lead = _SENTENCE_END.split(self._text[max(0, place - 200) : place])[-1]
            rest = _SENTENCE_END.split(self._text[place : place + 200])[0]
            tokens = set(WORD.findall(folded(lead + rest)))
            language, evidence = language_of(tokens)
            self._sentence = range(place - len(lead), place + len(rest))
            self._its = language if evidence > len(tokens & words(f"small_{self.main}")) else self.main
        return self._its


@cache
def thing_pairs() -> frozenset[tuple[str, str]]:
    """Each two words that follow each other in the name of a place or a firm, without the small words between them."""
    pairs: set[tuple[str, str]] = set()
    for phrase in words("places") | words("products"):
        parts = WORD.findall(phrase)
        pairs.update(pairwise(parts))
    return frozenset(pairs)


@cache
def _small_words() -> dict[str, list[str]]:
    languages: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for word in words(f"small_{language}"):
            languages.setdefault(word, []).append(language)
    return languages


def _rank(word: str) -> int | None:
    """An inflected word ranks as its stem does."""
    ranks = english().ranks
    stems = [word]
    for ending, restored in _INFLECTIONS:
        if word.endswith(ending) and len(word) > len(ending) + 3:
            stems.append(word.removesuffix(ending) + restored)
    stems += [stem.removeprefix(start) for stem in stems for start in ("un", "re", "pre", "sub") if len(stem) > 7]
    return min((ranks[stem] for stem in stems if stem in ranks), default=None)


def _is_given(word: str, language: str) -> bool:
    if word in words("given"):
        return True
    if language in ("de", "nl", "sv"):
        return (
            len(word) > 4 and word.endswith("s") and word[:-1] in words("given") and word[:-1] not in words("ordinary")
        )
    return language in ("ru", "pl", "cs") and len(word) > 3 and _CASE_ENDINGS.sub("", word) in _given_stems()


@cache
def _given_stems() -> frozenset[str]:
    return frozenset(_CASE_ENDINGS.sub("", name) for name in words("given") if len(name) > 3)


def _as_family(word: str) -> float:
    if word in words("family") or _UMLAUTS.sub("", word) in words("family"):
        return 1
    if (rank := english().family.get(word)) is not None:
        return 0.9 if rank < _FREQUENT_SURNAME else 0.7
    if len(word) > 5 and (word.endswith(listed("family_endings_sure")) or word.startswith(("mc", "o'", "fitz"))):
        return 0.8
    return 0.4 * (len(word) > 5 and word.endswith(listed("family_endings_maybe")))


def _is_german_noun(word: str, *, whole: bool) -> bool:
    """`whole` leaves out compounds, for a word that looks like a name, as `Rosenfeld` does."""
    nouns = words("nouns_de")
    stems = {word.removesuffix(ending) for ending in ("", "e", "en", "n", "s", "es", "er", "ern")}
    if whole:
        return word in nouns or (word not in words("given") and word not in words("family") and bool(stems & nouns))
    if stems & nouns or (len(word) > 7 and word.endswith(listed("noun_endings_de"))):
        return True
    return any(stem[start:] in nouns for stem in stems for start in range(3, len(stem) - 3))
