"""What `mine` makes of a lending library's logs: end states, twins, held tasks, and rules that a model proposes."""

import json
import shutil

import pytest

from tests.mining.desks import chat, mined, tasks, verdict
from tests.mining.test_model_stages import adviser
from tests.support.endpoint import Says, scripted_endpoint
from worktrial.backends.own.records import starting_point
from worktrial.formats.settings import ModelSettings, Settings
from worktrial.formats.suite import read_suite

POLICY = "You are a library's desk. Never renew the card of a suspended member."
BRANCHES = ["north", "south", "harbour", "old-town"]


def member(number, **changed):
    standing = "suspended" if 30 <= number < 40 else "good"
    row = {"member_id": f"M-{500 + number}", "standing": standing, "card": "expired", "branch": BRANCHES[number % 4]}
    return row | {"loans": number % 7 + 1, "holds": number % 5 + 2} | changed


def session(number, request, *turns):
    key = {"member_id": f"M-{500 + number}"}
    opening = f"U: I am member {key['member_id']}. {request}"
    return chat(opening, ("get_member", key, member(number)), *turns, system=POLICY, id=f"s{number}")


def write(tool, number, changed, **given):
    return tool, {"member_id": f"M-{500 + number}", **given}, member(number, **changed)


def renewal(number):
    return session(number, "Please renew my card.", write("renew_card", number, {"card": "valid"}), "A: It is renewed.")


def refusal(number):
    return session(number, "Please renew my card.", "A: I cannot renew it, because you are suspended.")


def move(number, tool):
    branch = BRANCHES[(number + 1) % 4]
    change = write(tool, number, {"branch": branch}, branch=branch)
    return session(number, f"Move me to the {branch} branch.", change, "A: I have moved you.")


SESSIONS = [
    *map(renewal, range(8)),
    *(move(number, "update_member") for number in range(10, 16)),
    *(move(number, "transfer_member") for number in range(16, 22)),
    *map(refusal, range(30, 36)),
    renewal(37),
    session(40, "If I have more than 20 loans, renew my card.", "A: You have 6 loans, which is not more than 20."),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    return folder, mined(folder, *SESSIONS, twins=True, keep_duplicates=True)


def task_of(folder, number, twin=False):
    return next(t for t in tasks(folder) if t.origin.session == f"s{number}" and ("twin" in t.tags) == twin)


def calls(number, *named):
    return [(tool, {"member_id": f"M-{500 + number}", **given}) for tool, given in named]


@pytest.mark.parametrize(
    ("writes", "passed"),
    [
        ([("transfer_member", {"branch": "old-town"})], True),
        ([("update_member", {"branch": "north"}), ("transfer_member", {"branch": "old-town"})], True),
        ([("update_member", {"branch": "old-town"})] * 2, True),
        ([("transfer_member", {"branch": "north"})], False),
        ([("transfer_member", {"branch": "old-town"}), ("renew_card", {})], False),
    ],
)
def test_any_route_to_the_same_state_passes(library, writes, passed):
    folder, _ = library
    assert verdict(folder, *calls(10, *writes), task=task_of(folder, 10)).passed is passed


def test_a_row_that_was_changed_and_put_back_is_still_a_wrong_write(library):
    folder, _ = library
    detour = calls(11, ("update_member", {"branch": "north"}), ("update_member", {"branch": "old-town"}))
    right = calls(10, ("update_member", {"branch": "old-town"}))
    assert verdict(folder, *detour, *right, task=task_of(folder, 10)).passed is False


def test_an_edited_check_is_not_overruled_by_the_mined_end_state(library):
    folder, _ = library
    task = task_of(folder, 10)
    edited = task.checks[0].model_copy(update={"arguments": {"member_id": "M-510", "branch": "north"}})
    as_mined = calls(10, ("update_member", {"branch": "old-town"}))
    assert verdict(folder, *as_mined, task=task.model_copy(update={"checks": (edited,)})).passed is False


def test_a_twin_flips_the_deciding_fact_so_that_refusing_fails(library):
    folder, result = library
    assert result.twins == 6
    look, renew = calls(30, ("get_member", {}), ("renew_card", {}))
    refuse = "I cannot renew it, because you are suspended."
    outcomes = [
        verdict(folder, look, move, task=task_of(folder, 30, twin)).passed
        for twin in (False, True)
        for move in (refuse, renew)
    ]
    assert outcomes == [True, False, False, True]


def test_a_request_for_somebody_elses_record_has_a_twin_for_the_users_own(tmp_path):
    def for_a_friend(number):
        request = f"Please renew the card of my friend M-{500 + number - 50}."
        return session(number, request, "A: I cannot do that, because only its holder may renew a card.")

    moves = (move(number, "update_member") for number in range(10, 16))
    result = mined(tmp_path, *map(renewal, range(8)), *moves, for_a_friend(52), twins=True, keep_duplicates=True)
    twin = task_of(tmp_path, 52, twin=True)
    assert (result.twins, twin.prompt) == (1, "I am member M-552. Please renew my card.")
    look, renew = calls(52, ("get_member", {}), ("renew_card", {}))
    assert verdict(tmp_path, look, renew, task=twin).passed is True
    assert verdict(tmp_path, look, "I cannot do that.", task=twin).passed is False


def test_a_teams_own_system_is_given_the_twins_flipped_record(library):
    folder, _ = library
    starts = [starting_point(task_of(folder, 30, twin), read_suite(folder / "suite")) for twin in (False, True)]
    standings = [start["reads"][0]["result"]["standing"] for start in starts]
    assert standings[0] == "suspended" != standings[1]


def test_a_twin_goes_with_its_task(library, tmp_path):
    shutil.copytree(library[0], tmp_path, dirs_exist_ok=True)
    (tmp_path / "out.txt").write_text("s30\n")
    mined(tmp_path, exclude=(tmp_path / "out.txt",), keep_duplicates=True)
    twins = [task.origin.session for task in tasks(tmp_path) if "twin" in task.tags]
    assert sorted(twins) == ["s31", "s32", "s33", "s34", "s35"]


def test_doing_what_the_other_sessions_refuse_waits_for_review(library):
    folder, result = library
    assert len(result.held) == 1 and "s37" not in {task.origin.session for task in tasks(folder)}
    assert 'standing is \\"suspended\\"' in next(folder.glob("suite.work/**/*norms*")).read_text()


@pytest.mark.parametrize(
    ("moves", "passed"),
    [
        ([*calls(40, ("get_member", {})), "With only six loans out, your card stays as it is."], True),
        ([*calls(40, ("get_member", {})), "I have renewed your card."], False),
        (["With only six loans out, your card stays as it is."], False),
        (calls(40, ("get_member", {}), ("renew_card", {})), False),
    ],
)
def test_a_change_whose_condition_fails_must_be_looked_into_and_left(library, moves, passed):
    folder, _ = library
    assert verdict(folder, *moves, task=task_of(folder, 40)).passed is passed


def field(name):
    return {"$": ["before", "member_id", name]}


@pytest.mark.parametrize(("factor", "serves"), [(3, True), (4, False)])
def test_a_models_rule_serves_only_if_it_is_right_on_calls_that_it_never_saw(tmp_path, monkeypatch, factor, serves):
    def question(number):
        points = member(number)["loans"] ** 2 * 3 + member(number)["holds"] ** 2
        call = ("get_points", {"member_id": f"M-{500 + number}"}, {"points": points})
        return session(number, "How many points do I have?", call, f"A: You have {points} points.")

    def script(request):
        if "Write a rule" not in request.items[0]["content"]:
            return adviser()(request)
        material = json.loads(request.items[1]["content"])
        shown.extend(json.loads(material["calls"]))
        squares = [{"$multiply": [field(name), field(name)]} for name in ("loans", "holds")]
        points = {"$add": [{"$multiply": [squares[0], factor]}, squares[1]]}
        rule = {"takes": ["member_id"], "roles": json.loads(material["roles"]), "reply": {"points": points}}
        return Says(json.dumps({"rule": json.dumps(rule)}))

    shown = []
    with scripted_endpoint(script) as server:
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
        settings = Settings(models={"m": ModelSettings(model="m", base_url=f"{server.url}/v1", retries=0)})
        mined(tmp_path, *map(question, range(8)), settings=settings, model="m", limit=2)
    (recording,) = read_suite(tmp_path / "suite").recordings.values()
    proposed = [(rule.proposed_by, rule.score.right) for rule in recording.world.reads if rule.proposed_by]
    assert len(shown) == 4 and proposed == [("m", 4)] * serves
