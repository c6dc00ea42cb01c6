"""Whole numbers that are written in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from worktrial.matching.languages import UNSPACED, possible_languages

_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "〇": 0}
_PLACES = {"十": 10, "百": 100, "千": 1000}
_GROUPS = {"万": 10**4, "亿": 10**8, "億": 10**8}
_NUMERALS = "".join([*_DIGITS, *_PLACES, *_GROUPS])
# Without a measure word, 一 and 十 are mostly parts of other words, such as 一下 and 十分.
_UNSPACED = re.compile(
    rf"(?<![\d第周期{_NUMERALS}])[{''.join(_DIGITS)}十][{_NUMERALS}]{{0,20}}"
    r"(?=[元円块个個件张枚天次回人位份笔条台名间室家辆箱本冊泊晚つ]|美元|欧元|小时|時間|分钟|积分|日間)"
)
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\S")
_ARTICLES = frozenset({"ein", "eine", "un", "une", "uno", "una", "um", "uma", "een"})


class Spelled(NamedTuple):
    start: int
    end: int
    value: int
    may_be_an_article: bool = False


@dataclass(frozen=True)
class _Token:
    """What text2num reads."""

    word: str

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: "_Token") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def spelled_numbers(text: str) -> Iterator[Spelled]:
    from text_to_num import find_numbers  # Many runs read no number in words.

    language = possible_languages(text)[0]
    if language in UNSPACED:
        for run in _UNSPACED.finditer(text):
            yield Spelled(run.start(), run.end(), _value(run[0]), run[0] == "一")
        return
    # The comma of "one thousand, four hundred" parts nothing.
    words = [
        word
        for word in _TOKEN.finditer(text)
        if word[0] != "," or not text.endswith(("thousand", "million"), 0, word.start())
    ]
    for found in find_numbers([_Token(word[0].lower()) for word in words], language, 0):
        start, end = words[found.start].start(), words[found.end - 1].end()
        follows_digits = text[:start].rstrip()[-1:].isdigit()  # As "million" does in "1.2 million".
        if not found.is_ordinal and found.text.isdecimal() and not (follows_digits and found.value >= 100):
            yield Spelled(start, end, int(found.text), text[start:end].lower() in {*_ARTICLES, "one"})


def _value(run: str) -> int:
    total = group = digit = 0
    for numeral in run:
        if numeral in _DIGITS:
            digit = _DIGITS[numeral]
        elif numeral in _PLACES:
            group, digit = group + (digit or 1) * _PLACES[numeral], 0
        else:
            total, group, digit = total + (group + digit or 1) * _GROUPS[numeral], 0, 0
    last_place = (_PLACES | _GROUPS).get(run[-2:-1], 10)  # 一万二 is short for 一万二千.
    return total + group + digit * last_place // 10
