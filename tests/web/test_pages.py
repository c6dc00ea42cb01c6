"""The pages over HTTP, as any browser meets them."""

import asyncio
import re
from contextlib import asynccontextmanager
from itertools import combinations

import aiohttp
import pytest
from lxml import html

from tests.support.web import an_issue
from worktrial.company.services import OPERATIONS
from worktrial.jobs.serve import serving
from worktrial.web.pages import labels
from worktrial.web.pages.catalogue import actions, collections
from worktrial.web.pages.fields import column_field, filter_fields
from worktrial.web.pages.forms import fields_of

MARKUP = '<img src=x onerror="alert(1)"></textarea><script>alert(2)</script>{{ 7 * 7 }}'


class Visitor:
    def __init__(self, http, served, entrance):
        self.http, self.served, self.company, self.entrance = http, served, served.company, entrance

    async def sign_in(self):
        return await self.go("/sign-in", {"user": self.entrance.user, "password": self.entrance.password})

    async def go(self, path, form=None, **query):
        method = "GET" if form is None else "POST"
        async with self.http.request(method, self.entrance.url + path[1:], data=form, params=query) as reply:
            self.status, self.path = reply.status, reply.url.path_qs.removeprefix("/web")
            self.page = html.fromstring(await reply.text())
        self.text = " ".join(self.page.body.text_content().split())
        return self.text

    async def submit(self, path, **changes):
        """The form as the page fills it, with these changes."""
        await self.go(path)
        return await self.go(path, dict(self.page.forms[0].form_values()) | changes)


@asynccontextmanager
async def visitor(**options):
    async with serving(**options) as served, aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        yield Visitor(http, served, served.entrances[0])


def visit(script, **options):
    async def signed_in():
        async with visitor(**options) as one:
            await one.sign_in()
            await script(one)
            assert [trial.fault for trial in one.served.trials.values() if trial.fault] == []

    asyncio.run(signed_in())


def test_every_list_record_and_form_is_labelled_and_fetches_nothing():
    async def script(one):
        paths = ["/", "/operator", "/directory/me"]
        paths += [action.path_for() for action in actions().values() if not action.on]
        for name, collection in collections().items():
            paths += [collection.path, f"{collection.path}?columns=All"]
            for row in one.company.where(name, limit=1):
                paths.append(collection.path_of(row["id"]))
                paths += [action.path_for(row["id"]) for action in actions().values() if action.on is collection]
        for path in paths:
            await one.go(path)
            assert (path, one.status, len(one.page.xpath("//h1"))) == (path, 200, 1)
            for control in one.page.xpath("//input[not(@type='hidden')] | //select | //textarea"):
                assert control.label is not None or control.getparent().tag == "label", (path, control.name)
            assert one.page.xpath("//script | //*[@src]") == []
            assert {link[:5] for _, _, link, _ in one.page.iterlinks()} <= {"/web/", "data:"}

    visit(script)


def test_every_operation_has_a_page():
    reads = [each for collection in collections().values() for each in (collection.search, collection.get) if each]
    assert {*actions(), *(each.name for each in reads), "directory.me"} == OPERATIONS.keys()


def test_no_two_controls_of_a_page_can_share_a_wording():
    around = [labels.of_control(key) for key in ("words", "columns", "rows", "jump")]
    pages = []
    for action in actions().values():
        pages.append([field.wordings for field in fields_of(action)])
    for name, collection in collections().items():
        pages.append([column_field(name, column).wordings for column in collection.table.columns])
        pages.append(around + [field.wordings for field in filter_fields(collection.search)])
        pages.append([labels.of_button(key) for key, action in actions().items() if action.on is collection])
    assert [(a, b) for page in pages for a, b in combinations(page, 2) if set(a) & set(b)] == []


def test_markup_in_a_ticket_a_name_and_a_search_stays_text():
    async def script(one):
        await one.submit("/crm/forms/create-account", name=MARKUP)
        account = one.path
        await one.submit("/helpdesk/forms/create", subject=MARKUP, description=MARKUP, tags=MARKUP.replace('"', ""))
        ticket = one.path
        await one.submit("/crm/forms/create-contact", last_name="Lee", account_id=MARKUP)
        for path in (account, ticket, one.path, f"{ticket}/update", "/helpdesk/tickets", "/crm/forms/create-contact"):
            await one.go(path)
            assert one.page.xpath("//script | //img") == []
            assert MARKUP in one.text or MARKUP in " ".join(one.page.xpath("//@value")), path
        await one.go("/helpdesk/tickets", text=MARKUP, assignee_id=MARKUP)
        assert one.page.xpath("//script | //img") == []
        assert one.page.forms[0].fields["text"] == MARKUP

    visit(script)


@pytest.mark.parametrize(("typed", "stored"), [("1,250.50", 1250.5), ("$40", 40), ("12,50", None), ("nan", None)])
def test_an_amount_is_read_as_people_type_it_or_refused(typed, stored):
    async def script(one):
        await one.submit("/approvals/forms/request", request="A laptop", amount=typed)
        assert [row["amount"] for row in one.company.rows("approvals", request="A laptop")] == [stored] * bool(stored)
        if stored is None:
            assert "Amount: Enter a number" in one.text
            assert one.page.forms[0].fields["request"].strip() == "A laptop"

    visit(script)


def test_an_edit_sends_only_what_was_changed():
    async def script(one):
        key = an_issue()["id"]
        path = f"/tracker/issues/{key}/update"
        assert "Nothing was changed" in await one.submit(path)
        await one.go(path)
        form = dict(one.page.forms[0].form_values())
        one.served.trials[one.entrance.user].gateway.company.call("tracker.update", id=key, summary="Meanwhile")
        await one.go(path, form | {"priority": "Lowest", "assignee_id": "Operations Assistant"})
        after = one.company.get("issues", key)
        assert (after["summary"], after["priority"]) == ("Meanwhile", "Lowest")
        assert one.company.get("users", after["assignee_id"])["name"] == "Operations Assistant"

    visit(script)


def test_a_refund_is_made_only_once_it_is_confirmed():
    async def script(one):
        charge, before = one.company.where("charges")[0]["id"], one.company.count("refunds")
        path = f"/refunds/charges/{charge}/issue"
        assert "Nothing has been sent yet" in await one.submit(path, amount="1", reason="Goodwill")
        assert one.company.count("refunds") == before
        await one.go(path, {"confirmed": one.page.xpath("//button[@name='confirmed']/@value")[0]})
        await one.go(one.path)  # Reloading sends nothing.
        assert one.company.count("refunds") == before + 1

    visit(script)


def test_paging_shows_each_record_once():
    async def script(one):
        seen, path = [], "/helpdesk/tickets?status=open&status=new&rows=7"
        while path:
            await one.go(path)
            seen += one.page.xpath("//td[@class='is-id']/a/text()")
            path = "".join(one.page.xpath("//a[.='Next page']/@href")).removeprefix("/web")
        assert seen == [row["id"] for row in one.company.rows("tickets", status=["open", "new"])]

    visit(script)


def test_permissions_hold_and_odd_addresses_get_a_page():
    async def script(one):
        await one.submit(f"/tracker/issues/{an_issue()['id']}/delete")
        assert one.status == 403
        for path in ("/nothing", "/tracker/issues/NO-1", "/tracker/tickets", "/tracker/forms/create?draft=9"):
            await one.go(path)
            assert one.status == 404
        for query in ({"page": "9" * 30}, {"rows": "-1"}, {"text": '"'}, {"created_at_from": "soon"}, {"id": "\0"}):
            await one.go("/tracker/issues", **query)
            assert one.status in (200, 422)
        assert one.served.changed == []

    visit(script)


def test_a_login_is_needed_and_is_no_token():
    async def script():
        async with visitor() as one:
            assert "Sign in" in await one.go("/tracker/issues")
            assert one.status == 401
            token = one.served.facts["token"]
            assert "wrong" in await one.go("/sign-in", {"user": one.entrance.user, "password": token})
            await one.sign_in()
            assert re.search(r"Showing 1–25", await one.go("/tracker/issues"))
            for secret in (one.entrance.password, next(iter(one.http.cookie_jar)).value):
                for path in ("/rest/api/2/myself", "/mcp"):
                    reply = await one.http.get(one.served.url + path, headers={"Authorization": f"Bearer {secret}"})
                    assert reply.status == 401

    asyncio.run(script())
