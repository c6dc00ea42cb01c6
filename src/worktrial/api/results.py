"""What each function returns: its command's `--json` document, as a plain dict, with the exit code."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict


class Document(TypedDict):
    exit_code: int


class Skipped(TypedDict):
    file: str
    line: int | None
    reason: str


class LogCounts(TypedDict):
    sessions: int
    user_turns: int
    tool_calls: int
    tool_errors: int
    output_tokens: int | None
    succeeded: int
    failed: int
    branches: int
    rewound_turns: int
    rewound_calls: int
    held: int
    user_calls: int


class LogsResult(Document, LogCounts):
    formats: dict[str, LogCounts]
    unused_scores: list[str]
    skipped: list[Skipped]


class FunnelRow(TypedDict):
    stage: str
    kept: int
    rejected: dict[str, int]
    noted: dict[str, int]


class Difference(TypedDict):
    aspect: str
    value: str
    traffic: float
    kept: float


class ToolFidelity(TypedDict):
    tool: str
    calls: int
    answered: float
    exact: float
    replay_answered: float
    replay_exact: float


class Estimate(TypedDict):
    instances: int
    requests: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None


class Leftover(TypedDict):
    text: str
    kind: str
    count: int


class Anonymised(TypedDict):
    replaced: dict[str, int]
    leftovers: list[Leftover]
    poorly_covered: dict[str, int]
    used_model: bool


class MineResult(Document):
    tasks: int
    added: int
    weak: int
    unverified: int
    held_out: int
    need_judge: int
    unchecked: dict[str, int]
    held: list[str]
    drafts: list[str]
    edited: list[str]
    sessions: int
    funnel: list[FunnelRow]
    differences: list[Difference]
    tools: dict[str, str]
    guessed: list[str]
    world: list[ToolFidelity]
    twins: int | None
    skipped: list[Skipped]
    warnings: list[str]
    files: int
    files_read: int
    estimate: Estimate | None
    model_requests: int
    cached_replies: int
    cost_usd: float | None
    unjudged: int
    anonymised: Anonymised | None
    work: str | None
    page: str | None


class ListedTask(TypedDict):
    id: str
    scenario: str
    title: str
    prompt: str
    tags: list[str]
    weak: bool
    verified: bool


class ListResult(Document):
    tasks: list[ListedTask]


class TaskFault(TypedDict):
    task: str
    reason: str


class CheckResult(Document):
    tasks: int
    unsound: list[TaskFault]
    unproven: list[str]
    mutants: int
    mutants_caught: int
    stale: list[TaskFault]
    disagreements: list[TaskFault]


class Rates(TypedDict):
    tasks: int
    planned: int
    scored: int
    undecided: int
    errors: int
    pass_rate: float | None
    pass_rate_range: list[float] | None
    interval: list[float] | None
    pass_hat_k: dict[str, float | None]
    pass_at_k: dict[str, float | None]
    score: float | None


class RubricScore(TypedDict):
    judge: str
    judge_hash: str
    route: str
    score: float
    dimensions: dict[str, float]


class UndecidedCause(TypedDict):
    doubt: str
    check: str
    trials: int


class AgentResult(Rates):
    """One agent under one condition."""

    run: str
    agent: str
    scripted: bool
    stopped_early: bool
    trials_saved: int
    scale: int
    tools: str
    faults: str
    difficulty: int | None
    dial: str
    items_right: float | None
    traps: dict[str, int]
    basis: Literal["verified", "agreement"]
    unverified: Rates | None
    failures: dict[str, int]
    control_failures: int
    looked_first: float | None
    recovery: dict[str, dict[str, int]]
    interface_causes: dict[str, int]
    rubrics: list[RubricScore]
    replay_limited: int
    user_limited: int
    undecided_causes: list[UndecidedCause]
    decided_by: dict[str, int]
    cost_usd: float | None
    cost_per_success: float | None
    user_cost_usd: float | None
    judge_cost_usd: float
    reader_cost_usd: float
    judge_errors: int
    not_judged: int
    usage: dict[str, int]
    mean_seconds: float | None
    models: list[str]


class SkillEffect(TypedDict):
    agent: str
    skill: str
    tasks: int
    difference: float | None
    interval: list[float] | None


class Gap(TypedDict):
    agent: str
    difference: float | None
    interval: list[float] | None
    p_value: float
    real: bool


class Decision(TypedDict):
    headline: str
    leader: str | None
    p_value: float | None
    """Of the lead over the nearest rival."""
    real: bool | None
    gaps: list[Gap]
    lead: str
    gap: str
    cost: str
    unmeasured: list[str]
    caveats: list[str]


class Group(TypedDict):
    agent: str
    blames: Literal["agent", "task", "recording"]
    kind: str
    headline: str
    remedy: str
    trials: int
    parts: list[dict[str, str | int]]
    tasks: list[str]
    example: dict[str, object]
    command: str


class Findings(TypedDict):
    """Of the runs that share tasks."""

    suite: str
    decision: Decision
    groups: list[Group]
    changes: list[dict[str, object]]
    """Each as a comparison, with `base_run` and `new_run`."""


class RunResult(Document, Findings):
    """Its own findings are the first board's."""

    boards: list[Findings]
    results: list[AgentResult]
    report: str | None
    skills: NotRequired[list[SkillEffect]]


class AgentForecast(TypedDict):
    agent: str
    trials: int
    cost_usd: float | None
    cost_range: list[float] | None
    basis: str


class ForecastResult(Document):
    tasks: int
    conditions: int
    k: int
    planned: int
    trials: int
    cost_usd: float | None
    reader_cost_usd: float | None
    detectable_drop: float | None
    assumed_pass_rate: float
    detectable_drop_by_k: dict[str, float | None]
    agents: list[AgentForecast]


class Side(TypedDict):
    agent: str
    pass_rate: float | None
    pass_rate_range: list[float] | None
    reported_pass_rate: float | None
    scored: int
    undecided: int
    unscored: int
    cost_per_trial: float | None
    cost_per_success: float | None
    mean_seconds: float | None
    control_failures: int


class Moved(TypedDict):
    task: str
    title: str
    condition: dict[str, int | str]
    base: list[int]
    new: list[int]
    p_value: float


class Floor(TypedDict):
    gate: str
    state: Literal["held", "failed", "undecided"]
    value: float | None
    limit: float
    detail: str


class Comparison(TypedDict):
    verdict: Literal["regressed", "inconclusive", "no_regression", "improved"]
    reason: str
    tag: str | None
    base: Side
    new: Side
    tasks: int
    difference: float | None
    difference_range: list[float] | None
    p_value: float | None
    p_improved: float | None
    detectable_drop: float | None
    largest_drop: float | None
    interval: list[float] | None
    general_p_value: float | None
    in_general: Literal["better", "worse", "unclear"]
    broke: list[Moved]
    mended: list[Moved]
    wavered: list[str]
    left_out: dict[str, list[str]]
    floors: list[Floor]


class CompareResult(Document, Comparison):
    """Its own fields are those of the worst comparison."""

    passed: bool | None
    notes: list[str]
    comparisons: list[Comparison]


class ExportResult(Document):
    to: str
    output: str
    tasks: NotRequired[int]
    trials: NotRequired[int]
    skipped: dict[str, str]
