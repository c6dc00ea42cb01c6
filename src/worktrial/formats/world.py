"""A working copy of a team's systems, as `mine` infers it: rows, and the rules by which tools read and change them.

docs/world.md explains the file, and lists what a template may hold.
"""

from typing import Literal, TypeAlias

from worktrial.formats.record import FORMAT, Json, Record, dumps

Template: TypeAlias = Json
"""Plain JSON with holes, such as `{"$": ["args", "order_id"]}`."""
Test: TypeAlias = Literal[
    "equals", "contains", "words", "starts", "at_least", "over", "up_to", "at_most", "under", "not"
]
Basis: TypeAlias = Literal["own", "listed", "unique", "numbered", "usual"]
"""Why a list is held to be complete."""
_LINE = 120


class Score(Record):
    """On calls of tasks that the rule never saw."""

    right: int = 0
    wrong: int = 0


class Condition(Record):
    """A row fits if any of these fields passes the test against the argument, or against the constant `value`."""

    fields: tuple[str, ...]
    test: Test = "equals"
    argument: str | None = None
    value: Json = None
    doubtful: tuple[str, ...] = ()
    """Fields that the tool may search too. A row that fits only there leaves the answer unsure."""


class Version(Record):
    """What is known of a row from the start of session number `at`. A later version holds only what changed."""

    key: str
    at: int = 0
    values: dict[str, Json] = {}
    lacks: tuple[str, ...] = ()
    """Fields that the row is known not to have. A field that is named nowhere is unknown."""
    unknown: tuple[str, ...] = ()
    """Fields that were changed to something that no session saw."""
    gone: bool = False
    """There is no such row."""


class Table(Record):
    rows: tuple[Version, ...] = ()
    """In the order in which the system keeps them."""
    listed: tuple[tuple[Condition, ...], ...] = ()
    """Each is the conditions of a logged list: every row that fits them is known."""


class Entity(Table):
    key: tuple[str, ...]
    numbered: bool = False
    """The known keys are numbered without a gap, so there are no other rows."""


class View(Record):
    """Where a tool's reply shows rows, and how."""

    entity: str
    at: tuple[str, ...] = ()
    form: Literal["one", "list", "map"] = "one"
    shape: Json
    """A row as it is shown, with the name of a field in place of each value."""
    keyed_by: str | None = None
    """In a map, the field that its keys show."""
    optional: tuple[str, ...] = ()
    """Fields that only some rows have."""
    implied: dict[str, str] = {}
    """Fields that the reply leaves out, each with the argument that gives it."""
    joins: dict[str, "View"] = {}
    """Fields that hold keys, and are shown as the rows that those name."""
    partial: bool = False
    """The object holds other things beside these fields."""


class Layout(Record):
    """Plain text as data. Each pattern alternates between fixed words and the names of values."""

    head: tuple[str, ...] = ()
    row: tuple[str, ...] = ()
    between: str = "\n"
    foot: tuple[str, ...] = ()


class Mixed(Record):
    """A list that holds several kinds of row, as JSON:API's `included` does. Rules see one list for each kind."""

    at: tuple[str, ...]
    by: str
    """The field that gives a row's kind."""
    kinds: tuple[str, ...]


class Style(Record):
    """How a tool writes its replies."""

    notation: Literal["json", "python"] = "json"
    spaced: bool = True
    indent: int | None = None
    ascii: bool = False
    layout: Layout | None = None
    mixed: tuple[Mixed, ...] = ()


class Mint(Record):
    """The ids that a tool gives to new rows."""

    entity: str
    at: tuple[str, ...] = ()
    """Where the reply holds the id, or the text that mentions it."""
    word: int | None = None
    """In a text, its place among the words that have a digit and are no argument."""
    like: Json
    """The first that was logged."""
    counts: bool = False
    """Each is one more than the last."""


class Cursor(Record):
    """A token that a reply gives for its next page. Rules see the number of rows that it skips."""

    argument: str
    at: tuple[str, ...]
    skips: dict[str, int] = {}
    """For each token that the logs always show at the same place in a list."""


class Replies(Record):
    """How to read and write one tool's replies."""

    style: Style = Style()
    views: tuple[View, ...] = ()
    mint: Mint | None = None
    cursor: Cursor | None = None


class Role(Record):
    """A row that a call is about. Templates find it under `before` and `after`, by this name."""

    name: str
    entity: str
    key: tuple[Template, ...]


class Guard(Record):
    """The call is refused if `test` gives one of `refused`. What is in neither list leaves its fate in doubt."""

    test: Template
    refused: tuple[Json, ...] = (True,)
    allowed: tuple[Json, ...] = (False,)
    reply: Template
    score: Score = Score()
    """A guard that was never right on an unseen call refuses nothing, and only raises a doubt."""


class Query(Record):
    entity: str
    conditions: tuple[Condition, ...] = ()
    order: tuple[str, ...] = ()
    """Fields, with `-` before one that descends. Ties keep the stored order."""
    limit: int | None = None
    limit_argument: str | None = None
    offset_argument: str | None = None
    page_argument: str | None = None
    first_page: int = 1
    trusted: tuple[Basis, ...] = ()
    untried: dict[str, tuple[Json, ...]] = {}
    """States that a write can give a row, and that no row had when this tool was called. It may leave such rows out."""
    always_given: tuple[str, ...] = ()
    """Arguments of every logged call. Without one, a call reaches rows that no log can vouch for."""
    narrows: bool = False
    """No field explains which rows the tool lists, so the query runs only over a list that the task's own session got."""
    opaque: tuple[str, ...] = ()
    """The arguments that must then be as they were for that list, such as the days on which a room is to be free."""


class Side(Record):
    """A further list in a reply. For each row of the view `of`, it holds what the query finds for that row's `field`."""

    view: int
    of: int
    field: str
    query: Query


class Rule(Record):
    tool: str
    when: dict[str, Json] = {}
    """It holds for calls with these arguments. `null` stands for one that is left out."""
    takes: tuple[str, ...] = ()
    """The other arguments that it understands."""
    needs: tuple[str, ...] = ()
    """Those of them without which it does not hold."""
    roles: tuple[Role, ...] = ()
    guards: tuple[Guard, ...] = ()
    shows: tuple[str, ...] = ()
    """For each of the tool's views, the role that it shows, `list` for what the query finds, or else nothing."""
    reply: Template = None
    score: Score = Score()
    proposed_by: str | None = None
    """The model that wrote it."""


class ReadRule(Rule):
    query: Query | None = None
    sides: tuple[Side, ...] = ()
    empty: Template = None
    """The reply where the query finds nothing, if that has a form of its own."""
    empty_is_error: bool = False


class WriteRule(Rule):
    effects: dict[str, dict[str, Template]] = {}
    """For each role, the new value of each field that changes. The role `new` is a row that the call creates."""
    deletes: tuple[str, ...] = ()
    may_refuse: bool = False
    """The logs hold refusals that no guard explains."""


class Fidelity(Record):
    """One tool's calls in held-out tasks: how many were answered, and how many exactly, by the world and by replay."""

    tool: str
    calls: int = 0
    answered: int = 0
    exact: int = 0
    replay_answered: int = 0
    replay_exact: int = 0


class Precedent(Record):
    """A logged write, and its answer from a system that its session had not yet changed there."""

    tool: str
    arguments: dict[str, Json] = {}
    after: tuple[str, ...] = ()
    """Digests of the session's earlier writes to the same rows."""
    result: str = ""
    error: bool = False


class World(Record):
    format: int = FORMAT
    changing: bool = False
    """The sessions followed each other on one system. Otherwise each began on a fresh copy."""
    stamps: tuple[tuple[str, ...], ...] = ()
    """Where replies tell only of the call, such as a request's id. An inferred one repeats what its session saw."""
    fidelity: tuple[Fidelity, ...] = ()
    reads: tuple[ReadRule, ...] = ()
    writes: tuple[WriteRule, ...] = ()
    replies: dict[str, Replies] = {}
    entities: dict[str, Entity] = {}
    precedents: tuple[Precedent, ...] = ()


class Obstacle(Record):
    """The fact on which a refusal turned. Where the field was `otherwise`, like requests led to a call of `tool`."""

    entity: str
    key: str
    field: str
    otherwise: Json
    tool: str


class RowChange(Record):
    entity: str
    key: str
    values: dict[str, Json] = {}
    """The fields that differ at the end, but for free text."""
    new: bool = False
    """Its key may be any."""
    gone: bool = False


class Modelled(Record):
    """A tool whose effects are known."""

    arguments: tuple[str, ...] = ()
    """Those that show in the state."""
    texts: tuple[str, ...] = ()


class Ending(Record):
    """What the task's writes change. Other calls of these tools that change the same are as good."""

    rows: tuple[RowChange, ...]
    tools: dict[str, Modelled]
    of: str = ""
    """A digest of the write checks that it was worked out from. Once they are edited, it no longer holds."""


class OwnList(Record):
    """All the rows that a call found, over all of its pages, before its session changed anything."""

    tool: str
    arguments: dict[str, Json] = {}
    keys: tuple[str, ...] = ()


class Start(Record):
    """Where one task begins in its world."""

    clock: int = 0
    """The number of its session."""
    now: str | None = None
    tables: dict[str, Table] = {}
    """What its own session saw, where the world holds something else or nothing."""
    outcomes: dict[str, dict[str, dict[str, Json]]] = {}
    """By a write's place among the session's writes, then by role: values that it left, which no rule explains."""
    lists: tuple[OwnList, ...] = ()
    """For the queries that narrow."""
    obstacle: Obstacle | None = None
    ending: Ending | None = None


def world_text(world: World) -> str:
    """A world as its file holds it: what fits a line has one to itself, so that a person can read and diff it."""
    return _laid_out({"format": FORMAT, **world.data()}, "") + "\n"


def _laid_out(value: Json, margin: str) -> str:
    line = dumps(value)
    is_row = isinstance(value, dict) and "values" in value and len(margin) == 8
    if len(margin) + len(line) <= _LINE or not isinstance(value, dict | list) or is_row:
        return line
    inner = f"{margin}  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{margin}]"
    entries = (f"{inner}{dumps(name)}: {_laid_out(item, inner)}" for name, item in value.items())
    return "{\n" + ",\n".join(entries) + f"\n{margin}}}"
