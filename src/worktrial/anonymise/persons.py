"""Whether a name or a record is a person's, and which number in it is theirs."""

import re
from functools import lru_cache

from worktrial.anonymise import unspaced_names, unspaced_words
from worktrial.anonymise.fields import kind_of
from worktrial.anonymise.lexicon import CAPITALISED, HAN_RUN, UNSPACED_RUN, WORD, folded, listed, words
from worktrial.anonymise.vocabulary import traits
from worktrial.formats.record import Json
from worktrial.matching.values import leaves

NAME = rf"{CAPITALISED}(?: (?:[A-Z]\.? |(?:{'|'.join(listed('particles'))}) ){{0,2}}{CAPITALISED}){{0,3}}"
_IS_NAME = re.compile(rf"{NAME}|{CAPITALISED}, {NAME}")
_ID_FIELD = re.compile(r"(?i)(?:ids?|numbers?|nummer|numero|num|no|nr|ref|reference|code|sku|serial|hash|sha|cursor)$")
_FIRM = re.compile("(?i)company|firma|empresa|organi[sz]ation|societe|entreprise")


@lru_cache(maxsize=1 << 12)
def names_an_id(field: str) -> bool:
    return bool(_ID_FIELD.search(field))


def is_person(name: str, *, alone: bool) -> bool:
    """`alone` lets a single word count."""
    if UNSPACED_RUN.fullmatch(name.replace(" ", "").replace("・", "")):
        if name.endswith(("公司", "部", "银行", "集团", "会社", "課", "팀")) or unspaced_words.is_everyday(name):
            return False
        # A sentence after a label has particles, or is long.
        is_short = len(name) <= (4 if HAN_RUN.fullmatch(name) else 24) or bool(
            unspaced_names.split(name).given and len(name) < 7
        )
        return (
            len(name) > 1
            and is_short
            and not re.search("[のはがをにです的了]", name)
            and (alone or bool(unspaced_names.split(name).given))
        )
    parts = [word.lower() for word in WORD.findall(name)]
    if not _IS_NAME.fullmatch(name) or words("institutions").intersection(parts):
        return False
    if not alone and all(traits(folded(part))[:3] == (0, 0, True) for part in parts):
        return False
    return parts[0] not in words("not_names") and (alone or len(parts) > 1)


def own_number(record: dict[str, Json], personal: dict[str, Json]) -> str | None:
    """A record with a name and ways to reach its bearer opens with their number, whatever the firm calls that."""
    field, value = next(iter(record.items()))
    is_a_number = type(value) is int and (names_an_id(field) or value > 9999)
    if not ({"name", "maybe_name"} & personal.keys() and is_a_number):
        return None
    inner = [name for part in record.values() if isinstance(part, dict) for name in part]
    return str(value) if {"email", "phone"} <= {*personal, *map(kind_of, inner)} else None


def describes_a_person(attributes: Json) -> bool:
    kinds = {kind_of(key) for key, _ in leaves(attributes)}
    return {"email", "phone"} <= kinds and bool(kinds & {"name", "maybe_name", "family"})


def namesakes(record: dict[str, Json]) -> set[str]:
    """The surnames of its people that also stand in the name of its firm, as in "Bäckerei Vollbrecht"."""
    firms = [value for key, value in record.items() if isinstance(value, str) and _FIRM.search(str(key))]
    if not firms:
        return set()
    in_firms = {word for firm in firms for word in firm.split()}
    people = [value for key, value in leaves(record) if kind_of(key) in ("name", "family", "role")]
    names = [person for person in people if isinstance(person, str) and person.strip() and person not in firms]
    return {folded(name.split()[-1]) for name in names if name.split()[-1] in in_firms}
