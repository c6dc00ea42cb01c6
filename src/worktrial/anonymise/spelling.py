"""What a word's spelling says of it, where no list of the project's holds it.

`spelling.xz` holds logistic regressions over hashed runs of letters, each of which tells people's names from one kind of
rival. `benchmarks/sentences/train_spelling.py` fits them, and names the public lists that they are fitted to.
"""

import lzma
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple
from zlib import crc32

RIVALS = ("thing", "en", "de", "es", "fr", "it", "pt")
"""Places and brands, and then the ordinary words of each language."""
SLOTS = 1 << 18
STEP = 1 / 8
"""A weight is stored in one signed byte, as a number of these."""


class Odds(NamedTuple):
    """Log odds, above zero for a person's name."""

    against_word: float
    against_thing: float


@lru_cache(maxsize=1 << 14)
def odds(word: str, language: str) -> Odds:
    """Of a folded word. English words turn up in every language."""
    found = slots(word)

    def against(rival: str) -> float:
        weights = _weights()[RIVALS.index(rival) * SLOTS :]
        return STEP * sum(map(weights.__getitem__, found))

    if language in RIVALS and language != "en":
        return Odds(min(against(language), against("en") + 2), against("thing"))
    # A text too short to show its language is read as English.
    return Odds(min(against("en"), *(against(other) + 4 for other in ("de", "es", "fr"))), against("thing"))


def slots(word: str) -> list[int]:
    """The parts of a short word say little, so there the whole of it counts too, three times."""
    padded = f"^{word}$"
    runs = [padded[start : start + size] for size in (2, 3, 4, 5) for start in range(len(padded) - size + 1)]
    features = ["", f"length {len(word)}", *runs, *(f"{copy} {word}" for copy in range(3 * (len(word) < 10)))]
    return [crc32(feature.encode()) % SLOTS for feature in features]


@cache
def _weights() -> memoryview:
    return memoryview(lzma.decompress((files("worktrial.anonymise") / "spelling.xz").read_bytes())).cast("b")
