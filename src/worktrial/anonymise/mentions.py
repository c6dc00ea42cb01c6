"""Where a word that is somebody's name stands for that person, and where it is a place, a product or just a word."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property, lru_cache

from worktrial.anonymise import surroundings
from worktrial.anonymise.fields import kind_of
from worktrial.anonymise.lexicon import folded, listed, words
from worktrial.anonymise.surroundings import HINT, INTRODUCTION
from worktrial.anonymise.vocabulary import Languages, is_function_word, traits

_JOINS = re.compile(rf"[ _.+'’-]?|, | (?:[A-Z]\.? |(?:{'|'.join(listed('particles'))})[ -]|[OoDd]['’]){{1,2}}")
_FIELD_BEFORE = re.compile(r"([\w ]{1,30}?)\\?[\"']?\s*(?:[:=]|\bis\b|是|为)\s*\\?[\"']?$")
_AS_A_MONTH = re.compile(
    r"(?i)(?:\d(?:st|nd|rd|th|\.)?|\b(?:in|im|of|on|by|until|since|early|late|mid|next|last))[ -]$"
)
_GOES_ON = re.compile(r" (?:I|you|we|he|she|it|they|the|a|an|this|that|these|my|your|our|there|as|be|me|all|not|of)\b")
_REST_OF_A_HOST = re.compile(r"[a-z0-9-]{0,63}\.(?:com|org|net|info|biz|shop|[a-z]{2})(?![a-z])")
_SHOUTS = re.compile(r"\b[A-Z]{4,}\b")
_NAME_FIELDS = ("given", "family", "name")
Span = tuple[int, int]


def label_before(text: str, start: int) -> str | None:
    """The kind of the field whose value starts here."""
    return _label_ending(text[max(0, start - 40) : start])


@lru_cache(maxsize=1 << 12)
def _label_ending(lead: str) -> str | None:
    found = _FIELD_BEFORE.search(lead) if lead.rstrip(" \\\"'").endswith((":", "=", "is", "是", "为")) else None
    return kind_of(found[1].strip()) if found else None


class Mentions:
    """In one text. The three collections hold what else the logs use words as."""

    def __init__(
        self, text: str, everyday: Container[str], things: Container[str], field_words: Container[str]
    ) -> None:
        self._text = text
        self._everyday, self._things, self._field_words = everyday, things, field_words

    def of_people(self, spans: Sequence[Span], sure: Sequence[bool]) -> Iterator[Span]:
        """`spans` are the known names in order, and `sure` says of each whether a field called it a name."""
        for place, (start, end) in enumerate(spans):
            beside = [other for other in (place - 1, place + 1) if 0 <= other < len(spans)]
            joined = [other for other in beside if self._are_joined(*sorted((spans[place], spans[other])))]
            from_fields = sure[place] and any(sure[other] for other in joined)
            if not from_fields and self._is_in_thing(start, end, sure=sure[place], joined=bool(joined)):
                continue
            if joined or self._is_name_alone(start, end, sure=sure[place]):
                yield start, end

    @cached_property
    def _languages(self) -> Languages:
        return Languages(self._text)

    def _are_joined(self, first: Span, second: Span) -> bool:
        text = self._text
        if first[1] > second[0] or not _JOINS.fullmatch(text, first[1], second[0]):
            return False
        one, other = text[first[0] : first[1]], text[second[0] : second[1]]
        joint = text[first[1] : second[0]]
        if joint == ", " and folded(one) in words("places") and folded(other) in words("places"):
            return False
        # Two everyday words in a row are a name only with their capitals, or joined as in `will_brown`.
        small = [word for word in (one, other) if word.islower() and traits(folded(word)).everyday]
        return " " not in joint or not small or (len(small) == 1 and one.islower() == other.islower())

    def _is_in_thing(self, start: int, end: int, *, sure: bool, joined: bool) -> bool:
        text = self._text
        if not text[start].isupper() or label_before(text, start) in _NAME_FIELDS:
            return False
        if surroundings.in_known_thing(text, start, end):
            return not joined or self._before(start) < INTRODUCTION
        return (
            not sure
            and not joined
            and surroundings.names_a_thing(text, start, end)
            and self._before(start) < INTRODUCTION
        )

    def _before(self, start: int) -> float:
        return surroundings.before(self._text, start, self._languages.at(start))

    def _is_name_alone(self, start: int, end: int, *, sure: bool) -> bool:
        text = self._text
        word, plain = text[start:end], folded(text[start:end])
        before, after = text[max(0, start - 12) : start], text[end : end + 8]
        its = traits(plain)
        is_thing = its.thing or plain in self._things
        everyday = (
            len(word) < 3 or plain in words("ordinary") or plain in words("english") or plain in self._field_words
        )
        everyday = everyday or plain in words("nouns_de") or is_function_word(plain)
        if not sure:
            everyday = everyday or its.everyday or (word.lower() in self._everyday and its.given < 1)
        embedded = any(edge.isascii() and edge.isalnum() for edge in (before[-1:], after[:1]))
        if embedded and (len(word) < 4 or everyday or not sure):
            return False
        label = label_before(text, start)
        if label in _NAME_FIELDS:
            return True
        if len(word) == 3 and word.isupper() and not _SHOUTS.search(f"{before} {after}"):
            # Three capitals are a code, such as an airport's, unless somebody is addressed.
            return self._before(start) >= HINT * 2 or before.lower().endswith(("am ", "i'm ", "is "))
        if not everyday and not its.thing and _REST_OF_A_HOST.match(text, end):
            return True  # People name their domains after themselves.
        if not everyday and not is_thing:
            return sure or not word.islower()
        if label == "thing" or not word[0].isupper() or (word.isupper() and everyday):
            return sure and not everyday and plain not in self._things and label != "thing"
        if surroundings.names_a_family(text, start, end, is_surname=its.family >= 0.7):
            return True
        lead = self._before(start)
        language = self._languages.at(start)
        pull = lead + surroundings.after(text, end, language)
        if (
            plain in words("calendar")
            and lead < INTRODUCTION
            and (re.match(r"\.?,? \d", after) or _AS_A_MONTH.search(before))
        ):
            return False
        if is_thing:
            return pull >= (0 if sure and plain not in self._things else 0.75 * HINT)
        if surroundings.opens_sentence(text, start) and lead <= 0:
            is_small = is_function_word(plain, language)
            return not is_small and not _GOES_ON.match(after) and (sure or pull > 0)
        return pull >= 0 if sure or language != "de" else pull > 0
