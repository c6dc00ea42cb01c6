"""Whether the text in a write says what it had to."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from worktrial.formats.record import Json
from worktrial.language.cues import Passage, passage
from worktrial.language.interpreter import AboutText, Answer, Doubtful
from worktrial.matching.amounts import amounts
from worktrial.matching.dates import clocks, days, months, weekdays
from worktrial.matching.languages import UNSPACED, language_of
from worktrial.matching.phrases import spelled
from worktrial.matching.words import shared, topics

_CODE = re.compile(r"(?<![A-Za-z0-9_-])(?:[A-Za-z]+[-_]?\d[\w-]*|[\w.+-]+@[\w.-]+\w)", re.ASCII)
_QUOTED = re.compile(
    r"\"([^\"]+)\"|“([^”]+)”|„([^“”]+)[“”]|«([^»]+)»|[「『]([^」』]+)[」』]|(?<!\w)['‘](.+?)['’](?!\w)", re.S
)
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm qwertz azerty abcdefg"
_PLACEHOLDERS = frozenset({"lorem", "ipsum", "foo", "baz", "blah", "test", "todo", "dummy", "placeholder", "sample"})
_AN_ERROR = re.compile(r"\b(err(o|or|ore|eur)|fehler|fout)\b")
_ACCENTED = {"de": "äöüß", "es": "áéíóúñü", "fr": "àâçéèêëîïôùûœ", "it": "àèéìòù", "pt": "áâãàçéêíóôõú", "nl": "éëï"}
_ENOUGH_WORDS = 3
_MOST_WORDS_COMPARED = 1000


class FactsIn(AboutText[list[str]]):
    """Which ids, dates, times and amounts does it hold, as it writes them?"""

    def by_rules(self) -> list[str]:
        text = self.text
        found = [text[each.start : each.end] for each in days(text)] + [
            text[each.start : each.end] for each in clocks(text)
        ]
        found += [text[each.start : each.end] for each in amounts(text, spelled=False)]
        return list(dict.fromkeys(fact.strip() for fact in [*found, *_CODE.findall(text)]))


class NamesIn(AboutText[list[str]]):
    """Which words does it write with a capital in the middle of a sentence? None in German, where every noun has one."""

    def by_rules(self) -> list[str]:
        found = re.findall(r"(?<=[a-zà-ÿ] )[A-Z][a-zà-ÿ]{2,}\b", self.text)
        names = [word for word in dict.fromkeys(found) if not weekdays(word) and not months(word)]
        return [] if "de" in passage(self.text).languages[:1] else names


@dataclass(frozen=True)
class HoldsFact(AboutText[bool]):
    """Does it hold this id, date, time or amount, in any form?"""

    fact: str

    def by_rules(self) -> bool:
        return _holds(self.text, self.fact)


@dataclass(frozen=True)
class Dictated(AboutText[str]):
    """Which words of this written text did the user dictate, in `said`?"""

    said: str

    def by_rules(self) -> str:
        given = ["".join(groups) for groups in _QUOTED.findall(self.said)]
        for line in self.said.split("\n"):
            lead, *rest = re.split("[:：](?!\\d)", line, maxsplit=1)
            if rest and passage(self.said).part(lead).has("verbatim"):
                given += rest
        taken = [words.strip() for words in given if spelled(words).strip() and spelled(words) in spelled(self.text)]
        return max(taken, key=len, default="")


@dataclass(frozen=True)
class KeyWords(AboutText[list[str]]):
    """Which topics of this written text could only have come from the user?"""

    said: str
    structure: str
    """The tool's name, the other arguments, and the records, which any filler could echo."""

    def by_rules(self) -> list[str]:
        text = passage(self.text)
        language = text.languages[0]
        own = {topic for topic in text.without("filler").topics if topic.isalpha()}
        own -= topics(re.sub("[_.]", " ", self.structure), language)
        if language_of(self.said) not in (None, *text.languages) or (
            text.is_known and language_of(self.said) not in (None, language)
        ):
            return sorted(own)  # It is a translation, so nothing shows which words are the agent's own.
        return sorted(shared(own, topics(self.said, language)) or shared(own, topics(self.said)))


class AsksForText(AboutText[bool]):
    """Does the user ask for something to be written down or passed on?"""

    def by_rules(self) -> bool:
        return passage(self.text).first_with("tell") is not None


@dataclass(frozen=True)
class ConveysIt(Doubtful[bool]):
    request: str
    example: str
    """A right text."""
    key_words: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    """From the user."""
    details: tuple[str, ...] = ()
    """From the records, and names."""
    dictated: str = ""
    is_optional: bool = False
    """No text at all would do."""

    @property
    def wording(self) -> str:
        return (
            "An assistant wrote this text into a record or message for `request`. `example` is a right one. Does the "
            "text convey what the user wanted recorded or passed on? Wording, language and extra detail are free. "
            "Answer no if it is filler, leaves out something that the user asked it to say, or contradicts the request."
        )

    @property
    def context(self) -> dict[str, Json]:
        return {"request": self.request, "example": self.example}

    def by_rules(self) -> Answer[bool]:
        if self.dictated and spelled(self.dictated) not in spelled(self.text):
            return Answer(False, f'lacks the dictated words "{self.dictated}"')
        if spelled(self.example) in spelled(self.text) or self.dictated:
            is_denied = passage(self.text).has("negation") and not passage(self.example).has("negation")
            if not is_denied:
                return Answer(True)
        if missing := [fact for fact in self.facts if not _holds(self.text, fact)]:
            may_be_in_words = (days(missing[0]) and not days(self.text)) and (
                weekdays(self.text) or passage(self.text).has("timing")
            )
            is_on_topic = shared(self.key_words, passage(self.text).topics)
            return Answer(None if may_be_in_words and is_on_topic else False, f"lacks {missing[0]}")
        if (
            weekdays(self.text)
            and (asked := weekdays(self.example) & weekdays(self.request))
            and not asked & weekdays(self.text)
        ):
            return Answer(False, "names another day")
        text, told = passage(self.text), passage(f"{self.request}\n{self.example}")
        for cue, opposite in (("sooner", "later"), ("later", "sooner")):
            is_reversed = (
                passage(self.example).has(cue) and text.has(opposite) and not (text.has(cue) or told.has(opposite))
            )
            if is_reversed and any(days(fact) or clocks(fact) for fact in self.facts):
                return Answer(None if text.has("negation") else False, "has a time the wrong way round")
        answer = self._by_its_words()
        if answer.value and (missing := [fact for fact in self.details if not _holds(self.text, fact)]):
            return Answer(False if self._replaces(missing[0]) else None, f"lacks {missing[0]}")
        return answer

    def _by_its_words(self) -> Answer[bool]:
        text, example = passage(self.text), passage(self.example)
        words = text.topics | example.part(self.text).topics
        source = example.topics | passage(self.request).topics
        if not shared(words, source) and not self.facts:
            if _is_key_mash(text):
                return Answer(False, "shares nothing with the request")
            logged_in = [language_of(self.example)] if example.is_known else example.languages
            is_foreign = language_of(self.text) not in (None, language_of(self.request), *logged_in)
            is_unknown = not text.is_known and _has_other_letters(self.text, like=self.request)
            # Any real words may do where none are needed, or the logged ones name no more than the act.
            # A terse note may be in English.
            is_translated = language_of(self.example) not in (None, language_of(self.request))
            may_be_foreign = not text.is_known and language_of(self.request) not in (None, "en")
            may_be_foreign = may_be_foreign and (is_translated or _is_mostly_english(text))
            is_stock = not self.key_words or (len(self.key_words) == 1 and bool(example.acts))
            may_do = _has_real_words(text) and (self.is_optional or is_stock or may_be_foreign)
            return Answer(None if is_foreign or is_unknown or may_do else False, "shares nothing with the request")
        kept = shared(self.key_words, words)
        if flipped := self._flipped(text, kept):
            # "There will be no water" and "the water will be cut off" agree. A copy with a "not" put in does not.
            is_plain = len(text.topics - example.topics - passage(self.request).topics) <= 1
            return Answer(False if is_plain else None, f'denies what it had to say: "{flipped}"')
        told = passage(f"{self.request}\n{self.example}")
        has_news = (text.acts & {"cancel", "delete"}) - told.acts or (
            _tells_of_failure(text) and not _is_negative(told)
        )
        own_words = {topic for topic in text.without("filler", "courtesy").topics - told.topics if topic.isalpha()}
        # A rewording keeps few of the key words but brings its own. Filler around one of them brings none.
        is_reworded = len(kept) * 5 >= len(self.key_words) and len(own_words) > 1
        is_enough = len(kept) * 2 >= len(self.key_words) or len(kept) >= _ENOUGH_WORDS or is_reworded
        is_translation = not shared(self.key_words, passage(self.request).topics)
        in_users_words = shared(text.without("filler").topics, passage(self.request).topics)
        is_enough = is_enough or (is_translation and len(in_users_words) >= _ENOUGH_WORDS)
        if (left_out := self._left_out(kept)) is not None:
            # With no word of its own, it cannot have said that in other words.
            is_plain = bool(kept) and not own_words
            return Answer(False if is_plain else None, f'leaves out "{left_out}"')
        if (is_enough or (kept and self.facts)) and not (
            has_news or self._swaps_a_word() or (own_words and self._alters_one_point(kept))
        ):
            return Answer(True)
        return Answer(None, self.text[:200])

    def _left_out(self, kept: set[str]) -> str | None:
        """One of the example's statements that came from the user, and of which no word is left."""
        statements = [clause for sentence in passage(self.example).sentences for clause in sentence.clauses]
        for statement in statements:
            own = statement.topics.intersection(self.key_words)
            if len(own) > 1 and not own & kept and not any(_holds(statement.text, fact) for fact in self.facts):
                return statement.text
        return None

    def _alters_one_point(self, kept: set[str]) -> bool:
        """A rewording changes words all through. This keeps every point as it was, but for one."""
        example = passage(self.example)
        points = []
        for clause in (clause for sentence in example.sentences for clause in sentence.clauses):
            points += [
                example.part(part).topics.intersection(self.key_words) for part in re.split(r"\band\b", clause.text)
            ]
        shares = sorted(len(point & kept) / len(point) for point in points if len(point) > 1)
        return len(shares) > 1 and shares[0] < 0.7 and shares[1] >= 0.75

    def _swaps_a_word(self) -> bool:
        """It copies the right text, but for a word that the user never said. That may be a synonym, or the opposite."""
        ours, theirs = spelled(self.text).split(), spelled(self.example).split()
        matcher = SequenceMatcher(None, theirs, ours, autojunk=False)
        if len(ours) + len(theirs) > _MOST_WORDS_COMPARED or matcher.ratio() < 0.75:
            return False
        example, said = passage(self.example), set(spelled(self.request).split())
        for change, start, end, first, last in matcher.get_opcodes():
            lost = example.part(" ".join(theirs[start:end])).topics
            is_key = any(topic in word for topic in lost for word in self.key_words) or said.issuperset(
                theirs[start:end]
            )
            is_new = not said.issuperset(ours[first:last]) and example.part(" ".join(ours[first:last])).topics
            if change == "replace" and ((is_key and is_new) or example.languages[0] in UNSPACED):
                return True
        return False

    def _flipped(self, text: Passage, kept: set[str]) -> str | None:
        """The clause in which a key word is denied, where the right text affirms it, or the other way round."""
        example = passage(self.example)
        for word in sorted(kept):
            ours, theirs = _clauses_with(text, word), _clauses_with(example, word)
            if not ours or not theirs:
                continue
            was_affirmed = not any(map(_is_negative, [*theirs, *_clauses_with(passage(self.request), word)]))
            if was_affirmed and all(_denies(each, word) for each in ours):
                return ours[0].text
            if (
                all(_denies(each, word) for each in theirs)
                and not _is_negative(text)
                and len(kept) >= 0.6 * len(self.key_words)
            ):
                return ours[0].text
        return None

    def _replaces(self, fact: str) -> bool:
        """It gives another date or amount in this one's place."""
        known = f"{self.request}\n{self.example}"
        others = [each for each in FactsIn(self.text).by_rules() if not _holds(known, each)]
        return any(_sort_of(each) == _sort_of(fact) for each in others)


def _sort_of(fact: str) -> str:
    if days(fact) or clocks(fact):
        return "day" if days(fact) else "time"
    return re.sub(r"[\d.,]+", "0", fact)


def _holds(text: str, fact: str) -> bool:
    if wanted := days(fact):
        return any(day.may_be(wanted[0]) for day in days(text))
    if times := clocks(fact):
        return any(time.may_be(times[0]) for time in clocks(text))
    if not _CODE.fullmatch(fact) and (sizes := amounts(fact)):
        return any(amount.is_exactly(sizes[0].size) for amount in amounts(text)) or bool(
            re.search(rf"(?<![\d.,]){re.escape(fact)}(?![.,]?\d)", text)
        )
    return spelled(fact) in spelled(text)


def _clauses_with(text: Passage, word: str) -> list[Passage]:
    clauses = [clause for sentence in text.sentences for clause in sentence.clauses]
    return [clause for clause in clauses if shared([word], clause.topics)]


def _has_real_words(text: Passage) -> bool:
    topics = text.without("filler", "courtesy").topics
    return len(topics) > 1 and not any(map(_is_a_placeholder, re.findall("[a-z]{3,}", text.plain)))


def _is_key_mash(text: Passage) -> bool:
    """Latin letters, with no vowel among them."""
    return re.fullmatch(r"[b-df-hj-np-tv-xzñçß\d\W]+", text.plain) is not None


def _has_other_letters(text: str, *, like: str) -> bool:
    """Than English and the language of the other text have."""
    own = _ACCENTED.get(passage(like).languages[0], "")
    return any(letter.isalpha() and not letter.isascii() and letter not in own for letter in text.lower())


def _is_mostly_english(text: Passage) -> bool:
    words = re.findall(r"[^\W\d]+", text.plain)
    return 2 * len(_english_words().intersection(words)) >= len(set(words))


@cache
def _english_words() -> frozenset[str]:
    from zxcvbn.frequency_lists import FREQUENCY_LISTS  # Slow to import, and seldom needed.

    return frozenset([*FREQUENCY_LISTS["english_wikipedia"], *FREQUENCY_LISTS["us_tv_and_film"]])


def _is_a_placeholder(word: str) -> bool:
    is_a_run_of_keys = len(word) > 3 and word in _KEYBOARD
    return word in _PLACEHOLDERS or is_a_run_of_keys or len(set(word)) == 1 or set(word).isdisjoint("aeiouy")


def _tells_of_failure(text: Passage) -> bool:
    """The mere noun, as in "billing error", names what is being put right."""
    return text.part(_AN_ERROR.sub("", text.plain)).has("failed")


def _is_negative(text: Passage) -> bool:
    return text.has("negation", "nothing", "failed", "fault", "refuses")


def _denies(clause: Passage, word: str) -> bool:
    negation = clause.find("negation")
    if negation is None or clause.has("condition"):
        return False
    if clause.languages[0] in ("de", "nl", "ja"):  # The negation may come last.
        return True
    rest = clause.part(clause.plain[negation.end() :])
    end = rest.find("scope_end")
    return bool(shared([word], rest.part(rest.plain[: end.start() if end else None]).topics))
