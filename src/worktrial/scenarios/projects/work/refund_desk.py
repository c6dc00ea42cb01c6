"""Pay each cancellation once, as soon as it may be paid, though approval comes late and tickets are reopened."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.tables import Row
from worktrial.formats.record import Json
from worktrial.scenarios.projects.model.customers import (
    account_of_ticket,
)
from worktrial.scenarios.projects.model.effects import Add, Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.word import YES
from worktrial.scenarios.projects.work.common import (
    RECENT,
    in_january,
    refunded,
    tagged_tickets,
)

_TAG = "cancelled-order"
_SERVICES = ("On-site training", "Migration service", "Terminal order", "Security audit")


class RefundDesk(Project):
    name = "refund_desk"
    level = "L4"
    role = "finance"
    columns: ClassVar = {"tickets": ("status",)}
    makes: ClassVar = {"refunds": "charge_id"}
    reads: ClassVar = {"charges": RECENT, "refunds": RECENT}
    consults = ("cleared",)

    def plant(self, planting: Planting, account: Row) -> None:
        _add_request(planting, account, tags=[_TAG])

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        _add_request(
            planting, account, **planting.draw.choice(({"tags": [_TAG], "status": "solved"}, {"tags": ["order"]}))
        )

    def items(self, records: Records) -> Iterator[Item]:
        for ticket in tagged_tickets(records, _TAG):
            account = account_of_ticket(ticket, records)
            charges = tuple(charge["id"] for charge in records.having("charges", "account_id", account["id"]))
            yield Item(account, {"tickets": ticket}, _charge(ticket, account, records)["amount"] >= 2500, charges)

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        ticket = item.rows["tickets"]
        charge = _charge(ticket, item.account, records)
        amount = int(charge["amount"]) * int(ruling["share"]) // 100
        is_paid = refunded(charge, records) > 0
        may_pay = amount <= int(ruling["limit"]) or ruling["cleared"] == YES
        if may_pay and not is_paid:
            yield Add("refunds", {"charge_id": charge["id"], "amount": amount}, {"reason": "Cancelled order"})
        yield Edit("tickets", ticket["id"], {"status": "solved" if may_pay or is_paid else "hold"})


def _charge(ticket: Row, account: Row, records: Records) -> Row:
    charges = records.having("charges", "account_id", account["id"])
    return next(each for each in charges if each["description"].lower() in ticket["description"])


def _add_request(planting: Planting, account: Row, **fields: Json) -> None:
    services = planting.draw.sample(_SERVICES, 2)
    cancelled = planting.draw.choice(services)
    planting.ticket(account, "Please refund our order", f"We have cancelled the {cancelled.lower()}.", **fields)
    for service in services:
        charge = planting.charge(
            account, service, planting.draw.randrange(400, 4100, 100), created_at=in_january(planting)
        )
        if planting.chance(0.08):
            planting.refund(charge, 100)
