"""A text as a person would read it, whatever its width or encoding, and the way back to the text as it was written."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from urllib.parse import quote, unquote

_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；？"}
_DIGITS = {zero + n: 48 + n for zero in (0x660, 0x6F0, 0x966, 0x9E6, 0xE50) for n in range(10)}
_SPACES = dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000), 32)
_HYPHENS = dict.fromkeys((0x2010, 0x2011, 0x2012, 0x2212, 0xFE63), 45)
_ONE_FOR_ONE = _WIDE | _DIGITS | _SPACES | _HYPHENS
_ODD = re.compile(f"[{''.join(map(chr, _ONE_FOR_ONE))}]")
_DASH_IN_NUMBER = re.compile(r"(?<=\d)[–—―ーｰ·・](?=\d)")
_STOP_IN_DOMAIN = re.compile(r"。(?<=[A-Za-z\d]。)(?=(?:com|cn|net|org|co|jp)(?![A-Za-z]))")
_ESCAPES = r"(?:%(?:25){0,2}[0-9A-Fa-f]{2})+|&(?:#\d{2,5}|#[xX][0-9A-Fa-f]{2,4}|nbsp|commat|[A-Za-z](?:uml|acute|grave|tilde));"
_SPELT_OUT = r" ?[\[({](?i:at|dot|arroba|punto|punkt)[\])}] ?"
_SPLIT_LETTERS = r"[\u200b-\u200f\u2060\ufeff\u00ad]+|[A-Za-z][\u0300-\u036f]+|[ｦ-ﾝ][ﾞﾟ]?"
_ENCODED = re.compile(f"{_ESCAPES}|{_SPELT_OUT}|{_SPLIT_LETTERS}")
_MAY_BE_ENCODED = re.compile(r"%[0-9A-Fa-f]{2}|&[#\w]{3,7};|[\[({](?i:at|arroba)[\])}]")
_HAS_SPLIT_LETTERS = re.compile("[\u200b-\u200f\u2060\ufeff\u00ad\u0300-\u036fｦ-ﾝ]")
_QUERY_VALUE = re.compile(
    r"[?&](?![\w-]*(?i:token|key|sig|secret|pass|pwd))[\w.-]+=\+?([^\s&\"@]*\+[^\s&\"@]*)(?![^\s&\"])"
)


class Plain:
    def __init__(self, written: str) -> None:
        self.text = self._written = written
        self._starts: list[int] = []
        self._pieces: list[tuple[int, int, int]] = []
        """For each decoded piece: its end in the plain text, and its start and end as it was written."""
        unusual = not written.isascii()
        if unusual:
            narrow = written.translate(_ONE_FOR_ONE) if _ODD.search(written) else written
            self.text = _DASH_IN_NUMBER.sub("-", narrow)
            self.text = _STOP_IN_DOMAIN.sub(".", self.text) if "@" in narrow else self.text
        if "+" in self.text and "=" in self.text:
            self.text = _QUERY_VALUE.sub(_with_spaces, self.text)
        if _MAY_BE_ENCODED.search(self.text) or (unusual and _HAS_SPLIT_LETTERS.search(self.text)):
            self.text = "".join(self._decoded(self.text))

    def edit(self, start: int, end: int, new: str) -> tuple[int, int, str]:
        """The same edit to the written text. What stood in a URL is encoded again, as often as it was."""
        if self.text is self._written:
            return start, end, new
        first, last = self._source(start)[0], self._source(end - 1)[1]
        old = self._written[first:last]
        if old.count("+") > self.text.count("+", start, end):
            new = new.replace(" ", "+")
        elif escape := re.search(r"%((?:25){0,2})[0-9A-Fa-f]{2}", old):
            for _ in range(1 + len(escape[1]) // 2):
                new = quote(new, safe="")
        return first, last, new

    def _source(self, place: int) -> tuple[int, int]:
        index = bisect_right(self._starts, place) - 1
        if index < 0:
            return place, place + 1
        end, written_start, written_end = self._pieces[index]
        if place < end:
            return written_start, written_end
        return written_end + place - end, written_end + place - end + 1

    def _decoded(self, text: str) -> Iterator[str]:
        at = length = 0
        for found in _ENCODED.finditer(text):
            yield text[at : found.start()]
            length += found.start() - at
            at = found.start()
            for size, characters in _characters(found[0]):
                self._starts.append(length)
                self._pieces.append((length + len(characters), at, at + size))
                length, at = length + len(characters), at + size
                yield characters
        yield text[at:]


def _with_spaces(found: re.Match[str]) -> str:
    """In a URL's query, `+` is a space."""
    if "%40" in found[1] or "%2540" in found[1]:
        return found[0]
    return found[0].removesuffix(found[1]) + found[1].replace("+", " ")


def _characters(piece: str) -> Iterator[tuple[int, str]]:
    """What each stretch of the piece stands for, with that stretch's length."""
    if piece[0] == "%":
        for escape in re.findall(r"(?i)%(?:25){0,2}[0-9a-f]{2}(?:%(?:25){0,2}[89ab][0-9a-f])*", piece):
            character = unquote(unquote(unquote(escape)))
            readable = "\ufffd" not in character and (character.isprintable() or character.isspace())
            yield len(escape), character.translate(_ONE_FOR_ONE) if readable else escape
    elif piece[0] == "&":
        yield len(piece), html.unescape(piece).translate(_ONE_FOR_ONE)
    elif piece.isascii():
        yield len(piece), "@" if piece.strip()[1] in "aA" else "."
    else:
        yield len(piece), unicodedata.normalize("NFKC", piece) if piece[0].isalpha() else ""
