"""One stem for the forms of a word."""

import unicodedata
from functools import cache, lru_cache
from typing import Any

from worktrial.matching.languages import languages


@lru_cache(maxsize=32_768)
def stem(word: str, language: str = "en") -> str:
    """Of a word in lower case. The stem has no accents, as people often type none."""
    if word == "ids":
        return "id"
    stemmed: str = _stemmer(language).stemWord(word)
    return without_accents(stemmed)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    # Only Latin accents go: the marks that voice Japanese kana make other words.
    parts = unicodedata.normalize("NFKD", text)
    return unicodedata.normalize("NFC", "".join(letter for letter in parts if not "\u0300" <= letter <= "\u036f"))


@cache
def _stemmer(language: str) -> Any:
    import Stemmer  # Many runs compare no words.

    return Stemmer.Stemmer(languages()[language].stemmer or "english", 0)
