"""Names in Japanese text."""

import re
from collections.abc import Iterator
from functools import cache

from worktrial.anonymise.chinese_words import is_ordinary
from worktrial.anonymise.lexicon import listed, one_of
from worktrial.anonymise.unspaced_words import (
    HAS_KANA,
    KANJI,
    KATAKANA,
    Name,
    has_title,
    word_set,
)

_KANJI_RUN = re.compile(f"{KANJI}+(?:[ノヶ]{KANJI}+)?")
_KATAKANA_RUN = re.compile(f"{KATAKANA}{{2,}}(?:[・= ]{KATAKANA}{{2,}}){{0,2}}")
_KANA_GIVEN_AFTER_SURNAME = re.compile(
    "(?![のはがをにとへもで])[ぁ-んァ-ヺ]{2}[子江代美]|(?![のはがをにとへもでさく])[ぁ-んァ-ヺ]{2,4}(?=さん|様|ちゃん)"
)
_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_SAYS_WHAT = "者員屋社部課店師士長客"


def japanese_names(text: str) -> Iterator[Name]:
    for run in _KANJI_RUN.finditer(text):
        if name := _listed_in(text, run) or _honoured(text, run) or _labelled(text, run) or _standing(text, run):
            yield name
    for run in _KATAKANA_RUN.finditer(text):
        parts = re.split("[・= ]", run[0])
        honoured = has_title(text, run.end()) or text.startswith(listed("japanese_introductions")[:3], run.end())
        is_role = run[0].endswith(listed("japanese_words")) or run[0] in word_set("japanese_things")
        is_listed = not word_set("katakana_given").isdisjoint(parts) or run[0].translate(_AS_HIRAGANA) in word_set(
            "kana_given"
        )
        # A dot between two runs is how a foreign name is written.
        is_dotted = "・" in run[0] and word_set("japanese_words").isdisjoint(parts) and _acts(text, run.end())
        is_labelled = len(parts) == 2 and text[: run.start()].rstrip("は: ").endswith(listed("japanese_labels"))
        if ((honoured or is_dotted or is_labelled or _after_kin(text, run.start())) and not is_role) or is_listed:
            yield from (Name(part, "", "other") for part in parts if part not in word_set("japanese_things"))
    for found in _kana_given().finditer(text):
        yield Name("", found[1] or found[2] or found[3], "other")


def _after_kin(text: str, start: int) -> bool:
    """`娘の…` and `担当の…` go on with a name, or with something that the person has."""
    return text.endswith("の", 0, start) and text.endswith(listed("japanese_kin"), 0, start - 1)


def _acts(text: str, end: int) -> bool:
    return text.startswith(("が", "と", "から", "です", "も", "は", "、", *listed("japanese_dealings")), end)


def _standing(text: str, run: re.Match[str]) -> Name | None:
    """With no title and no label: a run that is built as names are, and is used as a person is."""
    name, end = run[0], run.end()
    is_word = name in word_set("japanese_words") or name in word_set("japanese_things") or name[-1] in _SAYS_WHAT
    if is_word or len(name) > 5 or text[run.start() - 1 : run.start()] in ("お", "ご"):
        return None
    after_kin, acts = _after_kin(text, run.start()), _acts(text, end)
    if len(name) == 1:
        is_given = (after_kin or (acts and name in word_set("japanese_only_given"))) and name in word_set(
            "japanese_short_given"
        )
        is_family = name in word_set("japanese_short_surnames") and (acts or after_kin or text.startswith("に", end))
        return Name(name, "", "other") if is_given or is_family else None
    as_given = (
        len(name) < 4 and name[0] in word_set("japanese_given_starts") and name[-1] in word_set("japanese_given_ends")
    )
    as_family = (
        len(name) < 4
        and name[-1] in word_set("japanese_surname_ends")
        and name[0] in word_set("japanese_surname_starts")
    )
    is_dealt_with = text.startswith(listed("japanese_dealings"), end)
    # Most Japanese words of two kanji are Chinese words too.
    if (as_given or as_family) and (after_kin or is_dealt_with or acts) and not is_ordinary(name):
        return Name(name, "", "other")
    return Name(name, "", "other") if as_given and after_kin else None


@cache
def _kana_given() -> re.Pattern[str]:
    """A listed one before an honorific or where a clause opens, and any that is written as `ヨシ子` is."""
    listed_names = (*listed("japanese_given"), *listed("kana_given"))
    names = one_of(name for name in listed_names if HAS_KANA.match(name))
    long_names = one_of(name for name in listed("kana_given") if len(name) > 2)
    return re.compile(
        f"(?<![ァ-ヺー])((?:{names})(?=さん|ちゃん|くん|君|様|先生|の(?:母|父|保護者|祖[父母])))"
        f"|(?:^|(?<=[、 のはとん]))({long_names})(?=[、がにとはもの]|から|です)|(?<![ァ-ヺー])([ァ-ヺ]{{2}}[子江代])(?!{KANJI})"
    )


def japanese_surname(text: str) -> str:
    return next((text[:size] for size in (4, 3, 2, 1) if text[:size] in word_set("japanese_surnames")), "")


def _listed_in(text: str, run: re.Match[str]) -> Name | None:
    """A listed surname, at the start of the run or after a word such as 担当."""
    for start in range(run.start(), run.end()):
        surname = japanese_surname(text[start : min(start + 4, run.end())])
        lead = text[run.start() : start]
        if (
            not surname
            or run[0] in word_set("japanese_things")
            or (lead and not lead.endswith(listed("japanese_words")))
        ):
            continue
        at = start + len(surname)
        is_thing = text.startswith(listed("japanese_after_things"), at)
        if is_thing and (not _japanese_given(text, at) or text.startswith("行き", at)):
            continue
        given = _japanese_given(text, at)
        end = at + len(given)
        called = has_title(text, end) or text.startswith(
            (*listed("japanese_introductions"), *listed("japanese_dealings"), "です"), end
        )
        plain = given.strip()
        is_listed = plain in word_set("japanese_given")
        if len(surname) == 1:
            sure = is_listed or (called and not text.startswith("です", end)) or (len(plain) > 1 and surname in "林森")
        elif surname in word_set("japanese_place_surnames"):
            sure = (
                called or bool(plain) or text[max(0, start - 3) : start].endswith(("担当の", "担当は", "部の", "課の"))
            )
        else:
            sure = called or bool(plain) or at == run.end() or text.startswith(listed("japanese_words"), at)
        if sure:
            return Name(surname, plain, "other", surname + given)
    return None


def _japanese_given(text: str, at: int) -> str:
    """With the space before it, if there is one."""
    space = " " * text.startswith(" ", at)
    start = at + len(space)
    if in_kana := _KANA_GIVEN_AFTER_SURNAME.match(text, start):
        return space + in_kana[0]
    run = _KANJI_RUN.match(text, start)
    for size in (4, 3, 2, 1):
        given, end = text[start : start + size], start + size
        if len(given) < size:
            continue
        if given in word_set("japanese_given") and (not run or end >= run.end() or has_title(text, end)):
            return space + given
        if not run or end > run.end() or size == 4 or any(has_title(text, inside) for inside in range(start, end)):
            continue
        if given.startswith(listed("japanese_after_things")) or (size > 1 and given[-2:] in word_set("japanese_words")):
            continue
        closed = end == run.end() or text.startswith(listed("japanese_words"), end)
        introduced = text.startswith((*listed("japanese_introductions"), "です"), end)
        if has_title(text, end) or introduced or (closed and given[-1] in word_set("japanese_given_ends")):
            return space + given
    return ""


def _honoured(text: str, run: re.Match[str]) -> Name | None:
    """Any other kanji before さん, 様 or a title, unless they say what the person is."""
    for end in range(run.start() + 1, run.end() + 1):
        if text.startswith(
            (*listed("japanese_honorifics"), *listed("japanese_introductions")[:3], "おばあ", "おじい"), end
        ):
            name = text[run.start() : end]
            for size in range(len(name) - 2, 1, -1):
                if name[:size].endswith(listed("japanese_words")) and name[size - 2 : size] in word_set(
                    "japanese_words"
                ):
                    name = name[size:]
                    break
            polite = text[run.start() - 1 : run.start()] in ("お", "ご")
            says_what = (
                name in word_set("japanese_words") or name[-2:] in word_set("japanese_words") or name[-1] in _SAYS_WHAT
            )
            if polite or says_what or len(name) > 6 or text.startswith(("様子", "様々", "様式", "氏名"), end):
                return None
            # `御手洗 健さん`: the surname stands before the space.
            family = re.search(rf"(?<!{KANJI})({KANJI}{{1,4}}) $", text[: run.start()])
            if family and not family[1].endswith(listed("japanese_words")):
                return Name(family[1], name, "other", f"{family[1]} {name}")
            return Name(name, "", "other")
    given = word_set("japanese_given")
    size = next((size for size in (3, 2) if len(run[0]) >= size and run[0][-size:] in given), 0)
    if size and len(run[0]) - size in (0, 2, 3) and run[0][-size:] != "大和":
        family_name = run[0][:-size]
        return Name("" if family_name.endswith(listed("japanese_words")) else family_name, run[0][-size:], "other")
    return None


def _labelled(text: str, run: re.Match[str]) -> Name | None:
    """As in `受取人は…です`."""
    name = run[0]
    if name[-2:] in word_set("japanese_words") or name[-1] in _SAYS_WHAT or not 2 <= len(name) <= 5:
        return None
    lead = text[max(0, run.start() - 8) : run.start()]
    labelled = lead.rstrip("は:、 の").endswith(listed("japanese_labels")) and not lead.endswith(
        listed("japanese_labels")
    )
    shaped = len(name) > 2 and name[-1] in word_set("japanese_given_ends")
    is_stated = lead.endswith(("名前は", "氏名は")) or (
        lead.endswith("は") and len(name) > 3 and text.startswith("です", run.end())
    )
    return Name(name, "", "other") if labelled and (shaped or is_stated) else None
