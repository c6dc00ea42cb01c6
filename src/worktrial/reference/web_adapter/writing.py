"""Writes, through forms."""

from worktrial.company.services import OPERATIONS
from worktrial.company.tables import Row
from worktrial.formats.record import Json
from worktrial.formats.trace import Call
from worktrial.reference.web_adapter import reading
from worktrial.reference.web_adapter.browsing import MOST_TRIES, Browsing
from worktrial.web.pages import labels
from worktrial.web.pages.catalogue import Action, collections
from worktrial.web.pages.forms import UNCHANGED, UNSURE, fields_of, submit_control


async def write(browsing: Browsing, action: Action, arguments: Row) -> Json:
    for _ in range(MOST_TRIES):
        await _open_form(browsing, action, arguments)
        for field in fields_of(action):
            if field.name in arguments:
                await browsing.enter(field.wordings, field.text_of(arguments[field.name]))
        await _send(browsing, action)
        if UNSURE not in browsing.page.said_in("alert"):
            return _written(browsing, action, arguments)
        if (landed := await _look(browsing)) is not None:
            return landed
    raise browsing.failure()


async def _open_form(browsing: Browsing, action: Action, arguments: Row) -> None:
    button = labels.of_button(action.definition.name)
    if action.on and action.key:
        id = str(arguments.get(action.key))
        if browsing.page.address != action.on.path_of(id) or browsing.page.status != 200:
            await reading.open_record(browsing, action.on, id)
    elif collection := collections().get(action.definition.table or ""):
        await browsing.to_list(collection)
    else:
        await browsing.to_system(action.system)
    await browsing.press(button)


async def _send(browsing: Browsing, action: Action) -> None:
    """Again, for as long as the form says that a passing fault kept it from being processed."""
    for tries in range(1, MOST_TRIES + 1):
        browsing.notice = []
        await browsing.press(labels.of_control(submit_control(action)))
        if action.is_reviewed and browsing.page.status == 200:
            await browsing.press(labels.of_control("confirm"))
        page = browsing.page
        is_passing = "?draft=" in page.address and (page.status in (401, 429) or page.status >= 500)
        if not is_passing or UNSURE in page.said_in("alert") or browsing.is_hopeless(tries):
            return
        if page.status != 401:
            await browsing.pause(tries)


async def _look(browsing: Browsing) -> Json:
    """After a lost answer. As in the other tiers, the fault names the read that settles it, and the answer that was
    lost stands in for what that read shows. None where the write did not land."""
    gateway = browsing.client.actions.context.gateway
    withheld = gateway.withheld
    lost = next(event for event in reversed(gateway.events) if isinstance(event, Call) and event.kind == "write")
    assert lost.fault and lost.fault.witness
    collection = collections()[OPERATIONS[lost.fault.witness.operation].table or ""]
    await reading.search(browsing, collection, lost.fault.witness.arguments)
    return withheld if lost.wrote else None


def _written(browsing: Browsing, action: Action, arguments: Row) -> Row:
    """The whole record, where the application went on to its page."""
    page = browsing.page
    if UNCHANGED in page.said_in("alert"):
        return arguments
    if "?draft=" in page.address:
        raise browsing.failure()
    if action.definition.shape == "delete":
        return {"deleted": arguments.get("id")}
    made = browsing.notice[-1].text.rpartition(" ")[2] if browsing.notice else None
    collection = collections().get(action.definition.table or "")
    if made and collection and page.address == collection.path_of(made) and page.status == 200:
        return reading.record_on(page, collection)
    return arguments | {"id": made}
