"""How a tool pages: by tokens and links, and by what names say where short lists cannot show it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from urllib.parse import parse_qsl

from worktrial.formats.record import Json
from worktrial.formats.world import Cursor, Query, Template
from worktrial.world.learning.contexts import Context
from worktrial.world.learning.links import words_of
from worktrial.world.learning.log import Step
from worktrial.world.templates import hole
from worktrial.world.values import Path, at, ends, replaced, text_of

PAGE_WORDS = words_of("page seite pagina página")
OFFSET_WORDS = {"offset", "skip"}
_NUMBER_WORDS = words_of("number no index nummer numero")
_SIZE_WORDS = words_of("size per pro par por taille tamano")
_SIZE_NAMES = [words_of(name) for name in ("first", "top", "take", "max_results", "max_items")]
_CURSOR = re.compile("(?i)cursor|token|next|continu|after|marker|suite|suivant|siguiente|weiter")
_NUMBERED_PARAMETER = re.compile(r"([?&])([^?&=]+)=(\d+)(?=&|$)")
_MOST_TOKENS = 500
_FACTS = {
    "pages": r"pages|page_?count|seiten|pagin[ae]s|pagine|last_?page",
    "total": r"total|gesamt|totaal",
    "more": r"more|has_?next|weitere|hay_?m[aá]s|mehr|meer|suivant|siguiente",
}


def is_page_number(argument: str) -> bool:
    words = words_of(argument) - _NUMBER_WORDS
    return len(words) == 1 and words <= PAGE_WORDS


def is_page_size(argument: str) -> bool:
    words = words_of(argument)
    return bool(words in _SIZE_NAMES or words & {"limit", "limite"} or (words & PAGE_WORDS and words & _SIZE_WORDS))


def fact_named(name: str) -> Template | None:
    """The fact of a list that a key of the envelope seems to hold."""
    return next((hole("list", fact) for fact, pattern in _FACTS.items() if re.search(pattern, name.lower())), None)


def with_unlogged_paging(query: Query, unlogged: Sequence[str]) -> Query:
    size = query.limit_argument or next(filter(is_page_size, unlogged), None)
    is_paged = query.page_argument or query.offset_argument
    page = query.page_argument if is_paged else next(filter(is_page_number, unlogged), None)
    return query.model_copy(update={"limit_argument": size, "page_argument": page})


def with_echoed_size(query: Query, reply: Template) -> tuple[Query, Template]:
    """An envelope that repeats the page size gives its default too."""
    for path, value in ends(reply):
        if query.limit_argument in path[-2:]:
            path = path[: path.index(query.limit_argument) + 1]
            default = value[-1] if isinstance(value, list) else value
            if type(default) is int:
                echo = {"$or": [hole("args", query.limit_argument), default]}
                return query.model_copy(update={"limit": query.limit or default}), replaced(reply, path, echo)
    return query, reply


def links_to_pages(link: str, context: Context) -> Iterator[Template]:
    """Templates of a link to this page or the next. Most repeat the call's arguments."""
    path, mark, query = link.partition("?")
    if mark and "list" in context.scope:
        changes: list[Template] = [{}]
        for name, _ in parse_qsl(query):
            changes += [{name: hole("list", fact)} for fact in ("next_page", "next_offset", "page")]
        yield from ({"$text": [path + mark, {"$query": [hole("args"), change]}]} for change in changes)
        yield from filter(None, [_link_by_names(link)])


def _link_by_names(link: str) -> Template | None:
    """A link to the next page in terms of its own, as `?$top=4&$skip=4` is. Logs may show only one such page."""
    pieces = _NUMBERED_PARAMETER.split(link)
    parts: list[Template] = [pieces[0]]
    for start, name, number, following in zip(*(pieces[n::4] for n in range(1, 5)), strict=True):
        fact = _fact_of_the_next_page(name)
        parts += [f"{start}{name}=", hole("list", fact) if fact else number, following]
    has_holes = not all(isinstance(part, str) for part in parts)
    return {"$text": list(filter(None, parts))} if has_holes else None


def _fact_of_the_next_page(parameter: str) -> str | None:
    if words_of(parameter) & OFFSET_WORDS:
        return "next_offset"
    if is_page_size(parameter):
        return "limit"
    return "next_page" if is_page_number(parameter) else None


def cursor_of(steps: Sequence[Step]) -> Cursor | None:
    """Finds the token by which one page leads to the next, and rewrites the steps to hold numbers of rows in its place."""
    places: Counter[tuple[str, Path]] = Counter()
    for page, following in pairwise(steps):
        tokens = {name: value for name, value in following.arguments.items() if isinstance(value, str)}
        for path, value in ends(page.reply) if page.clock == following.clock and page.seen else ():
            places.update((name, path) for name, token in tokens.items() if token == value != page.arguments.get(name))
    found = [(name, path) for (name, path), _ in places.most_common() if _CURSOR.search(f"{name} {path[-1:]}")]
    if not found:
        return None
    name, path = found[0]
    skips: defaultdict[str, set[int]] = defaultdict(set)
    last: dict[tuple[int, Json], int] = {}
    for step in steps:
        skipped = last.get((step.clock, text_of(step.arguments.get(name))), 0)
        if skipped:
            step.arguments = step.arguments | {name: skipped}
        if isinstance(token := at(step.reply, path), str) and token:
            end = last[step.clock, token] = skipped + sum(row.view == 0 for row in step.seen)
            skips[token].add(end)
            is_a_rows_own = any(token in row.values.values() for row in step.seen)
            step.reply = step.reply if is_a_rows_own else replaced(step.reply, path, end)
    steady = {token: min(own) for token, own in skips.items() if len(own) == 1}
    return Cursor(argument=name, at=path, skips=dict(islice(steady.items(), _MOST_TOKENS)))
