"""Values that a label gives away in running text: `my number is …`, `Kundennummer …`, `生年月日は…`."""

import re
from collections.abc import Iterator, Set
from functools import cache
from itertools import product

from worktrial.anonymise.lexicon import LETTER, UNSPACED_RUN, WORD, folded, one_of, places, words

_KINDS = ("phone", "birthday", "postcode", "id", "customer", "secret", "phrase")
_COMPOUND_SECRET = ("passwort", "kennwort", "password", "passphrase", "wachtwoord", "losenord")
_GAP = r"(\.?(?:[^\d\n\"{}.!?。;]|(?<![a-z]{4})\.){0,%d}?)(?<![A-Za-z0-9_/.$€£-])"
_CODE = r"(?:(?:[A-Za-z]{1,6}[-_/.]){1,3}|[A-Z]{1,3} |[a-z]{2} (?=\d\d \d\d \d\d [a-d]\b))?[A-Za-z]{0,9}\d[A-Za-z\d]*"
_MORE_CODE = r"(?:[-./_][A-Za-z\d]+| [A-Z]?\d[A-Z\d]*(?![a-z])| [A-HJ-Z](?![\w'])|(?<= \d\d \d\d) [a-d]\b)*"
_VALUES = {
    "phone": re.compile(_GAP % 32 + r"(\+?\(?\d[\d ()./-]{5,20}\d)(?![\d:])"),
    "postcode": re.compile(_GAP % 10 + r"(\d{3}-\d{4}|\d\d-\d{3}|\d{4} ?[A-Z]{2}|\d{4,6}(?:-\d{3,4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d])(?![A-Za-z\d])"),
    "id": re.compile(_GAP % 36 + f"({_CODE}{_MORE_CODE})"),
    "customer": re.compile(_GAP % 24 + f"({_CODE}{_MORE_CODE}|[a-z]+[._][a-z]+[._]?\\d*)"),
}  # fmt: skip
_DATE_OR_AMOUNT = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?(?: \d\d)?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|[\d.]*\d\.\d\d|\d+\.\d+|\d\d/\d{4}"
)
_DIALLED = re.compile(r"[02-9](?<= \d)\d{8,10}(?![\w-]|[.,]\d)")
_REACHED_AT = re.compile(r"(?i) (?:(?:me|him|her|them|us|am|is) (?:on|at)|unter|au|al|allo|en el|pelo|para o) $")
_FEWEST_DIGITS = {"phone": 7, "postcode": 2, "id": 3, "customer": 1}


def labels_in(text: str, tokens: Set[str]) -> Iterator[tuple[str, int, int]]:
    """The kind and the span of each label. `text` is folded, and `tokens` holds its words."""
    by_word, unspaced, kinds = _labels()
    for word in by_word.keys() & tokens:
        for label in by_word[word]:
            for start in places(text, label):
                end = start + len(label)
                if not WORD.match(text[start - 1 : start]) and not WORD.match(text[end : end + 1]):
                    yield kinds[label], start, end
    for label in _COMPOUND_SECRET:
        for start in places(text, label):
            if start and WORD.match(text[start - 1]) and not WORD.match(text, start + len(label)):
                yield kinds[label], start, start + len(label)
    if not text.isascii():
        for found in unspaced.finditer(text):
            yield kinds[found[0]], *found.span()


def value_after(kind: str, text: str, end: int) -> str | None:
    """The number or code that a label of this kind, ending at `end`, introduces."""
    found = _VALUES[kind].match(text, end)
    if not found or _DATE_OR_AMOUNT.fullmatch(found[2]) or names_a_thing(found[1]):
        return None
    # Further off, only a long number can still be meant.
    between = WORD.findall(folded(found[1]))
    close = words("between_label_and_value").issuperset(between) and len("".join(UNSPACED_RUN.findall(found[1]))) < 5
    if not close and sum(map(str.isdigit, found[2])) < 7:
        return None
    is_handle = kind == "customer" and found[2].islower() and close
    return found[2] if is_handle or sum(map(str.isdigit, found[2])) >= _FEWEST_DIGITS[kind] else None


def dialled_numbers(text: str) -> Iterator[str]:
    """Digits with no grouping are a phone only where a sentence uses them as one: `on 4155550134`, `unter 0301234567`."""
    for found in _DIALLED.finditer(text):
        lead = text[max(0, found.start() - 40) : found.start()]
        if (preposition := _REACHED_AT.search(lead)) and not names_a_thing(lead[: preposition.start()]):
            yield found[0]


def names_a_thing(lead: str) -> bool:
    """Whether these words announce the number of an order or the like, which is nobody's."""
    return bool(_numbered_things()[1].search(folded(lead)))


def speaks_of_a_thing(lead: str) -> bool:
    """Whether the clause that these words end has an order or the like anywhere in it."""
    return bool(_numbered_things()[0].search(folded(re.split("[,;，、。]", lead)[-1])))


@cache
def _numbered_things() -> tuple[re.Pattern[str], re.Pattern[str]]:
    whole = rf"(?:{one_of(words('numbered_things'))})s?(?![{LETTER}])|(?:{one_of(words('numbered_stems'))})[a-z]*"
    noun = rf"(?:(?<![{LETTER}])(?:{whole})|{one_of(words('numbered_unspaced'))})"
    between = (
        r"[ :#.°º-]|number|numero|no|nr|ref|reference|code|id|in|is|was|ist|lautet|es|est|le|el|n|编?号|番号|是|为|は"
    )
    return re.compile(noun), re.compile(f"{noun}(?:{between})*$")


@cache
def _labels() -> tuple[dict[str, list[str]], re.Pattern[str], dict[str, str]]:
    kinds = {label: kind for kind in _KINDS for label in words(f"label_{kind}")}
    for holder in words("holder_of_id"):
        kinds |= {f"{holder} {word}": "customer" for word in words("word_for_id")}
        kinds |= {f"{holder}id": "customer", f"{holder} #": "customer"}
    for word, link, holder in product(
        words("romance_word_for_id"), ("", "de ", "del ", "do ", "da ", "di "), words("romance_holder_of_id")
    ):
        kinds.setdefault(f"{word} {link}{holder}", "customer")
    for holder, word in product(words("romance_holder_of_id") | {"kunde"}, ("nº", "n°", "n.º", "numero", "nr", "n.")):
        kinds.setdefault(f"{holder} {word}", "customer")
    kinds |= dict.fromkeys(words("label_key"), "secret")
    kinds["username"] = "customer"
    unspaced = {label for label in kinds if UNSPACED_RUN.search(label) or not WORD.search(label)}
    by_word: dict[str, list[str]] = {}
    for label in kinds.keys() - unspaced:
        by_word.setdefault(max(WORD.findall(label), key=len), []).append(label)
    return by_word, re.compile(one_of(unspaced)), kinds
