"""The keywords that each function takes: its command's flags, with underscores. None and False leave one out."""

import os
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Literal, TypeAlias, TypeVar, cast, get_type_hints

from annotated_types import Ge, Interval
from typing_extensions import TypedDict

from worktrial.formats.errors import InputError, unknown

Place: TypeAlias = str | os.PathLike[str]
Names: TypeAlias = str | Sequence[str]
Rate: TypeAlias = float | str
"""From 0 to 1, or as in "5%"."""
Dollars: TypeAlias = Annotated[float, Ge(0)]
F = TypeVar("F")


class ReadLogsFlags(TypedDict, total=False):
    config: Place | None


class MineFlags(ReadLogsFlags, total=False):
    model: str | None
    keep_identities: bool
    limit: Annotated[int, Ge(1)] | None
    since: datetime | date | str | None
    exclude: Place | Sequence[Place] | None
    held_out: Annotated[float, Interval(ge=0, le=1)] | None
    keep_duplicates: bool
    twins: bool
    no_judge: bool
    drafts: Annotated[int, Ge(0)] | None
    refresh: bool
    fetch_links: bool
    private_host: Names | None
    max_cost: Dollars | None
    dry_run: bool
    work: Place | None
    repo: Place | None


class SuiteFlags(ReadLogsFlags, total=False):
    task: Names | None
    each: Annotated[int, Interval(ge=1, le=1000)] | None
    seed: int | None


class DifficultyFlags(TypedDict, total=False):
    difficulty: int | str | Sequence[int | str] | None
    dial: Names | None


class ListFlags(SuiteFlags, DifficultyFlags, total=False):
    pass


class ExportFlags(SuiteFlags, total=False):
    scale: int | str | Sequence[int | str] | None
    tools: Names | None
    faults: Place | Sequence[Place] | None


class WorldFlags(ExportFlags, DifficultyFlags, total=False):
    fresh_days: bool
    world: str | None
    work: Place | None
    allow_checks: Names | None


class CheckFlags(WorldFlags, total=False):
    against: Place | Sequence[Place] | None


class TrialFlags(WorldFlags, total=False):
    k: Annotated[int, Interval(ge=1, le=100_000)] | None
    trials: Annotated[int, Interval(ge=1, le=100_000)] | None
    judge: str | None
    user_model: str | None
    operator: Literal["scripted", "terminal"] | None
    sandbox: Literal["bubblewrap", "docker", "podman", "opensandbox", "none"] | None
    skill: Place | Sequence[Place] | None
    prompt: Place | Sequence[Place] | None
    live_writes: bool
    stop_early: Place | None
    concurrency: Annotated[int, Interval(ge=1, le=10_000)] | None
    workers: Annotated[int, Interval(ge=1, le=256)] | None
    cluster: str | None
    max_cost: Dollars | None


class RunFlags(TrialFlags, total=False):
    dry_run: bool


class StartFlags(ReadLogsFlags, DifficultyFlags, total=False):
    fresh_days: bool
    seed: int | None
    scale: int | str | None
    tools: str | None
    faults: Place | None
    world: str | None
    work: Place | None
    allow_checks: Names | None
    user_model: str | None
    sandbox: Literal["bubblewrap", "docker", "podman", "opensandbox", "none"] | None
    number: Annotated[int, Ge(1)] | None
    """Which of the task's trials it is. Each meets other faults."""


class CaseFlags(WorldFlags, total=False):
    """The keywords of pytest's mark."""

    k: Annotated[int, Interval(ge=1, le=1000)] | None
    user_model: str | None
    sandbox: Literal["bubblewrap", "docker", "podman", "opensandbox", "none"] | None


class GradeFlags(ReadLogsFlags, total=False):
    output: Place | None
    agent: str | None
    allow_checks: Names | None
    task: Names | None
    seed: int | None
    judge: str | None
    max_cost: Dollars | None


class ReportFlags(TypedDict, total=False):
    format: Literal["html", "md", "csv", "junit"] | None
    output: Place | None


class CompareFlags(TypedDict, total=False):
    max_drop: Rate | None
    min_pass_rate: Rate | None
    min_pass_hat: Names | None
    max_cost_per_success: Dollars | None
    no_new_control_failures: bool
    tag: Names | None
    per_tag: Names | None
    format: Literal["md", "junit"] | None
    output: Place | None


def checked(kind: type[F], flags: Mapping[str, object]) -> F:
    """The flags that were given, each as its type. Raises InputError, in the command line's words."""
    from pydantic import TypeAdapter, ValidationError

    hints = get_type_hints(kind, include_extras=True)
    given = {}
    for key, value in flags.items():
        name = key.replace("-", "_")
        if value is None or value is False or value in ([], ()) or name == "json":
            continue
        if name not in hints:
            raise InputError(unknown("flag", _as_flag(name), map(_as_flag, hints)))
        if isinstance(value, list | tuple) and len(value) == 1:
            value = value[0]
        try:
            given[name] = TypeAdapter(hints[name], config={"coerce_numbers_to_str": True}).validate_python(value)
        except ValidationError as error:
            raise InputError(f"{_as_flag(name)} cannot be {value!r}. {error.errors()[0]['msg']}.") from None
    return cast(F, given)


def texts(value: object) -> list[str]:
    """One value or several, as text."""
    if value is None:
        return []
    if isinstance(value, os.PathLike):
        return [os.fsdecode(value)]
    if isinstance(value, list | tuple):
        return [text for item in value for text in texts(item)]
    return [str(value)]


def as_paths(value: object) -> list[Path]:
    return list(map(Path, texts(value)))


def as_path(value: Place | None) -> Path | None:
    return None if value is None else as_paths(value)[0]


def _as_flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
