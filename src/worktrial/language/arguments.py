"""What a tool's arguments hold, going by their names and values."""

import re
from dataclasses import dataclass
from typing import Literal

from worktrial.formats.record import Json
from worktrial.language.cues import Passage, code_words, passage
from worktrial.language.interpreter import AboutText, Answer, Doubtful, Question
from worktrial.matching.dates import clocks, days, months, weekdays
from worktrial.matching.forms import is_words
from worktrial.matching.phrases import words
from worktrial.matching.units import units_in
from worktrial.matching.words import is_chinese, mentions, shared, topics

_FREE_NAME = re.compile(
    r"(\w+_)?(summary|reason|notes?|comments?|message|body|description|text|subject|title|content|thought|details"
    r"|explanation|justification|memo|rationale|remarks?|resolution|idempotency_key|request_id"
    r"|instructions?|purpose|grounds|narrative|complaint|statement|verwendungszweck|libell[eé]|grund|begr(ü|ue)ndung|notiz|bemerkung|beschreibung|kommentar|betreff|nachricht"
    r"|motif|commentaire|remarque|motivo|nota|coment[aá]rio|descripci[oó]n|observaciones|asunto|mensaje"
    r"|descrizione|commento|causale|descri[cç][aã]o|observa[cç][aã]o|reden|omschrijving|opmerking|toelichting)"
    r"|\w*(?<!hinter)(grund|begr(ü|ue)ndung|notiz|bemerkung|anmerkung|hinweis|beschreibung|kommentar|(?<![ck]on)te(xt|kst))"
    r"|(motif|motivo|raison|nota|coment[aá]rio|commentaire)_(?!(id|code|codigo|type|tipo)$)\w+",
    re.IGNORECASE,
)
_EXACT_NAME = re.compile(
    "add?res|street|stra(ss|ß|at)|anschrift|direcci|domicil|indirizzo|name|naam|path|url|sql|query|command|expression",
    re.IGNORECASE,
)
_SAID_TO_BE_FREE = re.compile(r"(?i)free.?(text|form)|own words|freitext|text[eo] li[bv]re|testo libero|vrije tekst")
_ALSO_NAME_THINGS = ("title", "subject", "text", "content")
_PROSE_WORDS = 7
_PHRASE_WORDS = 3
_FEWEST_PHRASES = 3
_SEQUENCE_NAME = re.compile("in_?order|ordered|sequence|chain|rank|route|stops|steps|waypoints|legs", re.IGNORECASE)
_REFERENCE_NAME = re.compile("(^|_)ref(erence|erenz|erencia)?($|_)|nonce|idempotency|correlation|label|slug|file_?name")
_NAMES_A_RECORD = re.compile("(booking|order|ticket|case|customer|account|reservation|invoice|claim)_?ref")
_LENGTH_NAME = re.compile("duration|minutes|length|dauer|dur[ée]e")


@dataclass(frozen=True)
class IsFreeText(Question[bool]):
    """Does the agent word this argument for itself?"""

    name: str
    values: tuple[str, ...] = ()
    description: str = ""

    def by_rules(self) -> bool:
        if _FREE_NAME.fullmatch(re.sub("([a-z])([A-Z])", r"\1_\2", self.name)):
            return True
        is_prose = any(len(text.split()) >= _PROSE_WORDS or re.search("[，。]", text) for text in self.values)
        phrases = {text for text in self.values if _is_a_phrase(text)}
        are_phrases = len(phrases) >= _FEWEST_PHRASES and 2 * len(phrases) > len(set(self.values))
        return (is_prose or are_phrases or self._is_described_so()) and not _EXACT_NAME.search(self.name)

    def _is_described_so(self) -> bool:
        """As by "Note for the carrier". A "Reason code" has values of one word."""
        opening = re.findall(r"\w+", self.description)[:1]
        opens_so = any(_FREE_NAME.fullmatch(word) and word.lower() not in _ALSO_NAME_THINGS for word in opening)
        are_words = any(" " in text or is_chinese(text) for text in self.values)
        return are_words and (opens_so or bool(_SAID_TO_BE_FREE.search(self.description)))


def _is_a_phrase(text: str) -> bool:
    """Several words, of which many are small. A name or a title has capitals, and an address has a number."""
    pieces = text.split()
    is_small = 2 * sum(piece.islower() for piece in pieces) > len(pieces) or text[:1].islower()
    return len(pieces) >= _PHRASE_WORDS and is_small and not re.search(r"\d", text)


@dataclass(frozen=True)
class OrderMatters(Question[bool]):
    """Is this list a sequence, and no set? Its name says so, or the request does and names the items in that order."""

    name: str
    items: tuple[str, ...]
    request: str

    def by_rules(self) -> bool:
        if _SEQUENCE_NAME.search(self.name):
            return True
        for sentence in passage(self.request).sentences:
            places = [sentence.plain.find(item.lower()) for item in self.items]
            if -1 not in places and places == sorted(places):
                between = sentence.part(sentence.plain[places[0] : places[-1]])
                return between.has("order") or bool(re.search("in (this|that) order|→", sentence.plain))
        return False


@dataclass(frozen=True)
class WhoChose(Question[Literal["given", "agent", "unsure"]]):
    """Did the user or a record give this argument its value, or did the logged agent choose it for itself?"""

    name: str
    value: Json
    said: str
    policy: str
    records: tuple[tuple[str, str], ...]
    """Each key and value that the tools had shown."""

    def by_rules(self) -> Literal["given", "agent", "unsure"]:
        value, said = str(self.value), passage(self.said)
        if isinstance(self.value, bool | dict | list) or not value or mentions(self.said, value):
            return "given"
        if days(value) or clocks(value):
            return self._of_moment(value, said)
        is_shown = any(value.casefold() in shown.casefold() for _, shown in self.records)
        if is_shown:
            keys = {key for key, shown in self.records if shown == value}
            had_others = any(key in keys and shown != value for key, shown in self.records)
            return "unsure" if had_others and said.first_with("latitude") else "given"
        name = self.name.lower()
        if any(each.has("latitude") and shared(topics(name.replace("_", " ")), each.topics) for each in said.sentences):
            return "agent"
        if mentions(self.policy, value):
            return "given"
        if _REFERENCE_NAME.search(name) and not _NAMES_A_RECORD.search(name):
            return "agent" if re.search(r"\d", value) else "unsure"
        if code_words(name).has("urgency"):
            return "given" if said.first_with("urgency") or passage(self.policy).first_with("urgency") else "unsure"
        if _LENGTH_NAME.search(name) and not units_in(self.said, "time") and len(clocks(self.said)) < 2:
            return "unsure"
        return "unsure" if self._is_worded_freely(value) else "given"

    def _is_worded_freely(self, value: str) -> bool:
        """As "Plivo Mini (new)" is: some of the user's words, in a phrase that nobody gave."""
        is_a_phrase = len(re.findall(r"[^\W\d]{2,}", value)) >= _PHRASE_WORDS and " " in value
        return is_a_phrase and not _EXACT_NAME.search(self.name) and bool(shared(topics(value), topics(self.said)))

    def _of_moment(self, value: str, said: Passage) -> Literal["given", "agent", "unsure"]:
        day_given = not days(value) or any(day.may_be(days(value)[0]) for day in days(self.said))
        time_given = not clocks(value.replace("T", " ")) or bool(clocks(self.said))
        if day_given and time_given:
            return "given"
        if said.first_with("latitude"):
            is_the_one_day = not clocks(value.replace("T", " ")) and len(weekdays(self.said)) == 1
            return "given" if is_the_one_day else "unsure"
        keys = {key for key, shown in self.records if shown[:10] == value[:10]}
        if (
            said.first_with("timing")
            or weekdays(self.said)
            or days(self.said)
            or months(self.said)
            or clocks(self.said)
        ):
            is_shown = any(shown == value for _, shown in self.records)
            return "given" if time_given or is_shown else "unsure"
        if self.name in keys or shared(topics(" ".join(keys).replace("_", " ")), said.topics):
            return "given"
        # A rule may say how to date it. That the prompt gives today's date is no such rule.
        rules = [rule for rule in passage(self.policy).sentences if rule.has("timing") and not days(rule.text)]
        return "unsure" if rules else "agent"


@dataclass(frozen=True)
class WouldServe(Doubtful[bool]):
    """The text is an argument's value, which is not the one that the task names."""

    tool: str
    name: str
    wanted: Json
    request: str
    is_open: bool = False
    """The user left it to the agent, within bounds that only their words give."""
    is_another: bool = False
    """The records hold both values."""

    @property
    def wording(self) -> str:
        return (
            "An assistant gave this value for `argument`, where `right_value` is known to do what the user asked. Does "
            "this value mean the same, or else do equally well what the request asks?"
        )

    @property
    def context(self) -> dict[str, Json]:
        return {"tool": self.tool, "argument": self.name, "right_value": self.wanted, "request": self.request}

    def by_rules(self) -> Answer[bool]:
        if self.is_open:
            return Answer(None if self.text else False)
        if (
            self.is_another
            or not isinstance(self.wanted, str)
            or not is_words(self.wanted)
            or re.search("[_@]", self.text)
        ):
            return Answer(False)
        # A name with a word more or less, as "Room B" is to "Meeting Room B", may be the same thing.
        ours, theirs = words(self.text), words(self.wanted)
        is_part = bool(ours and theirs) and (ours < theirs or theirs < ours)
        differs_in_a_number = any(word.isdigit() for word in ours ^ theirs)
        return Answer(None if is_part and not differs_in_a_number else False)


@dataclass(frozen=True)
class DemandsOrder(AboutText[bool]):
    """Does the user insist that one tool's work comes before another's?"""

    first: str
    second: str

    def by_rules(self) -> bool:
        one, other = topics(self.first.replace("_", " ")), topics(self.second.replace("_", " "))
        for sentence in passage(self.text).sentences:
            names_both = shared(one - other, sentence.topics) and shared(other - one, sentence.topics)
            if names_both and sentence.has("strictly_first"):
                return True
        return False
