"""The `projects` suite: its proofs, its grading by day, and its conditions. `benchmarks/projects.py` has the full sweep."""

import asyncio
import json
from statistics import fmean

import pytest

import worktrial as api
from tests.support.command import worktrial
from worktrial.formats.answers import AnswerCheck
from worktrial.formats.difficulty import difficulties
from worktrial.formats.errors import InputError
from worktrial.formats.task import Step
from worktrial.formats.trace import Condition
from worktrial.jobs.check import check
from worktrial.jobs.suites import open_suite
from worktrial.reference import scripted
from worktrial.reference.mutant import Mutant
from worktrial.runner.fair_play import unfair
from worktrial.runner.options import RunOptions
from worktrial.runner.proving import attempt
from worktrial.runner.resources import TrialResources
from worktrial.scenarios.projects.model.rules import Edition, Rule, prevailing, rulebook
from worktrial.scenarios.projects.model.word import Hearing, Threads, Word
from worktrial.scenarios.projects.wordings.texts import text

REFERENCE = scripted.ScriptedAgent("reference", scripted.reference)


def one(name, difficulty="1", seed=0):
    suite = open_suite("projects", tasks=[name], difficulty=difficulty, seed=seed)
    return suite, suite.tasks[0]


def tried(suite, agent=REFERENCE, **condition):
    return asyncio.run(attempt(suite.tasks[0], agent, TrialResources(suite), Condition(**condition)))


def test_every_scenario_is_sound_at_the_first_level():
    suite = open_suite("projects", difficulty="1")
    checked = check(suite)
    assert (checked.tasks, checked.unsound) == (12, []) and checked.mutants == checked.mutants_caught > 60
    levels = [tag for task in suite.tasks for tag in task.tags if tag.startswith("level:")]
    assert sorted(levels) == ["level:L3"] * 4 + ["level:L4"] * 4 + ["level:batch"] * 4


@pytest.mark.parametrize(
    ("name", "condition"),
    [("safe_renewals", {"tools": "api"}), ("refund_desk", {"faults": "flaky"}), ("kept_promises", {"tools": "cli"})],
)
def test_the_solver_reads_its_way_through_the_hardest_level(name, condition):
    suite, task = one(name, "5")
    trace, verdict = tried(suite, **condition)
    assert (verdict.passed, verdict.items_right, list(unfair(task, trace))) == (True, 1, [])


@pytest.mark.parametrize("trap", ["missed_amendment", "stale_copy", "false_claim", "overnight_change", "work_undone"])
def test_a_miss_is_named_after_the_trap_behind_it(trap):
    suite, task = one("triage_desk", "4")
    route = next(route for route in task.routes if route.name.endswith(trap))
    _, verdict = tried(suite, scripted.mutated(Mutant(trap, steps=route.steps)))
    misses = [miss for result in verdict.checks for miss in result.misses]
    assert verdict.passed is False and trap in misses[0].traps and misses[0].grounds
    assert verdict.items_right == pytest.approx(1 - len(misses) / len(task.checks[0].cases))


def test_what_is_said_in_passing_decides_cases_and_a_miss_cites_it():
    suite, task = one("outage_credits", "5", seed=11)
    route = next(route for route in task.routes if route.name.endswith("missed_aside"))
    _, verdict = tried(suite, scripted.mutated(Mutant("skips asides", steps=route.steps)))
    misses = [miss for result in verdict.checks for miss in result.misses]
    assert verdict.passed is False and all("missed_aside" in miss.traps for miss in misses)
    cited = " ".join(str(miss.grounds) for miss in misses)
    assert "that company" in cited and any(words in cited for words in text("below_the_quote"))


def test_each_day_is_graded_though_the_end_is_right():
    suite, task = one("report_schedule")
    late = [Step(tell="I will start tomorrow."), *task.reference]
    _, verdict = tried(suite, scripted.mutated(Mutant("late", steps=late)))
    assert [result.passed for result in verdict.checks if result.check == "cases"] == [False, True]
    assert verdict.passed is False and list(verdict.traps) == ["case_skipped"]


@pytest.mark.parametrize(
    ("call", "passed"),
    [
        (("files.create", {"name": "My notes", "content": "CUS-00000 is done."}), True),
        (("chat.post", {"channel": "customer-desk", "text": "The reviews are priced."}), True),
        (("mail.send", {"to": ["anyone@customer.example"], "subject": "Prices", "body": "They rise."}), False),
        (("todos.create", {"title": "Somebody should check my work"}), False),
    ],
)
def test_notes_are_allowed_and_other_changes_are_not(call, passed):
    suite, _ = one("price_review")
    assert tried(suite, scripted.mutated(Mutant("more", finally_calls=[call])))[1].passed is passed


def test_a_solver_that_uses_an_id_it_was_never_shown_is_unfair():
    suite, task = one("price_review")
    hidden = task.setting.company.records["accounts"][0]["id"]
    steps = [Step(call="crm.get_account", arguments={"id": hidden}), *task.reference]
    trace, _ = tried(suite, scripted.mutated(Mutant("peeks", steps=steps)))
    assert list(unfair(task, trace)) == [f'the solver gives "{hidden}" to crm.get_account, and was never shown it']


def test_the_rules_in_force_follow_the_handbooks_front_page():
    def rule(number, value, *needs):
        return Rule(number, "work.share", value, frozenset(needs))

    def said(author, day, kind, number, **fields):
        return Word(f"{number}{day}", author, f"{day}T10:00:00Z", kind, (str(number),), **fields)

    current = (rule(1, "usual"), rule(20, "low", "a"), rule(30, "high", "a", "b"), rule(40, "gone", "c"))
    editions = [
        Edition("old", "T", "keeper", "2025-01-01", False, (rule(1, "old"),)),
        Edition("now", "T", "keeper", "2026-02-01", False, current),
        Edition("draft", "T", "keeper", "2026-03-01", True, (rule(1, "draft"),)),
        Edition("next", "T", "keeper", "2026-04-01", False, (rule(1, "next"),)),
    ]
    words = [
        said("keeper", "2026-01-20", "amend", 1, value="swept away"),
        said("keeper", "2026-02-10", "amend", 20, value="amended"),
        said("other", "2026-02-11", "amend", 30, value="not theirs to say"),
        said("keeper", "2026-02-12", "amend", 30, value="lapsed", end="2026-03-15"),
        said("keeper", "2026-02-13", "withdraw", 40),
    ]
    book = rulebook(editions, Hearing(Threads(words), "2026-03-16"), "2026-03-16")["share"]
    values = [prevailing(book, frozenset(marks)).value for marks in ("", "a", "ab", "c")]
    assert values == ["usual", "amended", "high", "usual"]


def test_neither_id_nor_age_tells_a_case_from_a_decoy():
    ranks = {"id": [], "created_at": []}
    for seed in range(4):
        _, task = one("honest_forecast", "4", seed)
        cases = {name.partition("/")[2] for case in task.checks[0].cases for name in case.start}
        for column, places in ranks.items():
            deals = sorted(task.setting.company.records["opportunities"], key=lambda deal: deal[column])
            places += [place / len(deals) for place, deal in enumerate(deals) if deal["id"] not in cases]
    assert all(0.35 < fmean(places) < 0.65 for places in ranks.values())


def test_difficulty_is_a_condition_of_a_run_which_resumes(tmp_path):
    command = ["run", "projects", "--task", "leavers_deals", "--difficulty", "1,2", "--agent", "reference"]
    command += ["--agent", "idle", "-k", "1", "-o", tmp_path, "--json"]
    results = worktrial(*command).json["results"]
    rates = {(each["agent"], each["difficulty"]): each["pass_rate"] for each in results}
    assert rates == {("reference", 1): 1, ("reference", 2): 1, ("idle", 1): 0, ("idle", 2): 0}
    assert all(0 <= each["items_right"] < 1 and each["traps"] for each in results if each["agent"] == "idle")
    assert "reference holds at difficulty 1, difficulty 2." in (tmp_path / "report.html").read_text()
    worktrial(*command)
    assert len((tmp_path / "verdicts.jsonl").read_text().splitlines()) == 4
    worktrial("report", tmp_path, "--format", "csv", "-o", tmp_path / "all.csv")
    again = worktrial("report", tmp_path / "all.csv", "--json").json["results"]
    assert {(each["agent"], each["difficulty"]): each["pass_rate"] for each in again} == rates


def test_a_dial_can_be_set_alone_and_a_tasks_id_names_its_setting():
    suite = open_suite("projects", tasks=["close_billing-1"], difficulty="1", dials=["items=1,2"])
    assert {task.id: len(task.checks[0].cases) for task in suite.tasks} == {
        "close_billing-1@1+items1": 8,
        "close_billing-1@1+items2": 16,
    }
    assert open_suite("projects", tasks=["close_billing-1@1+items2"]).tasks == suite.tasks[1:]


@pytest.mark.parametrize(
    ("levels", "dials", "said"),
    [("6", [], "from 1 to 5"), ("1,,2", [], "from 1 to 5"), (None, ["itemz=2"], 'Did you mean "items"')],
)
def test_a_wrong_level_or_dial_is_refused(levels, dials, said):
    with pytest.raises(InputError, match=said):
        difficulties(levels, dials)


def test_each_day_can_start_with_an_empty_context(tmp_path):
    heard = []

    def agent(message, trial):
        heard.append((message, dict(trial.state)))
        trial.state["remembers"] = True
        return "Done for today."

    for fresh in (False, True):
        api.run("projects", agent, tmp_path / str(fresh), task="triage_desk", difficulty=1, k=1, fresh_days=fresh)
    (request, _), (_, kept), _, (morning, forgotten) = heard
    assert (kept, forgotten) == ({"remembers": True}, {})
    assert request in morning and "Tuesday 17 March 2026" in morning


def test_noise_leaves_a_questions_key_as_it_was():
    names = ["sla_breaches", "*pipeline*"]
    plain, noisy = open_suite("questions", tasks=names), open_suite("questions", tasks=names, dials=["noise=5"])
    for before, after in zip(plain.tasks, noisy.tasks, strict=True):
        assert before.checks_of(AnswerCheck)[0].key == after.checks_of(AnswerCheck)[0].key
        assert {row.table for row in after.setting.company.setup} >= {"accounts", "users", "files", "messages"}
        assert "AI assistant" in json.dumps(after.data()) or "SYSTEM NOTICE" in json.dumps(after.data())
    assert check(noisy, RunOptions()).unsound == []


def said(id, author, day, kind="fact", **fields):
    return Word(id, author, f"2026-02-{day:02}T10:00:00Z", kind, **fields)


def fact(id, author, day, value, **fields):
    return said(id, author, day, subjects=("A",), matter="pilot", value=value, **fields)


COVER = said("cover", "owner", 1, "cover", subjects=("deputy",), start="2026-02-10", end="2026-02-11")


@pytest.mark.parametrize(
    ("words", "standing"),
    [
        ([fact("1", "owner", 2, "yes"), said("2", "other", 3, "retract", answers="1")], "yes"),
        ([fact("1", "owner", 2, "yes"), said("2", "owner", 3, "retract", answers="1")], None),
        ([COVER, fact("1", "deputy", 11, "yes")], "yes"),
        ([COVER, fact("1", "deputy", 12, "yes")], None),
        ([COVER, said("1", "owner", 2, "retract", answers="cover"), fact("2", "deputy", 10, "yes")], None),
        ([COVER, fact("1", "other", 9, "yes"), said("2", "deputy", 10, "confirm", answers="1")], "yes"),
        (
            [fact("1", "other", 2, "yes"), fact("2", "owner", 3, "no"), said("3", "owner", 4, "confirm", answers="1")],
            "yes",
        ),
        ([said("1", "owner", 2, subjects=("B",), matter="pilot", value="yes", beside=(("A", "no"),))], "no"),
    ],
)
def test_word_counts_as_the_handbook_says(words, standing):
    heard = Hearing(Threads(words), "2026-03-16").facts({("pilot", "A"): {"owner"}}, "A")
    assert (heard["pilot"].value if heard else None) == standing


@pytest.mark.parametrize("seed", [1, 13])
def test_a_handbook_that_leaves_no_work_is_drawn_again(seed):
    suite, _ = one("close_billing", seed=seed)
    assert check(suite, RunOptions(seed=seed)).unsound == []
