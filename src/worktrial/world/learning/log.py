"""The logged calls that a world is learnt from, and the folds by which its rules are tested."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from worktrial.formats.record import Json, dumps
from worktrial.formats.tools import Exchange, Tool, ToolKind
from worktrial.formats.world import Score
from worktrial.world.arguments import given
from worktrial.world.views import Sighting

T = TypeVar("T")
FOLDS = 4
_MOST_WRONG = 0.1
_LONGEST_REPLY = 500_000


class Logged(NamedTuple):
    """One session's calls, without those that met a passing fault."""

    id: str
    request: str
    """Equal for sessions that open with the same words."""
    calls: Sequence[Exchange]
    customer: str = ""
    said: str = ""
    """The request's words."""
    refusal: str = ""
    """The words with which its agent turned that down, if it changed nothing."""


@dataclass(eq=False, slots=True)
class Step:
    tool: str
    kind: ToolKind
    arguments: dict[str, Json]
    text: str
    error: bool
    clock: int
    """The number of its session."""
    time: int
    """Even, so that what a write leaves has a time of its own."""
    reply: Json = None
    fold: int = 0
    seen: list[Sighting] = field(default_factory=list)
    new: Json = None
    """The id that it minted."""

    @property
    def wrote(self) -> bool:
        return self.kind == "write" and not self.error


@dataclass(eq=False)
class Episode:
    id: str
    request: str
    customer: str
    clock: int
    time: int
    steps: list[Step]
    fold: int = 0


def episodes_of(sessions: Sequence[Logged], tools: Mapping[str, Tool]) -> list[Episode]:
    episodes, time = [], 2
    for clock, session in enumerate(sessions):
        episode = Episode(session.id, session.request, session.customer, clock, time, [])
        for call in session.calls:
            if (tool := tools.get(call.tool)) and isinstance(call.result, str) and len(call.result) < _LONGEST_REPLY:
                time += 2
                arguments = given(tool, call.arguments)
                episode.steps.append(Step(tool.name, tool.kind, arguments, call.result, call.error, clock, time))
        time += 2
        episodes.append(episode)
    return episodes


def deal_folds(episodes: Sequence[Episode], *, changing: bool) -> None:
    """Whole requests are held out. Those that hold a rare kind of call are spread first, so that each can be tested."""
    sizes = Counter(episode.customer for episode in episodes)
    kinds: defaultdict[str, set[tuple[str, bool]]] = defaultdict(set)
    for episode in episodes:
        # On fresh copies, one customer's sessions are repeats in other words, unless most sessions are that customer's.
        if episode.customer and not changing and sizes[episode.customer] * FOLDS <= len(episodes):
            episode.request = episode.customer
        kinds[episode.request].update((step.tool, step.error) for step in episode.steps)
    counts = Counter(kind for own in kinds.values() for kind in own)
    rarest = {}
    for request, own in kinds.items():
        rarest[request] = min(((counts[kind], kind) for kind in own), default=(0, ("", False)))
    placed: Counter[tuple[int, tuple[str, bool]]] = Counter()
    folds = {}
    for request in sorted(kinds, key=rarest.__getitem__):
        crowds = [placed[fold, rarest[request][1]] for fold in range(FOLDS)]
        folds[request] = fold = crowds.index(min(crowds))
        placed.update((fold, kind) for kind in kinds[request])
    for episode in episodes:
        episode.fold = folds[episode.request]
        for step in episode.steps:
            step.fold = episode.fold


def by_tool(episodes: Iterable[Episode]) -> dict[str, list[Step]]:
    steps = defaultdict(list)
    for episode in episodes:
        for step in episode.steps:
            steps[step.tool].append(step)
    return dict(sorted(steps.items()))


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly apart."""
    count = min(most, len(items))
    return [items[n * len(items) // count] for n in range(count)]


def varied(steps: Sequence[Step], most: int) -> list[Step]:
    """A sample without repeats, in which each set of argument names has its turn. A lone call may recur, to be tested."""
    distinct = {(dumps(step.arguments, sort=True), step.text): step for step in steps}
    kept: Iterable[Step] = distinct.values()
    if len(distinct) < FOLDS:
        kept = {(dumps(step.arguments, sort=True), step.text, step.fold): step for step in steps}.values()
    kinds = defaultdict(list)
    for step in kept:
        kinds[frozenset(step.arguments)].append(step)
    sample: list[Step] = []
    for n, alike in enumerate(sorted(kinds.values(), key=len)):
        sample += spread(alike, max(1, (most - len(sample)) // (len(kinds) - n)))
    return sorted(sample, key=lambda step: step.time)


def scored(verdicts: Iterable[bool | None]) -> Score:
    counts = Counter(verdicts)
    return Score(right=counts[True], wrong=counts[False])


def passes(score: Score) -> bool:
    """Whether a rule may serve."""
    return score.right > 0 and not is_refuted(score)


def is_refuted(score: Score) -> bool:
    return score.wrong > _MOST_WRONG * (score.right + score.wrong)


def cross_validate(
    examples: Sequence[T], fold_of: Callable[[T], int], learn: Callable[[list[T]], Callable[[T], bool | None]]
) -> Score:
    """`learn` gives a judge of unseen examples, which says None where the rule gives no answer."""
    verdicts: list[bool | None] = []
    for fold in range(FOLDS):
        held_out = [example for example in examples if fold_of(example) == fold]
        training = [example for example in examples if fold_of(example) != fold]
        if held_out and training:
            verdicts += map(learn(training), held_out)
    return scored(verdicts)
