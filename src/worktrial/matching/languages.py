"""Which language a text is in, going by its script and its small words."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

from worktrial.matching.tables import table

HAN = "\u3400-\u9fff"
KANA = "\u3040-\u30ff"
UNSPACED = ("ja", "zh")
"""Written without spaces between words."""
_WORD = re.compile(rf"[^\W\d_{HAN}{KANA}]+")
_NOT_PROSE = re.compile(r"\S*[@_\d]\S*|`[^`]*`")
_FOREIGN_LETTER = re.compile("[åæøðþý\u0100-\u0151\u0154-\u024f]")
_WORDS_FOR_A_SMALL_ONE = 7
"""In prose of a known language, at least one word in this many is a small one."""
_LONGEST_SAMPLE = 4000


@dataclass(frozen=True)
class Language:
    stemmer: str | None
    small: frozenset[str]
    months: tuple[str, ...]
    weekdays: tuple[str, ...]


@cache
def languages() -> dict[str, Language]:
    known = {}
    for code, entry in table(__package__, "languages.yaml").items():
        small = frozenset(entry.get("small", "").split())
        known[code] = Language(entry.get("stemmer"), small, tuple(entry.get("months", ())), tuple(entry["weekdays"]))
    return known


def possible_languages(text: str) -> tuple[str, ...]:
    """The likeliest, with English first among equals. A text with no small word may be in any that has spaces."""
    return _guess(text[:_LONGEST_SAMPLE])[0]


def language_of(text: str) -> str | None:
    """None where the text is too terse to tell, or in a language that the rules do not know."""
    possible, is_plain = _guess(text[:_LONGEST_SAMPLE])
    return possible[0] if is_plain else None


@lru_cache(maxsize=4096)
def _guess(text: str) -> tuple[tuple[str, ...], bool]:
    unspaced = 0 if text.isascii() else len(re.findall(f"[{HAN}{KANA}]", text))
    if unspaced and unspaced >= len(_WORD.findall(text)):
        if re.search(f"[{KANA}]", text):
            return ("ja",), True
        # A few characters without kana may be either.
        return (("zh",), True) if unspaced > 8 else (("zh", "ja"), True)
    pieces = (_NOT_PROSE.sub(" ", text) if "`" in text else text).split()
    words = list(chain.from_iterable(map(_words_in, pieces)))
    owners = Counter(chain.from_iterable(filter(None, map(_owners_of_small_words().get, words))))
    votes = {code: owners.get(code, 0) for code in languages() if code not in UNSPACED}
    if not text.isascii():
        votes["es"] += len(re.findall("[¿¡ñ]", text))
        votes["de"] += len(re.findall("[äöüß]", text)) > 1
    most = max(votes.values())
    may_be_foreign = not text.isascii() or not _foreign_words().isdisjoint(words)
    if may_be_foreign and _are_foreign(pieces, words):
        return ("en",), False
    # Most small words belong to several languages, so a lead of one among a few rules none out.
    # English in the lead does: its "of" and "no" mean other things next door.
    is_english = most > 1 and [code for code in votes if votes[code] == most] == ["en"]
    possible = [code for code in votes if votes[code] >= most - (most < 4 and not is_english)]
    possible.sort(key=lambda code: -votes[code])
    return tuple(possible), most > 0 and most * _WORDS_FOR_A_SMALL_ONE >= len(words)


def _are_foreign(pieces: list[str], words: list[str]) -> bool:
    """Polish has Portuguese's "do" and "na", but also words and letters of its own. A name may have those anywhere."""
    no_names = {word for piece in pieces if piece[0].islower() for word in _words_in(piece)}
    foreign = sum(word in _foreign_words() or bool(_FOREIGN_LETTER.search(word)) for word in no_names)
    most_small_words = max(len(language.small.intersection(words)) for language in languages().values())
    return foreign > 0 and foreign * 2 >= most_small_words


@lru_cache(maxsize=32_768)  # Texts differ far more than their words do.
def _words_in(piece: str) -> tuple[str, ...]:
    """Of a piece of text with no space in it."""
    return () if re.search(r"[@_\d]", piece) else tuple(_WORD.findall(piece.lower()))


@cache
def _foreign_words() -> frozenset[str]:
    return frozenset(" ".join(table(__package__, "other_languages.yaml").values()).split())


@cache
def _owners_of_small_words() -> dict[str, list[str]]:
    owners: dict[str, list[str]] = {}
    for code, language in languages().items():
        for word in language.small:
            owners.setdefault(word, []).append(code)
    return owners
