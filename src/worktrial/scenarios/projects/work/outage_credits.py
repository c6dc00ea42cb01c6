"""Pay each customer that claimed for February's outage what the handbook gives it, less what it has had."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.customers import (
    account_of_ticket,
)
from worktrial.scenarios.projects.model.effects import Add, Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.work.common import (
    FEBRUARY,
    JANUARY,
    RECENT,
    february_fees,
    in_february,
    in_january,
    monthly_fee,
    refunded,
    tagged_tickets,
)

_TAG = "outage-credit"


class OutageCredits(Project):
    name = "outage_credits"
    level = "batch"
    role = "finance"
    columns: ClassVar = {"tickets": ("status",)}
    makes: ClassVar = {"refunds": "charge_id"}
    reads: ClassVar = {"charges": RECENT, "refunds": RECENT}

    def plant(self, planting: Planting, account: Row) -> None:
        fee = monthly_fee(account, planting.records)
        planting.ticket(account, "Claim for the outage of 19 February", "We could take no payments.", tags=[_TAG])
        january = planting.charge(
            account, JANUARY, fee + planting.draw.choice((0, 500)), created_at=in_january(planting)
        )
        february = planting.charge(account, FEBRUARY, fee, created_at=in_february(planting))
        if planting.chance(0.3):
            planting.refund(planting.draw.choice((january, february)), planting.draw.randrange(50, 900, 50))

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        fields = planting.draw.choice(({"tags": [_TAG], "status": "solved"}, {"tags": ["outage-question"]}))
        planting.ticket(account, "The outage of 19 February", "What happened that day?", **fields)

    def items(self, records: Records) -> Iterator[Item]:
        for ticket in tagged_tickets(records, _TAG):
            account = account_of_ticket(ticket, records)
            charges = tuple(charge["id"] for charge in records.having("charges", "account_id", account["id"]))
            yield Item(account, {"tickets": ticket}, ticket["type"] == "incident", charges)

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        (fee,) = february_fees(item.account, records)
        credit = min(int(fee["amount"]) * int(ruling["share"]) // 100, int(ruling["cap"]))
        if (owed := credit - refunded(fee, records)) > 0:
            yield Add("refunds", {"charge_id": fee["id"], "amount": owed}, {"reason": "Outage credit"})
        yield Edit("tickets", item.rows["tickets"]["id"], {"status": "solved"})
