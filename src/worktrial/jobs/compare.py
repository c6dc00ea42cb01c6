"""Compare a new run with a base, and write baselines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from unicodedata import normalize

from worktrial.analysis import comparison
from worktrial.analysis.comparison import WORST_FIRST, Comparison, Decision, Question
from worktrial.analysis.gates import Gates
from worktrial.analysis.pools import Pool
from worktrial.analysis.runs import Run, baseline_of, load_run
from worktrial.formats.baseline import write_baseline
from worktrial.formats.errors import InputError, unknown
from worktrial.formats.outputs import keep_if_unlike
from worktrial.formats.record import Json
from worktrial.formats.text_files import write_text
from worktrial.jobs.documents import DONE, INCOMPLETE, UNSOUND
from worktrial.jobs.report import form_of, make_way
from worktrial.report.blocks import Block, Heading, markdown
from worktrial.report.junit import comparisons_junit
from worktrial.report.summaries import comparison_summary
from worktrial.report.wording import older_grader, older_miner, some, stopped_early

_A_BASELINE = re.compile(rb'(?s)\s*\{(?=.*"format":)(?=.*"suite":)(?=.*"agents":)(?!.*"cells":)')


@dataclass(frozen=True)
class Compared:
    comparisons: Sequence[Comparison]
    sources: Sequence[Path]
    notes: Sequence[str]
    """What differs between the sides, other than the agents."""

    @property
    def worst(self) -> Comparison:
        """Of several that tie, the first, which is on all tasks. A tag that merely held does not hide a rise."""
        counted = [c for c in self.comparisons if c.tag is None or c.verdict in ("regressed", "inconclusive")]
        return min(counted, key=lambda each: WORST_FIRST.index(each.verdict))

    @property
    def verdict(self) -> Decision:
        return self.worst.verdict

    @property
    def passed(self) -> bool | None:
        """False for a regression or a broken floor, and None where a gate cannot decide."""
        states = {self.verdict, *(floor.state for each in self.comparisons for floor in each.floors)}
        if states & {"regressed", "failed"}:
            return False
        return None if states & {"inconclusive", "undecided"} else True

    @property
    def exit_code(self) -> int:
        return {True: DONE, False: UNSOUND, None: INCOMPLETE}[self.passed]

    @property
    def document(self) -> dict[str, Json]:
        every = [each.model_dump(mode="json") for each in self.comparisons]
        return self.worst.model_dump(mode="json") | {
            "passed": self.passed,
            "notes": [*self.notes],
            "comparisons": every,
        }

    @property
    def blocks(self) -> list[Block]:
        closing = {True: "The gate passed.", False: "The gate failed.", None: "The gate cannot decide."}[self.passed]
        return [*comparison_summary(self.comparisons, self.notes), Heading(closing)]

    def text(self, form: str) -> str:
        return comparisons_junit(self.comparisons) if form == "junit" else markdown(self.blocks)

    def write(self, file: Path, form: str | None) -> None:
        """By default, in the form that the file's name suggests."""
        make_way(self.sources, file)
        write_text(file, self.text(form or form_of(file, "md")))


@dataclass(frozen=True)
class Side:
    run: Run
    agents: list[str]


def compare(base: str | Path, new: str | Path, gates: Gates | None = None) -> Compared:
    """Each side is a run folder, a baseline or an outcomes CSV, and may end in `:AGENT`."""
    gates = gates or Gates()
    loaded: dict[Path, Run] = {}
    old, now = side_of(base, loaded), side_of(new, loaded)
    notes = list(_notes(old, now, _agent_pairs(old, now)))
    return Compared(comparison.compare(questions_for(old, now, gates), gates), list(loaded), notes)


def questions_for(base: Side, new: Side, gates: Gates) -> list[Question]:
    return [question for pair in _agent_pairs(base, new) for question in _questions(base.run, new.run, *pair, gates)]


def baseline(source: str | Path, file: Path) -> Run:
    """Write a run's counts, with no prompt or transcript."""
    if file.suffix.lower() != ".json":
        raise InputError("a baseline's name ends in .json. Rename it.", file)
    side = side_of(source, {})
    if side.run.folder and file.resolve() == (side.run.path / "run.json").resolve():
        raise InputError("is the run's own file. Choose another name.", file)
    if not any(side.run.pool_of(agent).graded for agent in side.agents):
        raise InputError("has no scored trial to keep. Finish the run first.", side.run.path)
    keep_if_unlike(file, _A_BASELINE)
    write_baseline(baseline_of(side.run, side.agents), file)
    return load_run(file)


def side_of(source: str | Path, loaded: dict[Path, Run]) -> Side:
    """Both a path and an agent's name may hold colons, so the longest path that exists is taken."""
    text = str(source)
    cuts = [len(text), *(index for index in range(len(text) - 1, 0, -1) if text[index] == ":")]
    cut = next((cut for cut in cuts if Path(text[:cut]).exists()), len(text))
    path, agent = Path(text[:cut]), text[cut + 1 :]
    run = loaded[path.resolve()] = loaded.get(path.resolve()) or load_run(path)
    if not run.agents:
        raise InputError("holds no trials. Run an agent first.", path)
    agent = next((name for name in run.agents if normalize("NFC", name) == normalize("NFC", agent)), agent)
    if agent and agent not in run.agents:
        raise InputError(unknown("agent", agent, run.agents), path)
    return Side(run, [agent] if agent else list(run.agents))


def _agent_pairs(base: Side, new: Side) -> list[tuple[str, str]]:
    if len(base.agents) == 1:
        others = [agent for agent in new.agents if base.run is not new.run or agent not in base.agents]
        return [(base.agents[0], agent) for agent in others or new.agents]
    known = {normalize("NFC", agent): agent for agent in base.agents}
    if shared := [(known[name], agent) for agent in new.agents if (name := normalize("NFC", agent)) in known]:
        return shared
    raise InputError(
        f"holds several agents ({', '.join(base.agents)}), and none is named like the new one. "
        f"Choose one, as in {base.run.path}:{base.agents[0]}.",
        base.run.path,
    )


def _questions(base: Run, new: Run, old_agent: str, new_agent: str, gates: Gates) -> Iterator[Question]:
    tags = {name: task.tags for run in (base, new) for name, task in run.info.items() if task.tags}

    def matching(patterns: Sequence[str]) -> list[str]:
        known = sorted({tag for own in tags.values() for tag in own})
        found = {}
        for glob in patterns:
            found[glob] = [tag for tag in known if fnmatchcase(tag, glob) or tag.startswith(f"{glob}:")]
        for pattern in (pattern for pattern in patterns if not found[pattern]):
            raise InputError(unknown("tag", pattern, known) + ("" if known else " No task has tags."), new.path)
        return list(dict.fromkeys(tag for each in found.values() for tag in each))

    def tagged(pool: Pool, wanted: Sequence[str]) -> Pool:
        return pool.where(lambda tally: any(tag in wanted for tag in tags.get(tally.task.id, ())))

    olds, news = base.pool_of(old_agent), new.pool_of(new_agent)
    if only := matching(gates.tags):
        olds, news = tagged(olds, only), tagged(news, only)
    names = (old_agent, new_agent)
    if old_agent == new_agent and base is not new:
        apart = (base.name, new.name) if base.name != new.name else (base.path, new.path)
        names = (f"{apart[0]}:{old_agent}", f"{apart[1]}:{new_agent}")
    same = base is new and old_agent == new_agent
    yield Question(*names, olds, news, same_trials=same, share=new.share_of_alarms)
    for tag in matching(gates.per_tag):
        if (own := tagged(news, [tag])).tallies:
            yield Question(*names, tagged(olds, [tag]), own, tag, same, new.share_of_alarms)


def _notes(base: Side, new: Side, pairs: Sequence[tuple[str, str]]) -> Iterator[str]:
    old, now = base.run.manifest, new.run.manifest
    sides = (base, [agent for agent, _ in pairs]), (new, [agent for _, agent in pairs])
    if scripted := {agent for side, agents in sides for agent in agents if side.run.agents[agent].scripted}:
        yield f"Scripted agents, not models: {', '.join(sorted(scripted))}."
    if alone := [a for side, agents in sides for a in side.agents if a not in agents and base.run is not new.run]:
        yield f"Not compared, as the other side has no agent of the name: {', '.join(alone)}."
    if not all(task.hash for side in (base, new) for task in side.run.info.values()):
        yield "A CSV holds no task hashes or judges, so tasks are paired by name alone."
    elif old.seed != now.seed:
        yield f"The seeds differ ({old.seed} and {now.seed}), so generated tasks and drawn faults do too."
    if old.user_model != now.user_model:
        yield f"The user models differ: {old.user_model or 'none'} and {now.user_model or 'none'}."
    outdated = list(dict.fromkeys(filter(None, (older_grader(base.run), older_grader(new.run)))))
    yield from outdated
    yield from dict.fromkeys(filter(None, (older_miner(base.run), older_miner(new.run))))
    if not outdated and len((base.run.graders | new.run.graders) - {""}) > 1:
        yield "The graders' versions differ. Run `worktrial grade` on both runs, and write any baseline again."
    yield from filter(None, [stopped_early(base.run), stopped_early(new.run)])
    if marked := [*dict.fromkeys([*base.run.marks, *new.run.marks])]:
        yield f"Marked as wrong by a person, and still counted: {some(marked)}."
    if unverified := sum(not task.verified for task in new.run.info.values()):
        yield f"On {unverified:,} of the tasks, a pass means only agreement with the logged agent."
