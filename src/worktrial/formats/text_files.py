"""Read text as people really save it, and write it without leaving half a file."""

import errno
import math
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from worktrial.formats.errors import InputError

MEGABYTE = 1 << 20


UNICODE = ("utf_8", "utf_16", "utf_32")
"""What tasks, settings and JSON are saved in."""
ANY = (*UNICODE, "gb18030", "cp1252")
"""With more to choose from, short files are misread."""
_UNMARKED_UTF16 = re.compile(rb"(\0[^\0]){2}|([^\0]\0){2}")
"""Almost any bytes pass for UTF-16, so without its mark it is offered only for a text that opens like this."""
HEAD = 256
"""Enough bytes to tell the kinds of Unicode apart."""


def encoding_of(content: bytes, among: Sequence[str] = ANY) -> str:
    """The codec that reads these bytes as text. Where none does, it is UTF-8, whose error names the place."""
    if content.isascii() and b"\0" not in content:  # Most files, which need not wait for the library to load.
        return "utf-8-sig"
    from charset_normalizer import from_bytes

    choices = ("utf_16_le", "utf_16_be") if _UNMARKED_UTF16.match(content) else among
    readings = from_bytes(content, cp_isolation=list(choices), threshold=math.inf, preemptive_behaviour=False)
    # The library ranks by how ordinary a text looks, and would take "€5" in UTF-8 for "â‚¬5".
    is_utf8 = any("utf_8" in reading.could_be_from_charset for reading in readings)
    return "utf-8-sig" if is_utf8 or not readings else readings[0].encoding


def decoded(content: bytes) -> str:
    """Another program's file as text, with plain line ends."""
    return _plain_lines(content.decode(encoding_of(content), "replace"))


def _plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = 64 * MEGABYTE, among: Sequence[str] = UNICODE) -> str:
    """The file's text with plain line ends, whatever its BOM."""
    try:
        if path.stat().st_size > limit:
            raise InputError(f"larger than the limit of {limit // MEGABYTE} MB. Split it.", path)
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}. Check the path.", path) from None
    try:
        text = raw.decode(encoding_of(raw[:HEAD] if among == UNICODE else raw, among))
    except UnicodeDecodeError as error:
        raise InputError("not UTF-8 text. Save it as UTF-8.", path, raw.count(b"\n", 0, error.start) + 1) from None
    return _plain_lines(text)


def read_typed(path: Path, limit: int = 64 * MEGABYTE) -> str:
    """A YAML or TOML file, without what pasting from a web page adds. Line numbers are kept."""
    text = read_text(path, limit)
    if fenced := re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL):
        text = fenced[1] + fenced[2]
    # No-break spaces count as spaces in the indent and around a key's sign, and stay as they are in values.
    return (
        re.sub(r"(?m)^[ \xa0-]*(?:[\w.-]+[ \xa0]*[:=][ \xa0]*)?", lambda m: m[0].replace("\xa0", " "), text)
        if "\xa0" in text
        else text
    )


def write_text(path: Path, text: str) -> None:
    """Replace the file in one step."""
    write_pieces(path, [text])


def write_pieces(path: Path, pieces: Iterable[str]) -> None:
    """For a text too large to hold whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
        draft.replace(path)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        if draft.is_file():
            draft.unlink()


def unwritable(path: Path, error: OSError) -> InputError:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    fix = "Free some space or choose another path." if is_full else "Choose a path that you can write to."
    return InputError(f"cannot be written: {error.strerror}. {fix}", path)
