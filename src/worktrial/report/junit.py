"""JUnit XML, as CI systems read it."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from worktrial.analysis.comparison import Comparison
from worktrial.analysis.runs import Column, Run
from worktrial.analysis.tallies import TaskTally
from worktrial.report import wording
from worktrial.report.summaries import floor_cells

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MOST_TRIALS_TOLD = 5


def runs_junit(runs: Sequence[Run]) -> str:
    """A suite for each agent and condition, and a case for each task, which passes only if all of its trials do."""
    root = Element("testsuites", name="worktrial")
    for run in runs:
        for column, result in zip(run.columns, run.results, strict=True):
            suite = SubElement(root, "testsuite", name=f"{run.name}: {wording.name_of(result)}")
            for tally in column.tallies.values():
                case = SubElement(suite, "testcase", classname=wording.name_of(result), name=tally.task.id)
                case.set("time", f"{tally.seconds or 0:.3f}")
                _explain(case, run, column, tally)
    return _text(root)


def comparisons_junit(comparisons: Sequence[Comparison]) -> str:
    """A case for each gate."""
    root = Element("testsuites", name="worktrial compare")
    for c in comparisons:
        name = f"{c.new.agent} against {c.base.agent}" + (f", {c.tag}" if c.tag else "")
        suite = SubElement(root, "testsuite", name=name)
        case = SubElement(suite, "testcase", classname=name, name="no regression")
        if kind := {"regressed": "failure", "inconclusive": "error"}.get(c.verdict):
            lines = [
                f"{m.task}: from {m.base.passes} of {m.base.trials} to {m.new.passes} of {m.new.trials}"
                for m in c.broke
            ]
            lines += [f"{task}: moved, by no more than chance might" for task in c.wavered]
            SubElement(case, kind, message=c.reason, type=c.verdict).text = "\n".join(lines)
        for floor in c.floors:
            case = SubElement(suite, "testcase", classname=name, name=floor.gate)
            if kind := {"failed": "failure", "undecided": "error"}.get(floor.state):
                SubElement(case, kind, message="{} is {}, with a limit of {}: {}".format(*floor_cells(floor)))
    return _text(root)


def _explain(case: Element, run: Run, column: Column, tally: TaskTally) -> None:
    """A task with undecided trials and nothing worse is skipped: JUnit has no nearer word."""
    if failed := tally.scored - tally.passes:
        wanted, outcome = "failed", SubElement(case, "failure", message=f"{failed} of {tally.scored} trials failed")
    elif tally.errors:
        wanted, outcome = "error", SubElement(case, "error", message=wording.count(tally.errors, "error"))
    elif tally.undecided:
        message = f"{tally.undecided} of {tally.graded} trials are undecided"
        wanted, outcome = "undecided", SubElement(case, "skipped", message=message)
    else:
        if waiting := tally.planned - tally.scored:
            SubElement(case, "skipped", message=f"{waiting} of {tally.planned} trials have not run")
        return
    numbers = [n for n, each in enumerate(tally.outcomes, 1) if each and each.state == wanted]
    lines = []
    for verdict in (run.verdict(column, tally, number) for number in numbers[:_MOST_TRIALS_TOLD]):
        lines += [f"trial {verdict.number}: {reason}" for reason in verdict.reasons or ["did not pass"]]
    outcome.text = "\n".join(lines)


def _text(root: Element) -> str:
    for element in (root, *root):
        for name, tag in {"tests": "testcase", "failures": "failure", "errors": "error"}.items():
            element.set(name, str(sum(1 for _ in element.iter(tag))))
    for suite in root:
        suite.set("skipped", str(sum(1 for _ in suite.iter("skipped"))))
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("\ufffd", tostring(root, "unicode")) + "\n"
