"""What a run would take and could show, before any money is spent."""

from collections.abc import Container, Sequence
from itertools import product
from pathlib import Path
from typing import Literal

from worktrial.agents.variants import Variant
from worktrial.analysis.power import ASSUMED_RATE, planned_drop
from worktrial.analysis.runs import Run, load_run
from worktrial.formats.record import Record, dumps
from worktrial.formats.run_folder import RunFolder
from worktrial.formats.settings import ModelSettings, Settings
from worktrial.formats.suite import Suite
from worktrial.formats.task import Task
from worktrial.formats.trace import Usage, total_cost
from worktrial.gateway.faults.profiles import with_profiles
from worktrial.grading.judge.panel import seats_of
from worktrial.jobs.skills import held_out, read_skills
from worktrial.jobs.upgrades import check_names, read_prompts
from worktrial.language.model_reader import USUAL_REQUEST
from worktrial.llm.model import model_settings
from worktrial.llm.prices import cost
from worktrial.reference.scripted import SCRIPTS
from worktrial.runner.agent_factory import outside_settings, split_descriptions
from worktrial.runner.company_trials import name_tasks_without_pages
from worktrial.runner.options import RunOptions, open_to

_CHARACTERS_A_TOKEN = 3.5
_OUTPUT_A_REQUEST = 250
_COMPANY_TOOL_TOKENS, _COMPANY_REPLY_TOKENS, _OPEN_ENDED_REQUESTS = 6000, 1200, 10
_HARNESS_TOKENS = 12_000
_GUESS_WITHIN, _MEASURE_WITHIN = 3.0, 1.3

_ANY_LEVEL = {"difficulty": None, "dial": ""}
"""A task's id already says which it has."""


class AgentForecast(Record):
    agent: str
    trials: int
    """Those still to run."""
    cost_usd: float | None
    cost_range: tuple[float, float] | None
    basis: Literal["scripted", "earlier trials", "task sizes", "no price"]


class Forecast(Record):
    tasks: int
    conditions: int
    k: int
    planned: int
    trials: int
    """Those still to run."""
    cost_usd: float | None
    """For the agents alone, without a judge or a user model."""
    reader_cost_usd: float | None = None
    """If the judge and the user model each had to read something in every trial. None without them, or their prices."""
    detectable_drop: float | None
    """Between two runs of this size, for an agent that passes `assumed_pass_rate`."""
    assumed_pass_rate: float
    detectable_drop_by_k: dict[str, float | None]
    agents: tuple[AgentForecast, ...]


def dry_run(
    suite: Suite,
    agents: Sequence[str],
    output: Path | None,
    settings: Settings,
    options: RunOptions,
    functions: Container[str] = (),
) -> Forecast:
    """Calls no model, needs no key and writes nothing."""
    with_profiles(suite, options.faults)
    skills = read_skills(options.skills)
    suite = held_out(suite, skills)
    earlier = load_run(output) if output and RunFolder(output).exists() else None
    forecasts = []
    check_names(suite, settings, agents)
    for name, prompt in product(dict.fromkeys(agents), read_prompts(options.prompts)):
        agent, name = split_descriptions(name, settings)[0], name + Variant(prompt).suffix
        variants = [name, *(f"{name}+{skill.name}" for skill in skills if agent not in SCRIPTS)]
        agent = "python:your:function" if agent in functions else agent  # Its price is as unknown as that one's.
        forecasts += [_forecast(agent, variant, suite, earlier, settings, options) for variant in variants]
    name_tasks_without_pages(suite, options)
    costs = [forecast.cost_usd for forecast in forecasts]
    cells = sum(len(open_to(task, options.conditions)) for task in suite.tasks)
    return Forecast(
        tasks=len(suite.tasks),
        conditions=len(options.conditions),
        k=options.k,
        planned=cells * options.k * len(forecasts),
        trials=sum(forecast.trials for forecast in forecasts),
        cost_usd=total_cost(costs),
        reader_cost_usd=_reading_cost(options, settings, sum(forecast.trials for forecast in forecasts)),
        detectable_drop=planned_drop(cells, options.k),
        assumed_pass_rate=ASSUMED_RATE,
        detectable_drop_by_k={str(k): planned_drop(cells, k) for k in sorted({1, 3, 10, 30, options.k})},
        agents=tuple(forecasts),
    )


def _reading_cost(options: RunOptions, settings: Settings, trials: int) -> float | None:
    names = [min(seats_of(options.judge))] if options.judge else []
    models = [model_settings(name, settings) for name in filter(None, [*names, options.user_model])]
    each = total_cost([cost(model, model.model, USUAL_REQUEST) for model in models])
    return each * trials if models and each is not None else None


def _forecast(
    plain: str, agent: str, suite: Suite, earlier: Run | None, settings: Settings, options: RunOptions
) -> AgentForecast:
    waiting = {task.id: options.k * len(open_to(task, options.conditions)) for task in suite.tasks}
    before = earlier.pool_of(agent) if earlier else None
    for tally in before.tallies if before else ():
        if tally.task.id in waiting and tally.condition.model_copy(update=_ANY_LEVEL) in options.conditions:
            waiting[tally.task.id] -= sum(o is not None and o.state != "error" for o in tally.outcomes[: options.k])
    trials = sum(waiting.values())
    if plain in SCRIPTS:
        return AgentForecast(agent=agent, trials=trials, cost_usd=0, cost_range=(0, 0), basis="scripted")
    if before and before.cost_per_trial is not None:
        likely = before.cost_per_trial * trials
        span = likely / _MEASURE_WITHIN, likely * _MEASURE_WITHIN
        return AgentForecast(agent=agent, trials=trials, cost_usd=likely, cost_range=span, basis="earlier trials")
    model, harnessed = _model_of(plain, settings)
    if not model or cost(model, model.model, Usage()) is None:
        return AgentForecast(agent=agent, trials=trials, cost_usd=None, cost_range=None, basis="no price")
    likely = 0.0
    for task in suite.tasks:
        requests, usage = _typical_request(task, suite, harnessed=harnessed)
        likely += waiting[task.id] * requests * (cost(model, model.model, usage) or 0.0)
    span = likely / _GUESS_WITHIN, likely * _GUESS_WITHIN
    return AgentForecast(agent=agent, trials=trials, cost_usd=likely, cost_range=span, basis="task sizes")


def _model_of(agent: str, settings: Settings) -> tuple[ModelSettings | None, bool]:
    """The agent's model, and whether a harness stands around it."""
    outside = outside_settings(agent, settings)
    model = outside.model if outside else agent
    return model_settings(model, settings) if model else None, outside is not None


def _typical_request(task: Task, suite: Suite, *, harnessed: bool) -> tuple[int, Usage]:
    """How many requests a trial takes, and the middle one, which sends half of the conversation again."""
    tools = dumps([tool.data() for tool in suite.tools_of(task).values()])
    start = len(task.setting.system_prompt + task.prompt + tools) / _CHARACTERS_A_TOKEN + _HARNESS_TOKENS * harnessed
    replies = sum(len(dumps(exchange.result)) for exchange in task.setting.recording) / _CHARACTERS_A_TOKEN
    lines = len(task.people.requester.lines) if task.people.requester else 0
    requests = max(len(task.setting.recording), len(task.reference or ())) + lines + 2
    if task.setting.company or task.uses_files:
        requests = max(requests, _OPEN_ENDED_REQUESTS)
        start += _COMPANY_TOOL_TOKENS * bool(task.setting.company)
        replies += _COMPANY_REPLY_TOKENS * requests
    middle = start + (replies + _OUTPUT_A_REQUEST * requests) / 2
    return requests, Usage(input_tokens=round(middle), output_tokens=_OUTPUT_A_REQUEST)
