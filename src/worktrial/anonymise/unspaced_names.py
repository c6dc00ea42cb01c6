"""Names in Chinese, Japanese and Korean, where no capital shows one and no space ends it."""

import re
from collections.abc import Iterator
from functools import cache

from worktrial.anonymise.chinese_names import chinese_names
from worktrial.anonymise.japanese_names import japanese_names, japanese_surname
from worktrial.anonymise.lexicon import HANGUL, chinese_surname, listed
from worktrial.anonymise.unspaced_words import (
    HAS_KANA,
    IS_HAN,
    KATAKANA,
    Name,
    has_title,
    is_everyday,
    word_set,
)

_IS_KATAKANA = re.compile(KATAKANA)
_HAS_HANGUL = re.compile(f"[{HANGUL}]")
_SENTENCES = re.compile(r"[^\n。!！?？]+")
_KOREAN_ENDS = "(?=[^가-힣]|$|입니다|이고|이에요|예요|이라|라고|에게|한테|께|[은는이가을를의과와도])"


def stands_as_name(text: str, start: int, end: int) -> bool:
    """Of a known name: アン is none in アンケート, nor 山口 in 山口県."""
    if _IS_KATAKANA.match(text, start):
        return not _IS_KATAKANA.match(text[start - 1 : start]) and not _IS_KATAKANA.match(text, end)
    if end - start == 1:
        is_alone = not IS_HAN.match(text[start - 1 : start]) and not IS_HAN.match(text, end)
        return is_alone and bool(re.match("[がとかでもはにのへをさくち、]", text[end : end + 1]))
    if text[start:end] in word_set("japanese_place_surnames"):
        return not text.startswith(listed("japanese_after_things"), end)
    return True


def names_in(text: str) -> Iterator[Name]:
    for sentence in _SENTENCES.findall(text):
        if _HAS_HANGUL.search(sentence):
            yield from _korean(sentence)
        elif HAS_KANA.search(sentence):
            yield from japanese_names(sentence)
        elif IS_HAN.search(sentence):
            yield from (
                name for name in japanese_names(sentence) if len(name.family) > 1 and name.family in _japanese_only()
            )
            yield from chinese_names(sentence)


def split(name: str) -> Name:
    """Of what a field calls a name."""
    family, *given = re.split(r"[ ・·=]+", name, maxsplit=1)
    if given:
        return Name(family, given[0], "other", name)
    if _HAS_HANGUL.match(name) and len(name) == 3:
        return Name(name[0], name[1:], "other")
    if len(surname := japanese_surname(name)) > 1:
        return Name(surname, name[len(surname) :], "other")
    if len(name) <= 4 and (surname := chinese_surname(name)):
        return Name(surname, name[len(surname) :], "chinese")
    return Name(name, "", "other")


@cache
def _japanese_only() -> frozenset[str]:
    """The surnames that are safe to look for where no kana shows that the text is Japanese."""
    return (
        frozenset(listed("japanese_surnames")[:200])
        - word_set("japanese_place_surnames")
        - {"金子", "大野", "中山", "小山", "山中"}
    )


def _korean(text: str) -> Iterator[Name]:
    for found in re.finditer(f"(?<![{HANGUL}])[{HANGUL}]", text):
        start = found.start()
        family, given = text[start], text[start + 1 : start + 3]
        usual = sum(syllable in word_set("korean_common") for syllable in given)
        is_word = is_everyday(family + given) or is_everyday(text[start : start + 2])
        if family in word_set("korean_surnames") and re.fullmatch(f"[{HANGUL}]{{2}}", given):
            titled = has_title(text, start + 3) and not has_title(text, start + 1) and not is_everyday(family + given)
            closed = re.compile(_KOREAN_ENDS).match(text, start + 3) and given[1] not in "은도하한기"
            if (titled and usual + (not is_word) >= 2) or (usual == 2 and closed and not is_word):
                yield Name(family, given, "other")
                continue
        if family in "김박최윤" and has_title(text, start + 1):
            yield Name(family, "", "other")
        elif (
            re.match(" ?[씨님]", text[start + 2 : start + 4])
            and word_set("korean_common").issuperset(text[start : start + 2])
            and not is_word
        ):
            yield Name("", text[start : start + 2], "other")
