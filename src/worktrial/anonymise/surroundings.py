"""How far the words on either side of a capitalised word say that it is a person's name."""

import re
from functools import cache

from worktrial.anonymise.lexicon import LETTER, WORD, folded, words
from worktrial.anonymise.vocabulary import is_function_word, thing_pairs

TITLE, INTRODUCTION, ROLE, VERB, HINT, PLACE, PART_OF_THING = 7.0, 5.5, 3.0, 2.0, 1.0, -2.5, -7.0
_BEFORE = {
    "either_before": HINT / 4, "barely_before_person": HINT / 2, "maybe_before_person": HINT, "maybe_before_thing": -HINT, "before_thing": PLACE,
    "before_person": VERB, "greetings": ROLE, "roles": ROLE, "introductions": INTRODUCTION,
}  # fmt: skip
_AFTER = {"barely_after_person": HINT / 2, "maybe_after_person": HINT, "after_thing": PLACE, "after_person": VERB}
_SPOKEN = re.compile(f"[{LETTER}œ]+(?:'[{LETTER}]*)?")
_LEAD = re.compile(rf"(?:[{LETTER}œ']+[ -]){{0,2}}[{LETTER}œ']+(\.?[ *]*[,:]?[ *(\"“«]*\s*)$")
_TRAIL = re.compile(rf"(?:'s\b|,? (?:[{LETTER}']+(?: [{LETTER}']+){{0,2}}))")
_OPENS = re.compile(r"(?:^|[.!?:。！？]\s|[\n|•>#]|//|--|^\s*[-*]|\n\s*(?:[-*]|\d+[.)]))[\s\"'“„«¿¡(*#]*$")
_LAST = re.compile(rf"([{LETTER}]+)\.?[ -]$")
_SAINTS = ("san", "santa", "sao", "saint", "sainte", "ste", "st", "sankt")
_OF = re.compile(rf"([A-Z][{LETTER}]+) (?:de la |del |de |du |des |of |di |d['’])$")
_NEXT = re.compile(rf",?[ -](?:& )?([{LETTER}](?:\.?[{LETTER}])*)")
_HONORIFIC = re.compile(r" ?(?:さん|様|さま|氏|先生|女士|小姐|님|씨|-san\b|-sama\b| [Bb]ey\b| [Hh]an[ıi]m\b| ji\b)")
_CONJUGATED = re.compile(r" [a-zà-ÿ]{2,}(?:ed|ó|ía|aba|rá|ait|era|ou|iert|ierte)\b")
_OF_A_DEPARTMENT = re.compile(
    r", (?:de|del|du|da|do|from) (?:la )?[A-Z]\w+[,.]| (?:in|aus|von) der \w+(?:abteilung|haltung)"
)
_PARTICLE_ENDS = ("von ", "van ", "de ", "der ", "la ", "La ")
_TITLE_THEN_PARTICLES = re.compile(
    r"\b((?:Dr\.?|Herrn?|Frau|Mme|M\.|Mrs?\.?|Sra?\.|Madame|Monsieur|Maître) )(?:(?:v[oa]n|der?|[Ll]a) )+$"
)
_OWNED = re.compile(r"(?!(?:That|Here|There|What|Where|Who|She|Let)['’])[A-Z][a-z]{2,}['’]s $")
_ADJECTIVE_DE = re.compile(r"[a-z]{3,}e[nmrs]?$")


def before(text: str, start: int, language: str) -> float:
    """Above zero for a person, and below it for a place or a thing."""
    written = text[max(0, start - 48) : start]
    written = _TITLE_THEN_PARTICLES.sub(r"\1", written) if written.endswith(_PARTICLE_ENDS) else written
    if written.endswith("@") and not written[-2:-1].isalnum():
        return VERB
    if written.endswith(("'s ", "’s ")) and _OWNED.search(written):
        return -HINT
    found = _LEAD.search(folded(written))
    if not found:
        return 0
    said, mark = _SPOKEN.findall(found[0]), found[1].strip(" *")
    last = written[: found.start(1)][-len(said[-1]) :] if said else ""
    if not said or (_is_title(last, mark) and not re.search(r"\d \w+ $|\d$", written[: found.start(1) - len(last)])):
        return TITLE if said else 0
    weight = _longest(said, _weights("before", language == "en"), from_end=True)
    if "." in mark:
        return VERB if said[-1] == "hd" else 0
    if mark:
        # After a comma or a line break, only a greeting or a role still speaks of what follows.
        is_label = ":" in mark and said[-1] in ("cc", "bcc", "from", "to", "name", "von", "de", "nom", "nombre")
        return max(weight * (weight >= ROLE), HINT * is_label)
    articles = words(f"articles_{language}")
    after_adjective = language == "de" and len(said) > 1 and said[-2] in articles and last.islower()
    # `son` is a relative in English only.
    if (not weight or (said[-1] == "son" and language == "fr")) and (
        said[-1] in articles or (after_adjective and _ADJECTIVE_DE.match(said[-1]))
    ):
        return PLACE
    if not weight and language == "de" and last[0].isupper() and said[-1].endswith(_german_roles()):
        return ROLE
    # `le devis Legrand`, `la tarjeta Ripley`: a noun with a maker's name.
    after_noun = language in ("es", "fr", "it", "pt") and len(said) > 1 and said[-2] in articles
    after_noun = after_noun and not (language == "es" and said[-1].endswith(("an", "en")))
    return -HINT if not weight and after_noun and not is_function_word(said[-1], language) else weight


@cache
def _german_roles() -> tuple[str, ...]:
    """They end compounds, as in `Kontoinhaberin`."""
    return tuple(role for role in words("roles") if len(role) > 5)


def may_be_titled(text: str, start: int) -> bool:
    """A quick test that `before` could find a title or an introduction."""
    last = text[max(0, start - 16) : start].rstrip(" .:,*").rpartition(" ")[2]
    return last == "M" or folded(last) in _last_of_titles()


@cache
def _last_of_titles() -> frozenset[str]:
    return frozenset(phrase.rpartition(" ")[2] for phrase in words("titles") | words("introductions"))


def after(text: str, end: int, language: str) -> float:
    if _HONORIFIC.match(text, end):
        return INTRODUCTION
    written = text[end : end + 40]
    found = _TRAIL.match(folded(written))
    if not found:
        return 0
    if found[0] == "'s":
        return HINT
    weight = _longest(_SPOKEN.findall(found[0]), _weights("after", language == "en"), from_end=False)
    if weight <= 0 and _OF_A_DEPARTMENT.match(written):
        return HINT
    if not weight and _CONJUGATED.match(written):
        return HINT / 2
    return max(0, min(weight, HINT)) if written[0] == "," else weight


def opens_sentence(text: str, start: int) -> bool:
    """Where any word would have a capital."""
    lead = text[max(0, start - 12) : start]
    return bool(_OPENS.search(lead if start <= 12 else "x" + lead))


def in_known_thing(text: str, start: int, end: int) -> bool:
    """As `York` is in `New York`, and `Diego` in `San Diego`."""
    parts = WORD.findall(folded(text[start:end]))
    last, following = _LAST.search(text, max(0, start - 20), start), _NEXT.match(text, end)
    previous = folded(last[1]) if last else ""
    if last and last[1][0].isupper() and (previous in _SAINTS or (previous, parts[0]) in thing_pairs()):
        return True
    if last and (previous, parts[0]) in thing_pairs():
        # `Alcalá de Henares`: the word before the small one decides.
        earlier = _LAST.search(text, max(0, last.start() - 20), last.start())
        if earlier and (folded(earlier[1]), previous) in thing_pairs():
            return True
    if not following or following[0][0] == ",":
        return False
    further = _NEXT.match(text, following.end()) if following[1].islower() else following
    return bool(further and (parts[-1], folded(following[1])) in thing_pairs() and _ends_pair(following, further))


def _ends_pair(following: re.Match[str], further: re.Match[str]) -> bool:
    """`Santiago de Chile` is a place, and `Santiago de ventas` is not."""
    return further is following or (folded(following[1]), folded(further[1])) in thing_pairs()


def names_a_thing(text: str, start: int, end: int) -> bool:
    """As in `Hotel Victoria`, `project Athena` and `Baker Logistics`."""
    last, following = _LAST.search(text, max(0, start - 20), start), _NEXT.match(text, end)
    # With no capital, `firma` is "signs" in Spanish and Italian.
    if last and folded(last[1]) in words("opens_thing") and "." not in last[0] and last[1] != "firma":
        return True
    owned = _OF.search(text, max(0, start - 24), start)
    if owned and folded(owned[1]) in words("opens_thing"):
        return True
    if not following or not following[1][0].isupper():
        return False
    head = folded(following[1]).replace(".", "")
    if head in words("family") and len(head) < 3 and following[1].istitle():
        return False  # `Sá` is a name, and `SA` a company.
    return head in words("institutions") and (following[0][0] != "," or head in ("inc", "llc", "ltd", "sa", "sl"))


def is_used_as_thing(text: str, start: int, language: str) -> bool:
    last = _LAST.search(text, max(0, start - 5), start)
    word = last[1].lower() if last else ""
    return word in words("never_before_person") and (word == "the") == (language == "en")


def names_a_family(text: str, start: int, end: int, *, is_surname: bool) -> bool:
    """`les Martin`, `los García` and `the Abbott family`. A plural of anything else ends in `s`."""
    if text.startswith((" family", " household"), end):
        return True
    last = _LAST.search(text, max(0, start - 5), start)
    return bool(last and last[1].lower() in words("families_before")) and (is_surname or text[end - 1] not in "sx")


def _is_title(word: str, mark: str) -> bool:
    plain = folded(word)
    if word == "M":
        return mark == "."
    if plain not in words("titles") or mark not in ("", ".") or word == "MS" or word in ("miss", "pan", "ing"):
        return False
    # A full stop after a whole word ends the sentence.
    return not mark or (len(plain) <= 4 and plain not in ("frau", "herr", "sir", "don", "dame", "pani"))


def _longest(said: list[str], weights: dict[str, float], *, from_end: bool) -> float:
    for size in range(min(3, len(said)), 0, -1):
        phrase = " ".join(said[-size:] if from_end else said[:size])
        if phrase in weights:
            return weights[phrase]
    return 0


@cache
def _weights(side: str, english: bool) -> dict[str, float]:
    lists = _BEFORE if side == "before" else _AFTER
    foreign = words("english_too") if english else frozenset()
    return {phrase: weight for name, weight in lists.items() for phrase in words(name) - foreign}
