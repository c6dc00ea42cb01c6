"""Ask the gate after each round of a run, and cut the run short once its answer is known."""

from collections.abc import Iterator
from itertools import pairwise

from worktrial.analysis.comparison import Question, compare
from worktrial.analysis.gates import Gates
from worktrial.analysis.pairing import paired
from worktrial.analysis.runs import Run, run_in
from worktrial.analysis.sequential import is_settled, looks
from worktrial.formats.errors import InputError
from worktrial.formats.run_folder import Cell, RunFolder, RunManifest, Sequential
from worktrial.jobs.compare import Side, questions_for, side_of
from worktrial.runner.plan import Plan


class EarlyStop:
    def __init__(self, baseline: str, folder: RunFolder) -> None:
        self._name = baseline
        self._base = side_of(baseline, {})
        self._folder = folder
        if self._base.run.path.resolve() == folder.path.resolve():
            raise InputError("--stop-early needs another run, or a baseline, to hold this one against.", folder.path)

    def check(self, plan: Plan) -> None:
        """Refuse now, before anything is paid for, what the gate could never answer."""
        known = self._base.run.info
        if not any(task in known and known[task].hash in ("", own) for task, own in plan.hashes.items()):
            raise InputError("holds none of these tasks as they are now. Run the baseline again.", self._base.run.path)
        cells = tuple(Cell(agent=agent.name, trials={}) for agent in plan.agents)
        self._questions(Run(self._folder.path, RunManifest(suite="", cells=cells), {}))
        earlier = self._folder.manifest().agents if self._folder.exists() else ()
        if others := {agent.name for agent in earlier} - {agent.name for agent in plan.agents}:
            raise InputError(
                f"also holds {min(others)}, and --stop-early stops a whole run. Give a new folder.", self._folder.path
            )

    def plan_for(self, k: int) -> Sequential:
        return Sequential(baseline=self._name, k=k, rounds=k)

    def stages(self, k: int) -> Iterator[range]:
        """Rounds that an earlier command began are all in the first, since no trial that has run may be left out."""
        begun = max((verdict.number for _, verdict in self._folder.verdicts.read()), default=0)
        ends = [0, *(look for look in looks(k) if look >= begun), k]
        return (range(last + 1, end + 1) for last, end in pairwise(ends))

    def stops(self, rounds: int, k: int) -> bool:
        """If it does, the run's plan is cut down to the rounds that were run."""
        whole = self._folder.manifest()
        cells = tuple(cell.model_copy(update={"trials": dict.fromkeys(cell.trials, rounds)}) for cell in whole.cells)
        saved = sum(planned - rounds for cell in whole.cells for planned in cell.trials.values())
        sequential = Sequential(baseline=self._name, k=k, rounds=rounds, trials_saved=saved)
        cut = whole.model_copy(update={"cells": cells, "sequential": sequential})
        if rounds >= k or not (verdict := known_answer(self._questions(run_in(self._folder, cut)), k)):
            return False
        self._folder.write_manifest(
            cut.model_copy(update={"sequential": sequential.model_copy(update={"verdict": verdict})})
        )
        return True

    def _questions(self, run: Run) -> list[Question]:
        return questions_for(self._base, Side(run, list(run.agents)), Gates())


def known_answer(questions: list[Question], k: int) -> str | None:
    """Whatever it says is what `compare` will say of the stopped run."""
    verdicts = {comparison.verdict for comparison in compare(questions, Gates())}
    if "regressed" in verdicts:
        return "regressed"
    if "inconclusive" in verdicts:
        return None
    pairings = [paired(question.base, question.new) for question in questions]
    if not all(is_settled(pairing.counts(lenient=lenient), k) for pairing in pairings for lenient in (False, True)):
        return None
    return "no_regression" if "no_regression" in verdicts else "improved"
