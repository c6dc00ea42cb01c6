"""Where the words of a Chinese sentence begin and end, by jieba's dictionary. A name is what is left between them."""

import re
from functools import cache, lru_cache
from itertools import accumulate

from worktrial.anonymise.lexicon import listed, one_of


class Words:
    def __init__(self, text: str) -> None:
        import rjieba

        self._text = text
        # Without its model of unknown words, jieba leaves them as single characters.
        listed_words, guessed = rjieba.cut(text, False), rjieba.cut(text, True)
        self._ordinary = [span for span in _spans(listed_words) if is_ordinary(text[slice(*span)])]
        self._guessed = set(_spans(guessed)) - set(self._ordinary)
        self._things = [found.span() for found in _things().finditer(text)]

    def splits_one(self, place: int) -> bool:
        return any(start < place < end for start, end in self._ordinary)

    def holds_one(self, start: int, end: int) -> bool:
        return any(start <= first and last <= end for first, last in self._ordinary)

    def may_be_name(self, start: int, end: int) -> bool:
        """Whether jieba takes just this for a word, and knows it as a name or not at all."""
        return end - start > 1 and (start, end) in self._guessed

    def in_thing(self, start: int, end: int) -> bool:
        return any(start < last and first < end and last - first >= end - start for first, last in self._things)


@lru_cache(maxsize=1 << 14)
def is_ordinary(word: str) -> bool:
    """In the dictionary, and not as a person's name."""
    import rjieba

    return len(word) > 1 and rjieba.has_word(word) and not rjieba.tag(word)[0][1].startswith("nr")


def _spans(pieces: list[str]) -> list[tuple[int, int]]:
    ends = accumulate(map(len, pieces))
    return [(end - len(piece), end) for piece, end in zip(pieces, ends, strict=True)]


@cache
def _things() -> re.Pattern[str]:
    """A listed one, or a foreign word before `酒店` or the like."""
    kinds = one_of(kind for kind in listed("chinese_after_things") if len(kind) > 1)
    return re.compile(f"{one_of(listed('chinese_things'))}|[{''.join(listed('chinese_sounds'))}]{{2,6}}(?:{kinds})")
