"""What each argument of a search may mean: the conditions that every row it showed does fit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from worktrial.formats.record import Json
from worktrial.formats.world import Condition, Test
from worktrial.world.conditions import LOWER, UPPER, Filter, fits
from worktrial.world.learning.links import words_of
from worktrial.world.learning.log import spread
from worktrial.world.learning.places import is_id_name, period_in
from worktrial.world.values import Row, is_scalar, moment_in, rank_of

# These only say what an argument that no log used may mean. One that was used is learnt from its rows.
_LOWER_WORDS = words_of("min from after since start gte ab von seit debut depuis du desde inicio dal da vanaf")
_UPPER_WORDS = words_of("max to before until end lte bis fin au hasta al fino tot ate")
_SEARCH_WORDS = words_of("q query search keyword term text suche suchtext suchbegriff recherche texte busqueda texto")
_MOST_ROWS = 12


@dataclass(frozen=True)
class Columns:
    """What is known of an entity's fields."""

    values: Mapping[str, Sequence[Json]]
    shown: Sequence[str]
    """Those that the tool shows."""
    implied: Mapping[str, str]

    def is_text(self, field: str) -> bool:
        """People search it by a part, as they do a name or an address."""
        texts = [value for value in self.values.get(field, ())[:50] if isinstance(value, str)]
        return sum(bool(re.search(r"\w[ @]\w", text)) and not moment_in(text) for text in texts) * 3 > len(texts)

    def holds_words(self, field: str) -> bool:
        return any(isinstance(value, str | list) and not moment_in(value) for value in self.values.get(field, ())[:50])

    def named(self, argument: str) -> str | None:
        """`customer_id` also names `customer.id`, `links.customer.data.id`, and a field `customer` that holds a key."""
        words = words_of(argument)
        alike = [f for f in self.values if words in (words_of(f.rpartition(".")[2]), words_of(f))]
        if not alike and is_id_name(argument):
            alike = [f for f in self.values if words_of(f) < words and len(words) == 2 and not is_id_name(f)]
            alike = [f for f in alike if not self.is_text(f)]
        if not alike and is_id_name(argument) and len(words) > 1:
            alike = [f for f in self.values if words < words_of(f) and "." in f and is_id_name(f)]
        return next(iter(alike), None)


def meanings(
    argument: str, uses: Sequence[tuple[Json, Sequence[Row]]], columns: Columns, others: Sequence[Row]
) -> list[Condition]:
    """The likeliest first. `uses` are the argument's values, each with the rows shown. `others` are any rows."""
    pairs = spread([(value, row) for value, rows in uses for row in spread(rows, _MOST_ROWS)], 80)
    if not pairs:
        return list(by_name(argument, columns))
    merits: list[tuple[float, Condition]] = []
    values = spread([value for value, _ in uses], 6)
    # Logs that only ever ask for one day, or for all time, do not show that a date is a bound.
    bound_by_name = _bound_named_by(argument) if _is_a_time(values[0]) else None
    for field in columns.values:
        likeness = (
            _likeness(argument, field) - (columns.implied.get(field) == argument and field not in columns.shown) * 1.5
        )
        for test, prior in _tests(values, field, columns):
            is_as_named = test == bound_by_name and any(map(_is_a_time, columns.values[field][:5]))
            is_as_named = is_as_named or (test == "contains" and _is_a_year(values[0]))
            if _is_sound(pairs, (field,), test):
                verdicts = [fits(Filter((field,), test, value), row) for value in values for row in others]
                narrowing = verdicts.count(False) / max(1, len(verdicts))
                if narrowing or likeness > 0 or test == "equals" or is_as_named:
                    condition = Condition(fields=(field,), test=test, argument=argument)
                    merits.append((prior + 2 * likeness + narrowing + 4 * is_as_named, condition))
    ranked = [condition for _, condition in sorted(merits, key=lambda entry: -entry[0])]
    is_settled = ranked and (
        _is_a_year(values[0]) or _likeness(argument, ranked[0].fields[0]) > 0 or not _is_by_text(ranked[0], columns)
    )
    is_hidden = bool(ranked) and ranked[0].fields[0] in columns.implied
    are_words = any(isinstance(value, str) for value in values) and all(map(is_scalar, values))
    searches = list(_searches(argument, pairs, columns)) if are_words else []
    return [*ranked, *searches] if is_settled and not (is_hidden and searches) else [*searches, *ranked]


def _is_by_text(condition: Condition, columns: Columns) -> bool:
    return condition.test in ("contains", "words") or (
        condition.test == "equals" and columns.is_text(condition.fields[0])
    )


def by_name(argument: str, columns: Columns) -> Iterator[Condition]:
    """For an argument whose effect no log shows."""
    if field := columns.named(argument):
        yield Condition(fields=(field,), test="contains" if columns.is_text(field) else "equals", argument=argument)
        return
    words = words_of(argument)
    if words <= _SEARCH_WORDS and (texts := tuple(filter(columns.is_text, columns.shown))):
        doubtful = tuple(field for field in columns.shown if columns.holds_words(field) and field not in texts)
        yield Condition(fields=texts, test="contains", argument=argument, doubtful=doubtful)
    rest = words - _LOWER_WORDS - _UPPER_WORDS
    fields = [field for field in columns.values if rest and rest != words and rest <= words_of(field)]
    if not fields and rest != words and rest <= words_of("date datum fecha time"):
        fields = [field for field in columns.shown if any(map(moment_in, columns.values.get(field, ())[:5]))]
    if len(fields) == 1:
        yield Condition(fields=(fields[0],), test=_bound_named_by(argument) or "up_to", argument=argument)


def _bound_named_by(argument: str) -> Test | None:
    words = words_of(argument)
    if words & _LOWER_WORDS:
        return "at_least"
    return "up_to" if words & _UPPER_WORDS else None


def _is_a_time(value: Json) -> bool:
    return bool(period_in(value))


def _is_a_year(value: Json) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", str(value)))


def _likeness(argument: str, field: str) -> float:
    mine, theirs = words_of(argument), words_of(field)
    return 0 if mine & theirs <= {"id"} and mine != theirs else len(mine & theirs) / len(mine | theirs)


def _tests(values: Sequence[Json], field: str, columns: Columns) -> Iterator[tuple[Test, float]]:
    is_ordered = is_scalar(values[0]) and (rank_of(values[0])[0] < 2 or _is_a_time(values[0]))
    yield "equals", 4
    if all(map(_is_a_year, values)) and any(map(moment_in, columns.values[field][:5])):
        yield "contains", 2
    elif isinstance(values[0], str):
        yield "contains", 4.5 if columns.is_text(field) else 2
        yield "starts", 3 if is_ordered else 1.5
    for n, test in enumerate(LOWER + UPPER if is_ordered else ()):
        yield test, 1.5 - 0.4 * (test in ("over", "under")) - 0.3 * (test == "at_most") - n / 100


def _is_sound(pairs: Sequence[tuple[Json, Row]], fields: tuple[str, ...], test: Test) -> bool:
    known, spare = 0, len(pairs) // 25
    for value, row in pairs:
        fit = fits(Filter(fields, test, value), row)
        known += fit is True
        if fit is False and (spare := spare - 1) < 0:
            return False
    return known * 2 >= len(pairs)


def _searches(argument: str, pairs: Sequence[tuple[Json, Row]], columns: Columns) -> Iterator[Condition]:
    """A search of several fields: those that the rows prove, and the other texts that the tool shows."""
    fields = [field for field in columns.values if columns.holds_words(field) or is_id_name(field)]
    fields = [field for field in fields if field not in columns.implied]
    proven: list[str] = []
    left = [(word, row) for value, row in pairs for word in str(value).split()]
    while left and fields:
        hits = {}
        for field in fields:
            hits[field] = sum(fits(Filter((field,), "contains", word), row) is True for word, row in left)
        best = max(fields, key=lambda field: (hits[field], field in columns.shown))
        if not hits[best]:
            break
        proven.append(best)
        left = [(word, row) for word, row in left if not fits(Filter((best,), "contains", word), row)]
    shown = [field for field in fields if field in columns.shown and field not in proven and columns.holds_words(field)]
    searched = (*proven, *filter(columns.is_text, shown))
    doubtful = tuple(field for field in shown if field not in searched)
    for test in ("contains", "words") if proven else ():
        if _is_sound(pairs, tuple(proven), test):
            yield Condition(fields=searched, test=test, argument=argument, doubtful=doubtful)
