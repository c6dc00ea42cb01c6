"""What the names of a list's arguments and of its envelope say about pages, where short lists cannot show it."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import parse_qsl

from worktrial.formats.world import Query, Template
from worktrial.world.learning.contexts import Context
from worktrial.world.learning.links import words_of
from worktrial.world.templates import hole
from worktrial.world.values import ends, replaced

PAGE_WORDS = words_of("page seite pagina página")
_NUMBER_WORDS = words_of("number no index nummer numero")
_SIZE_WORDS = words_of("size per pro par por taille tamano")
_FACTS = {
    "pages": r"pages|page_?count|seiten|pagin[ae]s|pagine|last_?page",
    "total": r"total|gesamt|totaal",
    "more": r"more|has_?next|weitere",
}


def is_page_number(argument: str) -> bool:
    words = words_of(argument) - _NUMBER_WORDS
    return len(words) == 1 and words <= PAGE_WORDS


def is_page_size(argument: str) -> bool:
    words = words_of(argument)
    return bool(words & {"limit", "limite"} or (words & PAGE_WORDS and words & _SIZE_WORDS))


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
    """Templates of a link that repeats the call's arguments, as it is or for the next page."""
    path, mark, query = link.partition("?")
    if mark and "list" in context.scope:
        changes: list[Template] = [{}]
        for name, _ in parse_qsl(query):
            changes += [{name: hole("list", fact)} for fact in ("next_page", "next_offset", "page")]
        yield from ({"$text": [path + mark, {"$query": [hole("args"), change]}]} for change in changes)
