"""Each fault that a customer reported has the urgency and the date that we owe that customer."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company import dates
from worktrial.company.services import tracker
from worktrial.company.tables import Row
from worktrial.formats.record import Json
from worktrial.scenarios.projects.model.customers import (
    account_of_ticket,
)
from worktrial.scenarios.projects.model.effects import Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.work.common import (
    days_after,
)

_LABEL = "customer-promise"
_FAULTS = ("Payouts arrive late", "Webhooks repeat", "Totals are rounded wrongly", "Exports time out")


class KeptPromises(Project):
    name = "kept_promises"
    level = "L3"
    role = "engineering"
    columns: ClassVar = {"issues": ("priority", "due_date"), "tickets": ("status",)}
    reads: ClassVar = {"issues": {"labels": _LABEL}}

    def plant(self, planting: Planting, account: Row) -> None:
        _add_fault(planting, account, labels=[_LABEL])

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        done = {"labels": [_LABEL], "status": "Done", "resolution": "Fixed"}
        _add_fault(planting, account, **planting.draw.choice((done, {"labels": ["customer-request"]})))

    def items(self, records: Records) -> Iterator[Item]:
        for issue in records.rows("issues"):
            if _LABEL in issue["labels"] and issue["status"] in tracker.OPEN:
                ticket = records.get("tickets", issue["ticket_id"])
                yield Item(
                    account_of_ticket(ticket, records), {"issues": issue, "tickets": ticket}, ticket["priority"] == "P2"
                )

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        issue = item.rows["issues"]
        due_date = days_after(issue["created_at"], int(ruling["days"]))
        yield Edit("issues", issue["id"], {"priority": ruling["priority"], "due_date": due_date})
        yield Edit("tickets", item.rows["tickets"]["id"], {"status": ruling["status"]})


def _add_fault(planting: Planting, account: Row, **fields: Json) -> None:
    fault, id = planting.draw.choice(_FAULTS), planting.new_id("issues")
    ticket = planting.ticket(account, fault, "Please look into this.", type="problem")
    usual = {
        "status": "To Do",
        "priority": planting.draw.choice(("High", "Medium", "Low")),
        "due_date": planting.date(5, 60),
    }
    planting.add(
        "issues",
        id=id,
        number=int(id.partition("-")[2]),
        project="PAY",
        type="Bug",
        summary=fault,
        ticket_id=ticket["id"],
        reporter_id=ticket["assignee_id"],
        created_at=dates.later(ticket["created_at"], minutes=planting.draw.randrange(10, 90)),
        **usual | fields,
    )
