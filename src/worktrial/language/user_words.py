"""Reduce a user's logged message to what is the user's own: no thanks, go-aheads or echoes of the assistant."""

import re
from dataclasses import dataclass
from functools import lru_cache

from worktrial.formats.session import STOP_MARKER
from worktrial.language.cues import passage
from worktrial.language.interpreter import AboutText
from worktrial.language.turns import AsksOpenly, IsBareYesOrNo, OffersChoice, OffersHandoff, SeeksGoAhead
from worktrial.matching.words import is_chinese, sentences, topics

_INTERJECTION = re.compile(
    r"^(\W*(yes|yeah|yep|sure|ok(ay)?|great|perfect|alright|all right|certainly|of course|oh|wow|well|got it|i see|hi"
    r"|hello|hey|thanks( a lot| so much)?|thank you( (so|very) much)?)\s*([,.!—–-]+|$)|(好的|是的|好|对|嗯|你好|您好|谢谢)([，。！]|$))+\s*",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    r"^\W*(no,? )?(many )?(thank|thx|cheers|good ?bye|bye\b|(hi|hello|hey) (there|again)\W*$|good (morning|afternoon|evening)\W*$"
    r"|have a |take care|you too|i (really |do )?(appreciate|understand)|appreciate|understood|makes sense"
    r"|(that|this|it)( is|['’]s| will be| was| would be| sounds| looks| works| matches| makes)( all| it| everything| fine| good"
    r"| great| perfect| ok| correct| right| sense| helpful| what i)|(please )?let me know (if|what)|nothing (else|more)"
    r"|i don['’]t have any (other|more|further))|^(谢谢|多谢|感谢|再见|没有了|没别的|明白|知道了|就这些)",
    re.IGNORECASE,
)
_AFFIRMS = re.compile(
    r"^\W*(yes|yeah|yep|y|sure|ok(ay)?|alright|correct|confirm(ed)?|approved|absolutely|please do|do it|sounds good)\b"
    r"|\b(go ahead|proceed|i confirm)\b|^(好|是|对|确认|可以|同意)",
    re.IGNORECASE,
)
_DECLINES = re.compile(
    r"^\W*(no|nope|nah|wait|don['’]t|do not)\b|\b(not|n['’]t) (go ahead|proceed)|^(不|先别|算了)", re.I
)
_GOES_AHEAD = re.compile(r"\b(go ahead|proceed|confirm(ed)?|do (it|that|so)|please do)\b|确认|继续", re.IGNORECASE)
_RESIGNED = re.compile(r"(if|since|in) (that|this)\b[^,]*,? (then )?(yes|ok(ay)?|fine)\W*", re.IGNORECASE)
_CLAUSE = re.compile(r",? but |, and (?=[a-z]+ |I)|; | ?— ?|, (?=(?:and )?(?:also|please|can you|could you) )|，但是?")
_RECENT = 4000
"""Characters of the user's words, in which a topic still counts as theirs."""
_BLOCK = re.compile(r"(?s).{1,1000}[^\n]*")
"""Whole lines. Each turn is read against all that came before it, of which only the last block is new."""
_VALUE = re.compile(
    r"[$€£¥]\s?\d[\d,]*(?:\.\d+)?|(?<![\w:.-])#?(?=[\w-]*\d)(?:\d{1,3}(?:,\d{3})+|[A-Za-z0-9][\w-]{2,})", re.ASCII
)
_PICKS = re.compile(
    r"\b(take|go with|prefer|choose|pick|want|use|like|is the one|switch to|the one)\b|选|要", re.IGNORECASE
)
_ORDINAL = re.compile(r"\b(first|second|third|fourth|fifth) (?:one|option)\b|\b(?:option|number) ([1-9])\b", re.I)
_FILLER = topics(
    "ahead proceed confirm change make changes step detail correct right sound good do done action process"
)


@dataclass(frozen=True)
class UserWords:
    sentences: list[str]
    approves: bool
    """It answers a proposal with a go-ahead."""
    declines: bool
    chooses: bool
    """It picks something that the assistant had listed."""
    informs: bool
    """It holds an id or a figure that nobody had mentioned."""
    acceptance: str
    """The dropped go-ahead, without the assistant's figures and ids."""


class IsOnlyCourtesy(AboutText[bool]):
    """Does it only greet, thank or take leave?"""

    def by_rules(self) -> bool:
        rest = [_INTERJECTION.sub("", sentence) for sentence in sentences(self.text)]
        return not any(part and not _is_courtesy(part) for part in rest)


class IsInAnUnknownLanguage(AboutText[bool]):
    """Do the rules find neither a language that they know in it, nor a yes?"""

    def by_rules(self) -> bool:
        words = passage(self.text)
        return not words.is_known and not any(each.opens_with("yes") for each in words.sentences)


def _is_courtesy(sentence: str) -> bool:
    words = passage(sentence)
    is_thanks = words.has("courtesy") and len(words.without("courtesy", "yes").topics) <= 1 and "?" not in sentence
    return (bool(_COURTESY.search(sentence)) and len(sentence.split()) <= 6) or (
        is_thanks and words.languages[0] != "en"
    )


@dataclass(frozen=True)
class OwnWords(AboutText[UserWords]):
    """Does the user approve, decline or choose, and in which words of their own?"""

    assistant: str
    """The message that this one answers."""
    said: str
    """All that the user had said."""
    told: str
    """All that the assistant had said."""
    agrees: bool = False
    """What followed shows that it was a go-ahead."""

    def by_rules(self) -> UserWords:
        return _own_words(self.text, self.assistant, self.said, self.told, self.agrees)


def _own_words(text: str, assistant: str, said: str, told: str, agrees: bool) -> UserWords:
    text = STOP_MARKER.sub("", text).strip()
    offered = SeeksGoAhead(assistant).by_rules() or OffersHandoff(assistant).by_rules()
    offered = offered or agrees
    declines = offered and (bool(_DECLINES.search(text)) or _in_another_language(text, "no"))
    # "Can we upgrade it first, and then proceed?" is a proposal of the user's own.
    known = topics(f"{said[-_RECENT:]} {assistant}") | _FILLER
    answer = " ".join(s for s in sentences(text) if not (s.endswith(("?", "？")) and topics(s) - known))
    approves = (
        offered and not declines and (agrees or bool(_AFFIRMS.search(answer)) or _in_another_language(answer, "yes"))
    )
    reading = _Reading(assistant, said, told, approves)
    kept = [own for sentence in sentences(text) if (own := reading.own_part(sentence))]
    if not offered and not kept and AsksOpenly(assistant).by_rules() and IsBareYesOrNo(text).by_rules():
        kept = [text]
    if item := _listed_item(text, assistant):
        kept.append(f"I mean this one: {item}")
    informs = any(_shape(value) != "money" for value in _values(text) - reading.mine - _values(told))
    return UserWords(kept, approves, declines, reading.chooses or bool(item), informs, " ".join(reading.accepted))


class _Reading:
    def __init__(self, assistant: str, said: str, told: str, approves: bool) -> None:
        self.approves = approves
        self.theirs = _values(assistant) | set().union(*map(_amounts_in_block, _BLOCK.findall(told)))
        self.mine = _values(said)
        self.my_topics = topics(said[-_RECENT:]) | _FILLER
        self.their_topics = topics(assistant)
        self.had_options = OffersChoice(assistant).by_rules()
        self.asked_how_much = any(passage(question).has("how_many") for question in AsksOpenly(assistant).by_rules())
        self.first = True
        self.chooses = False
        self.accepted: list[str] = []

    def own_part(self, sentence: str) -> str:
        bare = _INTERJECTION.sub("", sentence)
        clauses = [clause.strip() for clause in _CLAUSE.split(bare) if clause.strip()]
        kept = [clause for clause in clauses if self._is_own(clause)]
        own = bare if kept == clauses else "; ".join(kept)
        own = re.sub(r"(?i)\bgo ahead and ", "", own).strip()
        if not re.search(r"\w", own):
            return ""
        first = own.split()[0]
        return (own[0].upper() + own[1:] if first.replace("'", "").isalpha() else own) + (
            "." if own[-1].isalnum() and own[-1] < "\u3000" else ""
        )

    def _is_own(self, clause: str) -> bool:
        values = _values(clause)
        if values - self.theirs - self.mine:
            return True
        if _COURTESY.search(clause) and "?" not in clause:
            return False
        words = passage(clause)
        if words.has("yes", "courtesy") and not words.without("yes", "courtesy").topics - _FILLER:
            self.first = False
            return False
        if self.approves and _RESIGNED.fullmatch(clause):
            return False
        accepts = self.approves and (self.first or bool(_GOES_AHEAD.search(clause)))
        self.first = False
        if echoed := values - self.mine:
            if self._is_choice(clause, echoed, accepts):
                self.chooses = True
                return True
        elif not accepts:
            return True
        else:
            new = topics(clause) - self.my_topics
            if (new and self.had_options) or len(new - self.their_topics) > 1:
                return True
        if accepts and topics(clause):  # What is left of "Yes, please" accepts nothing in particular.
            self.accepted.append(_without_values(clause, echoed))
        return False

    def _is_choice(self, clause: str, echoed: set[str], accepts: bool) -> bool:
        others = {_shape(value) for value in self.theirs - echoed - self.mine}
        among_others = all(_shape(value) in others for value in echoed)
        if any(_shape(value) == "money" for value in echoed):
            return self.asked_how_much or (among_others and self.had_options and bool(_PICKS.search(clause)))
        if accepts:
            return among_others and (self.had_options or bool(_PICKS.search(clause)))
        return among_others or bool(_PICKS.search(clause)) or not self.approves


def _values(text: str) -> set[str]:
    return set().union(*map(_values_in_block, _BLOCK.findall(text)))


@lru_cache(maxsize=256)
def _values_in_block(block: str) -> frozenset[str]:
    return frozenset().union(*map(_values_in_line, block.splitlines()))


@lru_cache(maxsize=256)
def _amounts_in_block(block: str) -> frozenset[str]:
    return frozenset(value for value in _values_in_block(block) if _shape(value) == "money")


@lru_cache(maxsize=16_384)
def _values_in_line(line: str) -> frozenset[str]:
    found = map(_plain, _VALUE.findall(line))
    return frozenset(value for value in found if not re.fullmatch(r"\d+(st|nd|rd|th|[ap]m)|(19|20)\d\d", value))


def _plain(value: str) -> str:
    return re.sub(r"[,\s#]|\.00$", "", value).lower()


def _shape(value: str) -> str:
    if value[0] in "$€£¥":
        return "money"
    if value.isdigit():
        return f"{len(value)} digits"
    return f"code of {len(value)}" if value.isalnum() else "long id"


def _without_values(clause: str, values: set[str]) -> str:
    kept = _VALUE.sub(lambda found: "" if _plain(found[0]) in values else found[0], clause)
    kept = re.sub(r"(?i)\bgo ahead and ", "", " ".join(kept.split())).rstrip(" .!。！")
    if is_chinese(kept):
        return "" if re.fullmatch("(我|请)?(确认|继续|同意|可以|没问题)吧?", kept) else f"{kept}。"
    return f"{kept[:1].upper()}{kept[1:]}." if kept else ""


def _in_another_language(text: str, cue: str) -> bool:
    words = passage(text)
    return (not words.is_known or words.languages[0] != "en") and words.opens_with(cue)


def _listed_item(text: str, assistant: str) -> str | None:
    """What "the second one" stood for, since another agent lists things in another order."""
    found = _ORDINAL.search(text)
    if not found or _values(text) & _values(assistant):
        return None
    number = int(found[2]) if found[2] else ["first", "second", "third", "fourth", "fifth"].index(found[1].lower()) + 1
    item = re.search(rf"(?ims)^[\s*#]*(?:option )?{number}[.):](.*?)(?=^[\s*#]*(?:option )?\d[.):]|\n\n|\Z)", assistant)
    return " ".join(item[1].replace("*", "").split())[:300] if item else None
