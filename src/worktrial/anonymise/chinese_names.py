"""Names in Chinese text."""

import re
from collections.abc import Iterator
from functools import cache

from worktrial.anonymise.chinese_words import Words
from worktrial.anonymise.lexicon import chinese_surname, listed, one_of
from worktrial.anonymise.unspaced_words import (
    IS_HAN,
    Name,
    ends_a_word,
    has_title,
    is_everyday,
    word_set,
)

_ENOUGH = 4


def chinese_names(text: str) -> Iterator[Name]:
    words = Words(text)
    taken: set[int] = set()
    for found in _transcribed().finditer(text):
        if not words.in_thing(*found.span()) and ("·" in found[0] or not words.splits_one(found.start())):
            taken.update(range(*found.span()))
            yield from (Name(part, "", "other") for part in found[0].split("·"))
    for found in _chinese_starts().finditer(text):
        if found.start() not in taken and (name := _chinese_at(text, found.start(), words)):
            taken.update(range(found.start(), found.start() + len(name.family + name.given)))
            yield name
    for found in _bare_given().finditer(text):
        start, end = found.span(1)
        if taken.isdisjoint((start, end - 1)) and _is_bare_given(text, start, end, words):
            taken.update((start, end - 1))
            yield Name("", found[1], "other")


@cache
def _transcribed() -> re.Pattern[str]:
    """Foreign, Uyghur, Tibetan and Mongolian names are spelt with a few characters that stand for sounds."""
    part = f"(?:{one_of(listed('chinese_foreign'))}|[{''.join(listed('chinese_sounds'))}])"
    return re.compile(f"{part}{{1,6}}(?:·{part}{{1,6}})+|(?:{one_of(listed('chinese_foreign'))}){{1,2}}")


@cache
def _bare_given() -> re.Pattern[str]:
    """子涵, 小雯, 婷婷: a given name with no surname, as families and colleagues say it."""
    usual = word_set("chinese_common") | word_set("chinese_name_ends")
    first = (usual | {"阿"}) - word_set("chinese_before_names") - word_set("chinese_after_names")
    second = usual - word_set("chinese_after_names") - word_set("chinese_maybe_after")
    made = f"[{''.join(sorted(first))}][{''.join(sorted(second))}]"
    return re.compile(f"(?=({one_of(listed('chinese_whole_given'))}|{made}))")


def _is_bare_given(text: str, start: int, end: int, words: Words) -> bool:
    given = text[start:end]
    in_thing = words.in_thing(start, end) or text.startswith(listed("chinese_after_things"), end)
    if in_thing or given in word_set("chinese_not_given") or is_everyday(given):
        return False
    if words.splits_one(start) or words.splits_one(end):
        return False
    if given in word_set("chinese_whole_given"):
        return True
    stands_apart = _chinese_lead(text, start) and _ends_chinese_name(text, end)
    if given[-1] in word_set("chinese_name_ends"):
        return bool(stands_apart) or not words.holds_one(start, end)
    return bool(stands_apart) and given[0] in word_set("chinese_name_ends") and words.may_be_name(start, end)


@cache
def _chinese_starts() -> re.Pattern[str]:
    return re.compile(f"[小老阿大{''.join(surname[0] for surname in listed('chinese_surnames'))}]")


def _chinese_at(text: str, start: int, words: Words) -> Name | None:
    lead = _chinese_lead(text, start)
    surname = chinese_surname(text[start : start + 2])
    if words.splits_one(start) and not lead:
        return None
    if not surname:
        return _nickname(text, start, words)
    at = start + len(surname)
    if ends_a_word(text, start) and lead < 2:
        return None
    own = 2 if surname in word_set("chinese_sure_surnames") else int(surname in word_set("chinese_usual_surnames"))
    is_word = len(surname) == 1 and text[start : at + 1] in word_set("chinese_words")
    if has_title(text, at) and not is_word and own + lead >= 1:
        return Name(surname, "", "chinese")
    weights = {size: _given_weight(text, at, size) + _fit(words, start, at, at + size) for size in (2, 1)}
    if is_word:
        # 高峰 is a word, and 高峰宇 can still be a name.
        weights = {2: weights[2] - 1 - (text[at + 1 : at + 2] not in word_set("chinese_common")) * 2}
    size = max(weights, key=weights.__getitem__)
    is_enough = own + lead + weights[size] >= _ENOUGH - (own == 2) / 2
    return Name(surname, text[at : at + size], "chinese") if is_enough else None


def _fit(words: Words, start: int, at: int, end: int) -> float:
    """How well a surname from `start` and a given name from `at` fit between the dictionary's words."""
    if words.in_thing(start, end):
        return -9
    is_guessed = words.may_be_name(start, end) or words.may_be_name(at, end)
    return is_guessed + (not words.holds_one(start, end)) / 2 - 1.5 * words.splits_one(end) - words.splits_one(at)


def _chinese_lead(text: str, start: int) -> int:
    lead = text[max(0, start - 6) : start].rstrip(": ")
    if lead.endswith(listed("chinese_roles")):
        return 2
    return int(not IS_HAN.match(text[start - 1 : start]) or lead[-1] in word_set("chinese_before_names"))


def _given_weight(text: str, at: int, size: int) -> float:
    given, end = text[at : at + size], at + size
    if len(given) < size or not all(map(IS_HAN.match, given)) or not word_set("chinese_after_names").isdisjoint(given):
        return -9
    if text.startswith(listed("chinese_after_things"), end) or given.endswith(listed("chinese_after_things")):
        return -9
    if size == 2 and has_title(text, at + 1) and given[1] != "君":
        return -9
    usual = [_suits_a_name(character) or given == character * 2 for character in given]
    # In 王芳明天, the third character opens the next word.
    splits_a_word = text[end - 1 : end + 1] in word_set("chinese_words") and not has_title(text, end)
    weight = (
        sum(usual)
        + (given[-1] in word_set("chinese_name_ends")) / 2
        - (size == 2 and not all(usual)) / 2
        - 2 * splits_a_word
    )
    if size == 2 and (
        given in word_set("chinese_words") or (given[1] in word_set("chinese_maybe_after") and not usual[1])
    ):
        weight -= 1.5 if given not in ("建国", "国庆", "文明", "建设") else 0
    if size == 2 and given[1] in "和向发可先加" and IS_HAN.match(text, end) and text[end] not in "的说":
        weight -= 1.5
    return weight + (2 if has_title(text, end) else _ends_chinese_name(text, end))


def _suits_a_name(character: str) -> bool:
    """GB 2312 puts its 3,755 everyday characters first. After a surname, one of the others is seldom anything else."""
    return character in word_set("chinese_common") or character.encode("gb2312", "ignore") >= b"\xd8"


def _ends_chinese_name(text: str, end: int) -> bool:
    following = text[end : end + 1]
    if not IS_HAN.match(following) or text[end : end + 2] in word_set("chinese_words"):
        return True
    return following in word_set("chinese_after_names") or following in word_set("chinese_maybe_after")


def _nickname(text: str, start: int, words: Words) -> Name | None:
    """小王, 老李, 大刘, 阿强."""
    nickname, second = text[start : start + 2], text[start + 1 : start + 2]
    is_common_surname = second in word_set("chinese_sure_surnames") or second in "张周黄林何罗马高"
    is_other = second in word_set("chinese_usual_surnames") or (
        text[start] in "小阿" and second in word_set("chinese_common")
    )
    if (
        not second
        or is_everyday(nickname)
        or is_everyday(text[start + 1 : start + 3])
        or words.in_thing(start, start + 2)
    ):
        return None
    if is_common_surname and text[start] != "大":
        fits = not words.splits_one(start + 2) or _ends_chinese_name(text, start + 2)
    else:
        is_free = not words.holds_one(start, start + 2) and not words.splits_one(start + 2)
        fits = (is_common_surname or is_other) and is_free and bool(_chinese_lead(text, start))
    return Name("", nickname, "other") if fits else None
