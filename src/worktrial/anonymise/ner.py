"""The `ner` extra: models that find the names which no field, address or turn of phrase gives away."""

import re
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec

from worktrial.anonymise.known import Known
from worktrial.anonymise.lexicon import CAPITALISED, HAN_RUN, WORD, folded, words
from worktrial.anonymise.vocabulary import traits
from worktrial.formats.errors import InputError, needs_extra

DEFAULT_MODEL = "dslim/bert-base-NER"
_MODULES = ("huggingface_hub", "numpy", "safetensors")
_CANDIDATE = re.compile(rf"(?<![\w./\\-]){CAPITALISED}(?![\w(=/])", re.ASCII)
_PIECES = re.compile(
    r"[^\n]{1,300}?(?:(?<!\b[A-Z])(?<!\b[DM][rs])[.!?。！？]+(?=\s|$|[^\x00-\x7f])|\n|$)|[^\n]{1,300}\s|[^\n]{1,300}"
)
_LOOKS = 3


def installed() -> bool:
    return all(map(find_spec, _MODULES))


class NameFinder:
    """A model is slow, so it reads only sentences with a capitalised word that it has not met a few times."""

    def __init__(self, known: Known, models: Sequence[str]) -> None:
        if not installed():
            raise InputError(needs_extra("finding names with a model", "ner"))
        from worktrial.anonymise.tagger import tagger_for

        self._known = known
        self._taggers = [tagger_for(model) for model in models or (DEFAULT_MODEL,)]
        self._met: Counter[str] = Counter()
        self._waiting: list[str] = []

    def read(self, text: str) -> None:
        for sentence in _PIECES.findall(text):
            new = [word for word in _CANDIDATE.findall(sentence) if self._is_new(word)]
            chinese = not sentence.isascii() and HAN_RUN.search(sentence)
            if new or (chinese and any(tagger.reads_chinese for tagger in self._taggers)):
                self._met.update(new)
                self._waiting.append(sentence.strip())

    def settle(self) -> None:
        """Sentences wait until a text is scrubbed, since a model reads many at once far faster."""
        waiting, self._waiting = self._waiting, []
        for tagger in self._taggers if waiting else ():
            for name in tagger.people(waiting):
                if not name.islower() and len(name) > 1 and not _is_something_else(name):
                    self._known.add_person(name, sure=False)

    def _is_new(self, word: str) -> bool:
        return self._met[word] < _LOOKS and word.lower() not in words("not_names") and word.lower() not in self._known


def _is_something_else(name: str) -> bool:
    """The model learnt English, so it takes other languages' nouns, towns and brands for people."""
    known = [traits(word, "de") for word in WORD.findall(folded(name))]
    return bool(known) and all((its.thing or its.everyday) and not its.given and not its.family for its in known)
