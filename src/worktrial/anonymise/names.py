"""Names in running text, in scripts that have capitals.

No list holds every name, and many words are names and something else. So each run of capitalised words is weighed: by
what its words are known as, and by the words on either side. From `ENOUGH` on, it is taken for a name.
"""

import re
from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from worktrial.anonymise import surroundings
from worktrial.anonymise.lexicon import LETTER, LOWER, UPPER, folded, listed, words
from worktrial.anonymise.spelling import odds
from worktrial.anonymise.surroundings import HINT, INTRODUCTION, PART_OF_THING, PLACE, ROLE, VERB
from worktrial.anonymise.vocabulary import Languages, Traits, is_function_word, traits

ENOUGH = 2.0
_WORD = rf"(?:[OD]['’])?[{UPPER}][{LETTER}]*(?:(?:-|['’](?=[{LETTER}]{{3}}))[{LETTER}]+)*"
_PARTICLE = "|".join(particle for particle in listed("particles") if particle not in ("y", "e", "zu"))
_RUN = re.compile(
    rf"(?=[{UPPER}])(?<![{LETTER}0-9_\\`$#<]){_WORD}(?:(?:(?<![{LETTER}]{{2}})\.)? (?:(?:{_PARTICLE})[ -]|d['’]){{0,2}}{_WORD})*"
)
_WORDS = re.compile(rf"(?<![{LETTER}]){_WORD}")
_IN_CODE_BEFORE = re.compile(r"[A-Za-z0-9)\]](?:\.|::|->)$|[\w.]/$|=$")
_IN_CODE_AFTER = re.compile(r"[(_=\[`<0-9]|\.[a-z]|::|/[a-z]")
_HUMPED = re.compile(rf"(?!(?:Mc|Mac|De|Di|Da|Du|La|Le|Van|Fitz|Al|El)[{UPPER}][{LOWER}]+$)[^-'’]*[{LOWER}][{UPPER}]")
_MODEL_NUMBER = re.compile(r" (?:v?\d{1,4}(?:\.\d+)*[A-Za-z]{0,2}|[A-Z]{1,3}\d{1,3})\b(?![-/:@]| \d)")
_LISTED_WITH = re.compile(r",? (?:and|or|und|oder|y|e|o|et|ou|en|&) |, |、|/")
_ELIDED = re.compile(rf"[CJLMNST]['’][{LOWER}]")
_ASKS = re.compile(r" (?:I|you|we|he|she|it|they|the|this|that|there|my|do|be)\b")
_TECHNICAL = re.compile(r"`|\w\(\)|[;{]\n|\n(?:    |\t)\w|\w/\w+\.[a-z]{1,4}\b")
_WITHOUT_ADDRESSES = re.compile(r"\S*@\S*")
_MOST_WORDS = 5
_ROMANCE = ("es", "fr", "it", "pt")


class Candidate(NamedTuple):
    start: int
    end: int
    parts: tuple[str, ...]
    """Its words, without initials and particles."""
    weight: float
    as_thing: bool = False
    """The words beside it speak of a place, a firm or a product."""


class _Word(NamedTuple):
    start: int
    end: int
    written: str
    plain: str
    its: Traits

    @property
    def doubtful(self) -> bool:
        return self.its.everyday or self.its.thing


class Reader:
    """Reads one text. `everyday` and `things` hold the words that the logs themselves use as such."""

    def __init__(
        self, text: str, languages: Languages, everyday: Container[str] = (), things: Container[str] = ()
    ) -> None:
        self._text, self._languages = text, languages
        self._language = languages.main
        """Of the sentence that is being read."""
        self._everyday, self._things = everyday, things

    def candidates(self) -> list[Candidate]:
        found: list[Candidate] = []
        for run in _RUN.finditer(self._text):
            if not _is_plain_english(run[0]) or surroundings.may_be_titled(self._text, run.start()):
                self._language = self._languages.at(run.start())
                found += self._in_run(run)
        return self._with_company(found)

    def _in_run(self, run: re.Match[str]) -> Iterator[Candidate]:
        text = self._text
        if _IN_CODE_BEFORE.search(text, max(0, run.start() - 3), run.start()):
            return
        found = [self._word(match) for match in _WORDS.finditer(text, run.start(), run.end())]
        if _IN_CODE_AFTER.match(text, run.end()) and not re.match(
            r"\([^)]*[@\d一-鿿]", text[run.end() : run.end() + 40]
        ):
            found.pop()
        at = 0
        while at < len(found):
            size, candidate = self._starting_at(found, at)
            if candidate:
                yield candidate
            at += size if candidate and candidate.weight >= ENOUGH else 1

    def _word(self, match: re.Match[str]) -> _Word:
        written, plain = match[0], folded(match[0])
        its = traits(plain, self._language)
        if "-" in plain and not its.thing:
            its = self._of_joined(written)
        elif (_HUMPED.match(written) or re.match(r"[A-Z]{2,}[a-z]", written)) and not its.given:
            its = Traits(0, 0, False, True, False)
        elif _ELIDED.match(written):
            its = Traits(0, 0, True, False, False)
        elif plain in self._things:
            its = its._replace(thing=True)
        elif written.lower() in self._everyday and max(its.given, its.family) < 1:
            its = its._replace(everyday=True)
        return _Word(match.start(), match.end(), written, plain, its)

    def _of_joined(self, written: str) -> Traits:
        """`Jean-Luc` and `Müller-Lang` are names. `Outlook-Konto` and `Follow-up` are not."""
        parts = [traits(folded(part), self._language) for part in written.split("-")]
        named = [max(part.given, part.family) for part in parts]
        plain = [(part.everyday or part.thing) and its < 1 for part, its in zip(parts, named, strict=True)]
        if written.lower().startswith(("al-", "el-", "abdul-", "ben-")):
            return Traits(0, 0.9, False, False, False)
        is_phrase = any(piece.islower() and len(piece) > 5 for piece in written.split("-"))
        if is_phrase or (parts[0].thing and parts[-1].everyday and named[-1] < 1):
            return Traits(0, 0, True, False, False)
        if any(plain) and not (parts[0].given == 1 and not parts[0].everyday and self._language != "de"):
            return Traits(0, 0, True, False, False)
        if min(map(len, written.split("-"))) < 2 or all(part.thing for part in parts):
            return Traits(0, 0, False, True, False)
        return Traits(parts[0].given, max(named), False, False, False)

    def _starting_at(self, run: list[_Word], at: int) -> tuple[int, Candidate | None]:
        text, first = self._text, run[at]
        if _is_no_name(first) and not (first.its.family == 1 or first.its.given == 1):
            return 1, None
        lead = surroundings.before(text, first.start, self._language)
        is_initial = len(first.written) == 1
        if (
            first.its.everyday
            and not first.its.given
            and not first.its.family
            and lead < INTRODUCTION
            and not is_initial
        ):
            return 1, None
        if is_initial and text[first.end : first.end + 1] != ".":
            return 1, None
        if at + 1 < len(run) and lead < ROLE and self._only_opens(first):
            return 1, None
        name = [first]
        for word in run[at + 1 : at + _MOST_WORDS]:
            if not self._goes_on(name, word, lead):
                break
            name.append(word)
        while len(name) > 1 and len(name[-1].written) == 1:
            name.pop()
        spelt = [word for word in name if len(word.written) > 1]
        if not spelt or (len(spelt) == 1 and self._is_small(spelt[0]) and lead < INTRODUCTION):
            return 1, None
        if len(spelt) == 1 and _is_no_name(spelt[0]) and (lead < INTRODUCTION or spelt[0].its.family < 1):
            return 1, None
        if first.plain in ("will", "may") and _ASKS.match(text, first.end):
            return 1, None
        weight = self._own_weight(spelt, lead) + HINT * (len(name) > len(spelt))
        setting = self._setting(name, lead, run[at - 1] if at else None, run[at + len(name) : at + len(name) + 1])
        parts = tuple(word.written for word in spelt)
        return len(name), Candidate(first.start, name[-1].end, parts, weight + setting, setting <= PLACE + HINT / 2)

    def _only_opens(self, word: _Word) -> bool:
        """As `Según` does in `Según Marta`."""
        is_unlisted = len(word.plain) > 1 and not word.its.given and word.its.family < 0.7
        may_be_any = self._language == "de" or surroundings.opens_sentence(self._text, word.start)
        is_small = self._language != "en" and word.plain in words(f"small_{self._language}") and word.its.family < 1
        return may_be_any and (is_small or (is_unlisted and odds(word.plain, self._language).against_word < 0))

    def _is_small(self, word: _Word) -> bool:
        return is_function_word(word.plain, self._language) or word.plain in ("le", "das")

    def _goes_on(self, name: list[_Word], word: _Word, lead: float) -> bool:
        last, its = name[-1], word.its
        if len(word.written) == 1:
            return self._text[word.end : word.end + 1] == "." or word.written not in "AI"
        named = max(its.given, its.family)
        joint = self._text[last.end : word.start].strip(" .")
        if (_is_no_name(word) or is_function_word(word.plain, self._language)) and its.family < 1:
            return word.plain in words("particles") and not joint
        if word.plain in words("calendar") and its.family < 0.9:
            return False
        after_given = last.its.given > 0 or len(last.written) == 1 or last.plain in words("particles")
        if joint:
            # `Ana de la Cruz`, and not `Ana de Madrid`, `Ana de Ventas` or `Jan von Siemens`.
            is_article = self._language == "de" and joint in ("der", "den", "das")
            return not is_article and not its.given and (not word.doubtful or (its.family == 1 and not its.thing))
        if self._language == "de" and not named and odds(word.plain, "de").against_word < -1 and lead < INTRODUCTION:
            return last.plain in words("given") and not word.doubtful
        if word.written.isupper() and not last.written.isupper():
            return len(word.written) > 3 - (its.family == 1) and (its.family >= 0.7 or not word.doubtful)
        if not word.doubtful or (named == 1 and (after_given or not its.thing)):
            return True
        opened_well = len(name) == 1 and ((last.its.given == 1 and not last.doubtful) or lead >= INTRODUCTION)
        if self._language == "de":
            return after_given and its.family >= 0.7
        return opened_well or (named >= 0.7 and (after_given or not last.doubtful))

    def _own_weight(self, name: list[_Word], lead: float) -> float:
        first = name[0]
        weight = self._alone(first, lead)
        if first.written.isupper() and (lead < INTRODUCTION or len(first.written) < 3):
            # Capitals are mostly codes and headings.
            is_plain_name = max(first.its.given, first.its.family) == 1 and not first.doubtful
            weight = min(weight, HINT if is_plain_name else -ROLE - max(lead, 0))
        if len(name) == 1:
            return weight
        best = max(self._as_later_part(word, first) for word in name[1:])
        return (max(weight, 0) if max(first.its.given, first.its.family) == 1 else weight) + best

    def _alone(self, word: _Word, lead: float) -> float:
        its = word.its
        named = max(its.given, its.family)
        opens = lead < ROLE and surroundings.opens_sentence(self._text, word.start)
        # In German, as at the start of a sentence, a capital says nothing.
        capital_counts = not opens and self._language != "de"
        if word.plain in words("calendar"):
            return 0 if its.given == 1 and not (its.everyday and opens) else -ROLE
        if its.thing:
            return 1.25 * (its.given == 1) if named == 1 or its.given else -1.5
        if its.everyday and named < 1:
            return -ROLE + 2.5 * (named >= 0.7)
        if its.everyday:
            return (HINT + HINT * (its.given == 1)) if capital_counts else 1.5 * (its.given == 1)
        if its.given == 1:
            return 3 if len(word.plain) > 2 else HINT
        if len(word.plain) < 4:
            return HINT * (1 + (named == 1 and capital_counts)) * (named > 0 or capital_counts)
        # In the Romance languages, only a proper noun is a verb's subject without an article.
        is_subject = self._language in _ROMANCE and surroundings.after(self._text, word.end, self._language) >= HINT
        if opens and named < 0.8 and _takes_object(self._text, word.end, self._language):
            return -HINT
        spelt = self._by_spelling(word, is_proper=capital_counts or is_subject)
        if named >= 0.7:
            return max(spelt, 2 if named >= 0.8 or its.given else 1.75) - HINT / 4 * (named < 1 and spelt < 1.5)
        # Writing about code is full of tools' names.
        doubt = HINT * self._is_technical + HINT / 2 * its.rare
        if word.written.lower() in _WITHOUT_ADDRESSES.sub("", self._text[max(0, word.start - 300) : word.end + 300]):
            doubt += HINT
        return spelt + named / 2 - doubt

    def _by_spelling(self, word: _Word, *, is_proper: bool) -> float:
        """Brands and towns can be listed and people cannot, so a proper noun that nothing speaks against is a name.

        Where any word would have a capital, it must also be unlike the language's ordinary words.
        """
        spelt = odds(word.plain, self._language)
        as_proper = ENOUGH + 0.25 * max(0, min(spelt.against_thing, 2)) + 0.45 * max(-2.5, min(spelt.against_thing, 0))
        if is_proper:
            return as_proper + 0.25 * min(spelt.against_word + 1, 0)
        return as_proper - 0.3 + 0.35 * max(-4, min(spelt.against_word - 2, 1)) - HINT / 2 * (spelt.against_word < 0)

    @cached_property
    def _is_technical(self) -> bool:
        return bool(_TECHNICAL.search(self._text))

    def _as_later_part(self, word: _Word, first: _Word) -> float:
        named = max(word.its.given, word.its.family)
        if word.written.isupper() and not first.written.isupper():
            return 2.5 if named >= 0.7 else HINT * (first.its.given > 0)
        if word.doubtful:
            return 2 if named >= 0.7 and first.its.given else HINT * (named == 1 and not first.its.rare)
        if named >= 0.7:
            return 2.5
        if first.its.given:
            return 2
        return HINT / 2 * (not word.its.rare) + max(0, self._by_spelling(word, is_proper=self._language != "de") - 0.9)

    def _setting(self, name: list[_Word], lead: float, previous: _Word | None, following: list[_Word]) -> float:
        text, first, start, end = self._text, name[0], name[0].start, name[-1].end
        titled = lead >= INTRODUCTION
        if any(surroundings.in_known_thing(text, word.start, word.end) for word in (first, name[-1])):
            is_whole = len(name) <= 2 or not first.its.given
            if is_whole and not (titled and len(name) == 2):
                return 2 * PART_OF_THING
        if surroundings.names_a_thing(text, start, end) and not titled:
            return PART_OF_THING + min(lead, 0)
        trail = surroundings.after(text, end, self._language)
        is_thing = len(name) == 1 and trail <= 0 and surroundings.is_used_as_thing(text, start, self._language)
        if first.its.given == 1 and not first.doubtful and not is_thing:
            # `la oficina de Marta`, `der Thomas`.
            return max(lead, -HINT) + max(trail, 0) - ROLE * bool(previous and previous.its.thing and not lead)
        if len(name) == 1 and surroundings.names_a_family(text, start, end, is_surname=first.its.family >= 0.7):
            return HINT
        weight = lead + trail
        if previous and not lead and text[previous.end : start] == " ":
            mid_sentence = self._language != "de" and not surroundings.opens_sentence(text, previous.start)
            weight += PLACE if previous.its.thing else -HINT * (mid_sentence or first.its.everyday)
        if following and not titled and text[end : following[0].start] == " " and self._language != "de":
            weight -= VERB * (following[0].written != "I")
        return weight + PLACE * bool(_MODEL_NUMBER.match(text, end) and not titled)

    def _with_company(self, found: list[Candidate]) -> list[Candidate]:
        """What is listed with a name is likely another."""
        weighed = list(found)
        for order in (range(1, len(found)), range(len(found) - 2, -1, -1)):
            for at in order:
                one, other = weighed[at], weighed[at - order.step]
                between = self._text[min(one.end, other.end) : max(one.start, other.start)]
                are_given = all(its.parts[0].lower() in words("given") and its.weight > HINT for its in (one, other))
                if (are_given or other.weight >= ENOUGH) and one.weight < ENOUGH and _LISTED_WITH.fullmatch(between):
                    is_thing = traits(folded(one.parts[0]), self._language).thing
                    gain = HINT if between == ", " or is_thing else 1.75
                    weighed[at] = one._replace(weight=one.weight + gain * (between != ", " or not is_thing))
        return weighed


@lru_cache(maxsize=1 << 14)
def _is_plain_english(run: str) -> bool:
    """Most runs are everyday words that open a sentence or make a heading, or codes in capitals."""
    for word in run.split():
        if word.isupper() and (len(word) < 4 or not word.isalpha()) and " " not in run:
            continue
        its = traits(folded(word))
        if not (its.everyday and not its.given and not its.family):
            return False
    return True


def _takes_object(text: str, end: int, language: str) -> bool:
    """`Avisad a…`, `Perdí la…`: where a sentence needs no subject, a verb may open it. Not so `Nerea la tiene`."""
    following = re.match(r" (à|a|al|el|la|los|las|un|una|mi|su|il|o|um|uma) (\w+)", text[end : end + 30])
    if not following or language not in _ROMANCE or (language == "fr" and following[1] != "à"):
        return False
    return folded(following[2]) not in words("after_person") | words("maybe_after_person")


def _is_no_name(word: _Word) -> bool:
    lists = ("not_names", "titles", "roles", "institutions", "greetings")
    return len(word.written) > 1 and any(word.plain in words(name) for name in lists)
