"""Turn logs into a suite."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from worktrial.anonymise.anonymiser import Anonymiser
from worktrial.anonymise.coverage import Anonymised
from worktrial.formats.errors import InputError
from worktrial.formats.record import digest
from worktrial.formats.session import Skipped
from worktrial.formats.settings import Settings
from worktrial.formats.text_files import write_text
from worktrial.formats.tools import ToolKind
from worktrial.jobs.collecting import collecting_rarely
from worktrial.jobs.documents import DONE, INCOMPLETE
from worktrial.jobs.logs import no_sessions
from worktrial.llm import prices
from worktrial.llm.cache import ReplyCache
from worktrial.llm.model import Model, model_settings
from worktrial.llm.pacing import Budget
from worktrial.mining.funnel import FunnelRow, open_funnel
from worktrial.mining.intake.admission import Intake
from worktrial.mining.intake.exclusions import read_exclusions
from worktrial.mining.intake.links import Fetcher
from worktrial.mining.intake.session_cache import open_cache
from worktrial.mining.model import Estimate, MiningModel
from worktrial.mining.options import MineOptions
from worktrial.mining.pipeline import funnel_rows
from worktrial.mining.profile import Difference, differences
from worktrial.mining.publish.publisher import MiningSummary, Publisher
from worktrial.mining.publish.suite_writer import SuiteWriter
from worktrial.mining.publish.twinning import add_twins, withdraw_stale_twins
from worktrial.mining.publish.work_folder import WorkFolder
from worktrial.mining.repository.source import Source
from worktrial.mining.repository.workshop import Workshop
from worktrial.mining.scheduler import Scheduler
from worktrial.mining.world.fidelity import ToolFidelity, shares
from worktrial.report.funnel import funnel_page, write_examples
from worktrial.report.terminal import say, warn, warn_of_skipped
from worktrial.report.wording import count, dollars
from worktrial.repository.bench import Bench


@dataclass
class Mined(MiningSummary):
    sessions: int = 0
    funnel: list[FunnelRow] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    """Each share in the traffic, and among the kept tasks."""
    tools: dict[str, ToolKind] = field(default_factory=dict)
    guessed: list[str] = field(default_factory=list)
    """Tools whose class is a guess."""
    world: list[ToolFidelity] = field(default_factory=list)
    """How the inferred world and plain replay did on each tool's held-out calls."""
    twins: int | None = None
    """In the suite, beside `tasks`. None without --twins."""
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    files: int = 0
    files_read: int = 0
    """The others came from the cache."""
    estimate: Estimate | None = None
    model_requests: int = 0
    cached_replies: int = 0
    cost_usd: float | None = None
    unjudged: int = 0
    """Instances that the model or the budget failed. The same command takes them up again."""
    anonymised: Anonymised | None = None
    """Of the tasks that this run wrote. None where identities are kept."""
    work: Path | None = None
    page: Path | None = None

    @property
    def exit_code(self) -> int:
        return INCOMPLETE if self.unjudged else DONE


def mine_with_warnings(paths: Sequence[Path], output: Path, settings: Settings, options: MineOptions) -> Mined:
    """Says on standard error what a person must not miss."""
    mined = mine(paths, output, settings, options, on_estimate=_show_estimate)
    warn_of_skipped(mined.skipped)
    if options.keep_identities:
        warn("The suite is not anonymised: guard it as you guard the logs.")
    if options.repo and mined.tasks:
        warn("Code is not anonymised. Secrets were removed by rule: guard the suite as you guard the repository.")
    warn(*mined.warnings)
    if mined.unjudged:
        warn(f"{mined.unjudged:,} instances were not judged. Repeat the command to take them up.")
    return mined


def mine(
    paths: Sequence[Path],
    output: Path,
    settings: Settings,
    options: MineOptions | None = None,
    *,
    since: datetime | None = None,
    limit: int | None = None,
    on_estimate: Callable[[Estimate], None] = lambda _: None,
) -> Mined:
    options = options or MineOptions()
    options = replace(options, since=since or options.since, limit=limit or options.limit)
    if missing := next((path for path in paths if not path.exists()), None):
        raise InputError("no such file or folder. Check the path.", missing)
    writer, work = SuiteWriter(output), WorkFolder(output, options.work)
    model = _model(options, settings)
    excluded = read_exclusions(options.exclude, settings.logs)
    workshop = _workshop(options.repo, settings, work, output) if options.repo else None
    mined = Mined(work=work.path, page=work.page)
    with (
        collecting_rarely(),
        work.opened(),
        open_cache(work.cache, settings.logs) as cache,
        open_funnel(work.stages, funnel_rows([type(workshop)])) as funnel,
    ):
        fetcher = Fetcher(work.links, options.fetch_links, options.private_hosts)
        intake = Intake(funnel, fetcher, options.since, *excluded, has_repo=workshop is not None)
        for row, found in cache.screened(paths, mined.skipped, ignore=[output, work.path]):
            intake.take(row, found)
            mined.sessions += 1
        if not mined.sessions:
            raise no_sessions(paths, mined.skipped)
        anonymiser = None if options.keep_identities else Anonymiser(work.path, settings.anonymise)
        if workshop and anonymiser:
            workshop.as_published = anonymiser.text
        mining_model = MiningModel(model, ReplyCache(work.replies), anonymiser) if model else None
        recipe = digest([settings.tools, settings.anonymise.data(), options.keep_identities, options.held_out])
        refresh = options.refresh or recipe != writer.manifest.mined_with
        publisher = Publisher(options, work, writer, funnel, anonymiser, mined)
        scheduler = Scheduler(settings, cache, intake, publisher, mining_model, refresh, workshop)
        if estimate := scheduler.estimate():
            mined.estimate = estimate
            on_estimate(estimate)
        if options.dry_run:
            mined.funnel, mined.page = [row for row in funnel.rows.values() if row.kept or row.rejected], None
            return mined
        mined.warnings = _withdraw_excluded(intake, writer)
        asyncio.run(_fill(scheduler))
        if writer.digests or writer.manifest.mined:
            profile = scheduler.faults.profile()
            writer.set_faults(anonymiser.record(profile) if anonymiser else profile, again=refresh)
            withdraw_stale_twins(writer)
            if options.twins and writer.ids():
                mined.twins = asyncio.run(add_twins(writer, work.packs, settings))
            writer.drop_unused_recordings()
            mined.warnings += _left_as_they_were(scheduler) if recipe != writer.manifest.mined_with else []
            writer.close(recipe)
        _sum_up(mined, scheduler)
        examples = write_examples(funnel.examples, cache.kept, work.examples)
        write_text(work.page, funnel_page(output.name, mined.funnel, examples, mined.differences, mined.world))
    return mined


def _model(options: MineOptions, settings: Settings) -> Model | None:
    if options.model is None:
        return None
    chosen = model_settings(options.model, settings)
    if options.max_cost is not None and not prices.is_priced(chosen):
        raise InputError(f"--max-cost needs the price of {options.model}. Give it one in worktrial.toml.")
    return Model(options.model, chosen, Budget(options.max_cost))


def _workshop(repo: Path, settings: Settings, work: WorkFolder, output: Path) -> Workshop:
    source = Source(repo)
    bench = Bench(settings.sandbox, settings.repo.sandbox, [source.path, work.path, output])
    return Workshop(source, settings.repo, bench, work.repositories)


async def _fill(scheduler: Scheduler) -> None:
    try:
        await scheduler.run()
    finally:
        if scheduler.publisher.writer.digests:
            scheduler.publisher.writer.close()
        if scheduler.publisher.anonymiser:
            scheduler.publisher.anonymiser.save()
        if scheduler.model:
            await scheduler.model.model.close()


def _withdraw_excluded(intake: Intake, writer: SuiteWriter) -> list[str]:
    warnings = []
    for name in intake.kept_out.intersection(writer.ids()):
        if writer.is_edited(name):
            warnings.append(f"{name} is excluded, but you have edited it, so it stays. Reject it in `review`.")
        else:
            writer.withdraw(name)
    if unmatched := sorted(set(intake.excluded_ids) - intake.matched):
        warnings.append(f"--exclude: no session has the id {unmatched[0]!r} ({len(unmatched):,} such ids in all).")
    return warnings


def _left_as_they_were(scheduler: Scheduler) -> list[str]:
    if not scheduler.settled:
        return []
    return [
        f"The settings have changed, and {len(scheduler.settled):,} edited, reviewed or older tasks stay as they were, "
        "with any identities that they hold."
    ]


def _sum_up(mined: Mined, scheduler: Scheduler) -> None:
    mined.funnel = list(scheduler.intake.funnel.rows.values())
    mined.differences = differences(scheduler.intake.traffic, scheduler.publisher.kept)
    mined.tools = {name: tool.kind for name, tool in scheduler.publisher.tools.items()}
    mined.world = shares(scheduler.publisher.fidelity.values())
    mined.guessed = sorted(scheduler.guessed & set(mined.tools))
    mined.files, mined.files_read = scheduler.cache.files, scheduler.cache.files_read
    mined.unjudged = sum(n for row in mined.funnel for why, n in row.rejected.items() if why.startswith("not judged"))
    if anonymiser := scheduler.publisher.anonymiser:
        mined.anonymised = anonymiser.summary()
        mined.warnings += mined.anonymised.warnings()
    if asked := scheduler.model:
        mined.model_requests, mined.cached_replies = asked.requests, asked.cached
        mined.cost_usd = asked.model.budget.spent if prices.is_priced(asked.model.settings) else None


def _show_estimate(estimate: Estimate) -> None:

    cost = "price unknown" if estimate.cost_usd is None else f"about {dollars(estimate.cost_usd)}"
    size = f"about {estimate.requests:,} requests and {estimate.input_tokens + estimate.output_tokens:,} tokens"
    say(f"Estimate for {count(estimate.instances, 'instance')}: {size}; {cost}.", stderr=True)
