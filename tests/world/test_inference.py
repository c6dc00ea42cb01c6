"""A world that was learnt from a system's logs, held against that system on routes that no log took."""

import asyncio
import copy
import random
import re
from collections import Counter
from functools import cache

import pytest

from tests.world import hire
from worktrial.backends.inferred import Inferred
from worktrial.backends.replay import RecordingIndex
from worktrial.formats.record import as_text, parsed
from worktrial.formats.tools import Exchange, Recording, Tool
from worktrial.formats.world import world_text
from worktrial.gateway.operations import Operation
from worktrial.world.learning.learn import learn
from worktrial.world.learning.log import Logged

NESTED = hire.Conventions()


def learnt_from(sessions):
    return learn(hire.TOOLS, [Logged(str(n), str(n), calls) for n, (_, calls) in enumerate(sessions)])


@cache
def prepared(conventions):
    sessions = hire.sessions(conventions)
    learnt = learnt_from(sessions)
    return sessions, learnt, RecordingIndex(Recording(tools=tuple(hire.TOOLS.values()), world=learnt.world))


def trial(conventions, number):
    """The real system as that session found it, and a way to call the inferred one."""
    sessions, learnt, shared = prepared(conventions)
    backend = Inferred(hire.TOOLS, [], shared, shared.world, learnt.starts[str(number)])
    return copy.deepcopy(sessions[number][0]), lambda tool, **given: asyncio.run(backend.handle(Operation(tool, given)))


def unstamped(text):
    return parsed(re.sub(r"v-\w+", "", as_text(text)))


@pytest.mark.parametrize(
    ("conventions", "least"),
    [
        (NESTED, 0.95),
        (hire.Conventions(ids="small", ornate=True), 0.95),
        (hire.Conventions(nested=False, ids="prefixed"), 0.95),
        (hire.Conventions(nested=False, ids="small", changing=False), 0.8),
    ],
)
def test_what_the_world_answers_is_what_the_real_system_would(conventions, least):
    counts = Counter()
    for number in range(1, 120, 7):
        system, call = trial(conventions, number)
        for tool, arguments in hire.other_calls(system, random.Random(number)):
            real, result = system.call(tool, arguments), call(tool, **arguments)
            counts[result.source] += 1
            if result.source == "inferred":
                assert unstamped(result.value) == unstamped(real), (number, tool, arguments)
    assert counts["inferred"] >= least * counts.total()
    assert prepared(conventions)[1].world.changing is conventions.changing


def test_a_refusal_is_an_error_in_the_systems_own_words_and_changes_nothing():
    system, call = trial(NESTED, 50)
    stock = system.tables["geraet"][301]["bestand"]
    refused = call("miete_anlegen", kunde_id=20411, geraet_id=301, menge=stock + 1, tag="2026-05-02")
    assert (refused.error, refused.changes) == (True, ())
    assert refused.value == f"Von Bohrer klein sind nur {stock} Stück am Lager."
    accepted = call("miete_anlegen", kunde_id=20411, geraet_id=301, menge=stock, tag="2026-05-02")
    assert {change.table: change.after.get("bestand") for change in accepted.changes}["geraet_lesen"] == 0


def test_trials_see_none_of_each_others_writes():
    system, first = trial(NESTED, 50)
    _, second = trial(NESTED, 50)
    first("zahlung_buchen", kunde_id=20411, betrag=10)
    assert second("kunde_lesen", kunde_id=20411).value == system.call("kunde_lesen", {"kunde_id": 20411})
    assert first("kunde_lesen", kunde_id=20411).value != system.call("kunde_lesen", {"kunde_id": 20411})


def test_a_list_that_may_lack_rows_is_never_passed_off_as_whole():
    sessions = hire.sessions(NESTED, count=24)  # Too few to have shown every customer.
    learnt = learnt_from(sessions)
    shared = RecordingIndex(Recording(tools=tuple(hire.TOOLS.values()), world=learnt.world))
    backend = Inferred(hire.TOOLS, [], shared, shared.world, learnt.starts["0"])
    result = asyncio.run(backend.handle(Operation("kunden_suchen", {"suchwort": "e"})))
    assert result.source in ("approximate", "unavailable")
    assert result.gap


def test_the_same_logs_give_the_same_world():
    sessions, learnt, _ = prepared(NESTED)
    assert world_text(learnt_from(sessions).world) == world_text(learnt.world)


def test_a_search_an_order_and_a_price_that_only_the_definition_and_the_dates_explain():
    def stay(number, nights=None):
        nights, rate = nights or number % 5 + 1, 40 + number * 7
        days = {"from": "2026-05-03", "until": f"2026-05-{3 + nights:02}"}
        return {"id": 8100 + number, "guest": f"Guest No{number}x", **days, "rate": rate, "price": rate * nights}

    def tool(name, kind, **properties):
        return Tool(name=name, kind=kind, parameters={"properties": properties})

    def logged(name, result, **arguments):
        return Exchange(tool=name, arguments=arguments, result=as_text(result))

    tools = [
        tool("find_stays", "read", text={"description": "Part of the guest or the id"}),
        tool("list_stays", "read", sort={"enum": ["rate_asc", "rate_desc"]}),
        tool("extend_stay", "write", id={}, until={}),
    ]
    sessions = []
    for n in range(12):
        longer = stay(n, 7 + n)
        calls = [
            logged("list_stays", [stay(other) for other in range(12)], sort="rate_asc"),
            logged("find_stays", [stay(n)], text=f"No{n}x"),
            logged("extend_stay", longer, id=8100 + n, until=longer["until"]),
        ]
        sessions.append(Logged(str(n), str(n), calls))
    named = {each.name: each for each in tools}
    learnt = learn(named, sessions)
    shared = RecordingIndex(Recording(tools=tuple(tools), world=learnt.world))
    backend = Inferred(named, [], shared, shared.world, learnt.starts["0"])

    def call(name, **given):
        return parsed(asyncio.run(backend.handle(Operation(name, given))).value)

    assert call("find_stays", text="8103") == [stay(3)]
    assert call("list_stays", sort="rate_desc") == [stay(n) for n in reversed(range(12))]
    assert call("extend_stay", id=8104, until="2026-05-24") == stay(4, 21)


def test_a_header_with_a_constant_code_is_no_row():
    def reply(n):
        return {"result": {"code": 1000, "operation": "get_site"}, "data": {"site": site(n)}}

    def site(n):
        return {"siteId": 5200 + n, "host": f"shop{n}.example", "plan": ["small", "large"][n % 2]}

    tools = {
        "get_site": Tool(name="get_site", kind="read", parameters={"properties": {"host": {}}}),
        "list_sites": Tool(name="list_sites", kind="read", parameters={"properties": {}}),
    }
    listing = Exchange(tool="list_sites", arguments={}, result=as_text([site(n) for n in range(12)]))
    gets = [Exchange(tool="get_site", arguments={"host": site(n)["host"]}, result=as_text(reply(n))) for n in range(10)]
    learnt = learn(tools, [Logged(str(n), str(n), [listing, get]) for n, get in enumerate(gets)])
    shared = RecordingIndex(Recording(tools=tuple(tools.values()), world=learnt.world))
    backend = Inferred(tools, [], shared, shared.world, learnt.starts["0"])
    assert parsed(asyncio.run(backend.handle(Operation("get_site", {"host": "shop11.example"}))).value) == reply(11)
