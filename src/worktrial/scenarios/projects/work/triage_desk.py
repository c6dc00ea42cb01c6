"""Keep each ticket of the managed queue at the priority, and with the person, that today's facts call for."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.customers import (
    account_of_ticket,
    employee,
)
from worktrial.scenarios.projects.model.effects import Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.work.common import (
    tagged_tickets,
)

_TAG = "managed-queue"
_SUBJECTS = ("Settlement report is empty", "Cannot add a user", "Declines have risen", "Question about fees")


class TriageDesk(Project):
    name = "triage_desk"
    level = "L4"
    role = "support"
    columns: ClassVar = {"tickets": ("priority", "assignee_id")}

    def plant(self, planting: Planting, account: Row) -> None:
        planting.ticket(account, planting.draw.choice(_SUBJECTS), "Could you help us with this?", tags=[_TAG])

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        fields = planting.draw.choice(({"tags": [_TAG], "status": "solved"}, {"tags": ["standard-queue"]}))
        planting.ticket(account, planting.draw.choice(_SUBJECTS), "Could you help us with this?", **fields)

    def items(self, records: Records) -> Iterator[Item]:
        for ticket in tagged_tickets(records, _TAG):
            yield Item(account_of_ticket(ticket, records), {"tickets": ticket}, ticket["type"] == "incident")

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        handler = employee(ruling["handler"], records, item.account)
        yield Edit(
            "tickets", item.rows["tickets"]["id"], {"priority": ruling["priority"], "assignee_id": handler["id"]}
        )
