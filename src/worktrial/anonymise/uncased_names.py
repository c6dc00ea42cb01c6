"""Names that no capital marks: as people type in a chat, in lower case or all in capitals."""

import re
from collections.abc import Iterator, Set

from worktrial.anonymise import surroundings
from worktrial.anonymise.lexicon import LOWER, UPPER, folded, listed, lowered, words
from worktrial.anonymise.spelling import odds
from worktrial.anonymise.surroundings import HINT, ROLE, TITLE, VERB
from worktrial.anonymise.vocabulary import english, is_function_word, traits

_WORD = re.compile(rf"(?<![^ @,(\n])[{LOWER}]{{3,}}(?![\w@/(=-]|\.\w)")
_NEXT_WORD = re.compile(rf" (?:(?:d[aeio]s?|del|van|von|el|ben) )?([{LOWER}]{{2,}}(?:['-][{LOWER}]+)?)(?![\w@-]|\.\w)")
_INTRODUCED = re.compile(
    r"(?i:my name is|my name's|me llamo|mi nombre es|m['’ ]appelle|ich hei(?:ß|ss)e|mein name ist|mi chiamo|me chamo"
    rf"|chamo-me|meu nome [eé]) ([{LOWER}]{{3,}})"
)
_INTRODUCING = frozenset(("name", "llamo", "nombre", "appelle", "heiße", "heisse", "chiamo", "chamo", "nome"))
_CAPITALISED = re.compile(rf" [{UPPER}][{LOWER}]+[.,;:!?]?(?!\S)")
_CONJUGATED = ("man", "ran", "tan", "san", "lan", "nan", "ent", "amos", "ez")
_ENOUGH = 3
_FEWEST_WORDS, _LONGEST = 4, 1000


def names_in(text: str, tokens: Set[str], language: str) -> Iterator[str]:
    """A given name that is nothing else, with its surnames. `tokens` holds the text's folded words."""
    is_chat = _is_chat(text, tokens, language)
    text = lowered(text) if is_chat and (text.isupper() or not text[:2].istitle()) else text
    introduced = set() if _INTRODUCING.isdisjoint(tokens) else set(map(folded, _INTRODUCED.findall(text)))
    known = (words("given") & tokens) | introduced
    if is_chat:
        known |= english().given & tokens
    for found in _WORD.finditer(text) if known or is_chat else ():
        plain = folded(found[0])
        if plain not in known:
            if is_chat and _is_unlisted_name(text, found, language):
                yield found[0]
            continue
        its = traits(plain, language)
        if its.everyday or its.thing or (its.rare and not its.given):
            continue
        surnames, end = _surnames(text, found.end(), language)
        pull = surroundings.before(text, found.start(), language) + surroundings.after(text, end, language)
        pull += VERB * any(traits(folded(surname)).family >= 0.8 for surname in surnames)
        if plain in introduced or pull >= _cue_needed(plain, language, is_chat=is_chat):
            yield " ".join((found[0], *surnames))


def _is_unlisted_name(text: str, found: re.Match[str], language: str) -> bool:
    """A surname alone, or a seldom given name: the less its spelling says, the more the words beside it must."""
    plain = folded(found[0])
    its = traits(plain, language)
    if its.everyday or its.thing or plain in words("titles") or plain in words("not_names"):
        return False
    lead = surroundings.before(text, found.start(), language)
    spelt = odds(plain, language)
    if lead >= TITLE:
        return spelt.against_word > -3 or its.family > 0
    # English chat is full of tools' names, which no dictionary holds either.
    most = 1.75 if language == "en" else 2.75
    own = min(spelt.against_word - 1, most) + min(spelt.against_thing - 1, 0) / 4 - VERB * its.rare
    own += VERB * (its.family == 1) + HINT * (its.family in (0.8, 0.9))
    return len(plain) > 4 and own > 0 and own + lead + surroundings.after(text, found.end(), language) >= _ENOUGH


def _is_chat(text: str, tokens: Set[str], language: str) -> bool:
    """A message in which no word but the first is capitalised, and not a code, a heading or a list of keys."""
    if text.count(" ") < _FEWEST_WORDS - 1 or len(text) > _LONGEST or _CAPITALISED.search(text):
        return False
    return not words(f"small_{language}").isdisjoint(tokens)


def _cue_needed(name: str, language: str, *, is_chat: bool) -> float:
    if name not in words("given"):
        return VERB if language == "en" else ROLE
    if name in words("given_and_word") and language != "en":
        return VERB
    if language != "en" and name.endswith(_CONJUGATED):  # Only English has a dictionary that would know it for a verb.
        return ROLE
    if is_chat and len(name) > 3:
        return -HINT
    return HINT if language == "en" else VERB


def _surnames(text: str, end: int, language: str) -> tuple[list[str], int]:
    """With the place where they end."""
    surnames: list[str] = []
    while len(surnames) < 2 and (following := _NEXT_WORD.match(text, end)):
        must_be_listed = bool(surnames) or following.start(1) > end + 1
        if not _could_be_surname(folded(following[1]), language, must_be_listed=must_be_listed):
            break
        surnames.append(following[1])
        end = following.end()
    return surnames, end


def _could_be_surname(word: str, language: str, *, must_be_listed: bool) -> bool:
    its = traits(word, language)
    if its.everyday or its.thing or is_function_word(word, language):
        return False
    if its.family >= 0.7 or its.given == 1:
        return True
    if must_be_listed or its.rare or word in words("after_person") | words("maybe_after_person"):
        return False
    # Only English has a dictionary. Elsewhere, the next word may well be a verb.
    return language == "en" or (
        len(word) > 4
        and odds(word, language).against_word > -1.5
        and not word.endswith(listed(f"verb_endings_{language}"))
    )
