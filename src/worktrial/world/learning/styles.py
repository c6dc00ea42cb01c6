"""How a tool writes its replies: which notation, or which layout of plain text."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

from worktrial.formats.record import Json
from worktrial.formats.world import Layout, Style
from worktrial.matching.values import leaves
from worktrial.world.learning.log import Step, spread, varied
from worktrial.world.learning.mixtures import mixtures
from worktrial.world.notation import decode, encode, pieces_between
from worktrial.world.values import text_of

_STYLES = (
    *(Style(spaced=spaced, ascii=ascii) for spaced, ascii in product((True, False), (False, True))),
    *(Style(indent=indent, ascii=ascii) for indent, ascii in product((2, 4, 1), (False, True))),
    Style(notation="python"),
)
_LABELLED_WORDS = r"(?<=[:=] )[^\W\d][^\d|;,:=\n()\[\]]*?(?= [|–—·-] |[;,\n)\]]|\.?$)"
_TOKEN = re.compile(rf"({_LABELLED_WORDS})|(\d+(?:[.,]\d+)+(?![\w-])|\w+(?:[-/.:@+']\w+)*|\s+|.)")
_SEPARATORS = ("\n", "\n\n", "; ")
_LONGEST_BLOCK = 1500
_CLEARLY_BETTER = 1.1
_SAMPLE_FOR_KINDS = 60


def style_of(steps: Sequence[Step]) -> Style:
    sample = varied([step for step in steps if not step.error] or steps, 24)
    texts = sorted({step.text for step in sample}, key=lambda text: (text.isascii(), -min(len(text), 300), text))[:6]
    best, most = _STYLES[0], (0, 0)
    for style in _STYLES:
        data = [(text, value) for text in texts if not isinstance(value := decode(text, style), str)]
        merit = len(data), sum(encode(value, style) == text for text, value in data)
        if merit > most:
            best, most = style, merit
        if merit[1] == len(texts):
            break
    if sample[0].kind != "read":
        return best
    if most[0] * 2 >= len(texts):
        replies = [decode(step.text, best) for step in varied(steps, _SAMPLE_FOR_KINDS)]
        return best.model_copy(update={"mixed": tuple(mixtures(replies))})
    layout = _layout(_records_among(sample))
    return Style(layout=layout) if layout else best


def masked(text: str, values: Json) -> str:
    """The text without these values and its numbers, so that messages of one kind are equal."""
    words = {text_of(value) for _, value in leaves(values) if value != "" and not isinstance(value, bool)}
    for word in sorted((word for word in words if word in text), key=lambda word: (-len(word), word)):
        text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", "0", text)
    return re.sub(r"-?[\w-]*\d[\w-]*(?:[.,:]\d+)*", "0", text)


def _records_among(steps: Sequence[Step]) -> list[str]:
    """A line that holds nothing but words and arguments is a message, such as that nothing was found."""
    texts = []
    for step in steps:
        rest = step.text
        for _, value in leaves(step.arguments):
            rest = rest.replace(text_of(value), "")
        if "\n" in rest.strip() or re.search(r"[1-9|]|:.*:", rest):
            texts.append(step.text)
    return list(dict.fromkeys(texts))


def _layout(texts: Sequence[str]) -> Layout | None:
    """The one that accounts for most of the text. Of two that come close, a list and then the simpler."""
    best, most = None, 0.0
    for between, has_head, has_foot in product(_SEPARATORS, (False, True), (False, True)):
        split = [text.split(between) for text in texts]
        split = [blocks for blocks in split if len(blocks) > has_head + has_foot]
        if not any(len(blocks) > 1 for blocks in split) or len(split) * 2 < len(texts):
            continue
        rows = [block for blocks in split for block in blocks[has_head : len(blocks) - has_foot]]
        firsts, lasts = [blocks[0] for blocks in split], [blocks[-1] for blocks in split]
        head, foot = _pattern(firsts) if has_head else (), _pattern(lasts) if has_foot else ()
        row = _pattern(rows)
        merit: float = _fixed(row) * len(rows) + (_fixed(head) + _fixed(foot)) * len(split)
        if len(row) < 2 or not _fixed(row) or merit <= most * _CLEARLY_BETTER:
            continue
        # A pattern is drawn from a sample of the lines, which may hold no odd one, such as a closing count.
        layout = Layout(head=head, row=row, between=between, foot=foot)
        read = sum(not isinstance(decode(text, Style(layout=layout)), str) for text in texts)
        if (merit := merit * read / len(split)) > most * _CLEARLY_BETTER:
            best, most = layout, merit
    whole = _pattern(texts) if len(texts) > 1 else ()
    is_ragged = best is not None and len({text.count(best.between) for text in texts}) > 1
    if len(whole) > 1 and not is_ragged and _fixed(whole) * len(texts) > most * _CLEARLY_BETTER:
        return Layout(head=whole)
    return best


def _fixed(pattern: Sequence[str]) -> int:
    return sum(len(part.strip(" ")) for part in pattern[::2])


def _pattern(texts: Sequence[str]) -> tuple[str, ...]:
    """What all the texts have in common, with a name for each place where they differ."""
    sample = spread(list(dict.fromkeys(texts)), 30)
    if max(map(len, sample)) > _LONGEST_BLOCK:
        return "", "text", ""
    common = _tokens(sample[0])
    for text in sample[1:]:
        if len(common) == 1 or pieces_between(text, _fixed_parts(common)) is None:
            common = _in_both(common, _tokens(text))
    fixed = _fixed_parts(common)
    names: Counter[str] = Counter()
    pattern = [fixed[0]]
    for part in fixed[1:]:
        name = (re.findall(r"[^\W\d]+", pattern[-1]) or ["value"])[-1].lower()
        names[name] += 1
        pattern += [name if names[name] == 1 else f"{name}_{names[name]}", part]
    return tuple(pattern)


def _tokens(text: str) -> list[str | None]:
    """None stands for what is surely a value, though every text may have the same: a number, or what follows a label."""
    tokens: list[str | None] = []
    for value, token in _TOKEN.findall(text):
        tokens.append(None if value or re.search(r"\d", token) else token)
    return tokens


def _in_both(first: list[str | None], second: list[str | None]) -> list[str | None]:
    common: list[str | None] = []
    for kind, start, end, _, _ in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        common += first[start:end] if kind == "equal" else [None]
    return common


def _fixed_parts(tokens: Sequence[str | None]) -> list[str]:
    """A lone space between two values is taken as a part of one."""
    parts = "".join(token or "\0" for token in tokens).split("\0")
    inner = [part for part in parts[1:-1] if part not in ("", " ")]
    return [parts[0], *inner, parts[-1]] if len(parts) > 1 else parts
