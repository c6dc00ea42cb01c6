"""What the rules for Chinese, Japanese and Korean names share: scripts, titles and everyday words."""

import re
from functools import cache
from typing import NamedTuple

from worktrial.anonymise.lexicon import HAN, listed, one_of

KANJI = f"[{HAN}々﨑]"
KATAKANA = "[ァ-ヺー]"
IS_HAN = re.compile(KANJI)
HAS_KANA = re.compile("[ぁ-んァ-ヺ]")


class Name(NamedTuple):
    family: str
    given: str
    script: str
    """`chinese`, or `other`."""
    written: str = ""
    """Where it is not simply the one followed by the other."""


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(listed(name))


@cache
def titles() -> re.Pattern[str]:
    """What follows a surname that stands alone."""
    whole = one_of((*listed("chinese_titles"), *listed("japanese_honorifics"), *listed("korean_titles")))
    return re.compile(f" ?(?:{whole})|{one_of(listed('chinese_short_titles'))}")


def has_title(text: str, end: int) -> bool:
    found = titles().match(text, end)
    return bool(found) and (
        text[end] not in word_set("chinese_short_titles") or text[end : end + 2] not in word_set("chinese_words")
    )


def ends_a_word(text: str, start: int) -> bool:
    """Whether the character here belongs to the word before it, as 高 does in 提高."""
    return start > 0 and text[start - 1 : start + 1] in word_set("chinese_words")


def is_everyday(word: str) -> bool:
    return word in word_set("chinese_words") or word in word_set("japanese_words") or word in word_set("korean_words")
