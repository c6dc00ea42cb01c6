"""The messages of `projects` that give figures: each must give both answers, and be read back as itself alone."""

import random

import pytest

from worktrial.scenarios.projects.prose.formulas import SenselessError, formula
from worktrial.scenarios.projects.prose.reports import Report, reports_on
from worktrial.scenarios.projects.wordings.texts import text

CUSTOMERS = {"who": "the customer at alder.example", "other": "Bram Freight Ltd"}


def any_figures(report, draw):
    return {name: draw.choice(values) for name, values in report.ranges.items()}


@pytest.mark.parametrize("matter", text("facts"))
def test_every_report_gives_both_answers_and_reads_back(matter):
    draw = random.Random(0)
    for report in reports_on(matter):
        # `draw_figures` tries until it has the answer that is wanted, so both must be common.
        draws = [any_figures(report, draw) for _ in range(150)]
        assert {True, False} <= set(map(report.outcome, draws)), report.say
        figures = report.draw_figures(draw, is_so=True)
        written = report.written(CUSTOMERS, figures).lower()
        assert [each for each in reports_on(matter) if each.read(written)] == [report]
        customers, read = report.read(written)
        assert read == figures and all(CUSTOMERS[slot].lower() == name for slot, name in customers.items())


def test_a_report_is_written_as_a_person_would():
    report = Report("pilot", 25, "{who} has {a:2-9} teams, and owes ${b:2-9000}. {other} has {c:2-99}%.", "a", "b")
    assert report.written(CUSTOMERS, {"a": 3, "b": 1200, "c": 5}) == (
        "The customer at alder.example has three teams, and owes $1,200. Bram Freight Ltd has 5%."
    )


def test_a_formula_refuses_figures_that_make_no_sense():
    left = formula("(a - b) / 2 + (min(c, 5) if a > 8 else 0)")
    assert (left({"a": 10, "b": 4, "c": 9}), left({"a": 8, "b": 4, "c": 9})) == (8, 2)
    for figures in ({"a": 3, "b": 4, "c": 1}, {"a": 7, "b": 4, "c": 1}):
        with pytest.raises(SenselessError):
            left(figures)
