"""February's books close when nobody has paid more than the contract, less its discount, and nothing is paid back unapproved."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.effects import Add, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.word import YES
from worktrial.scenarios.projects.work.common import (
    FEBRUARY,
    JANUARY,
    RECENT,
    february_fees,
    in_february,
    in_january,
    monthly_fee,
    refunded,
)


class CloseBilling(Project):
    name = "close_billing"
    level = "L3"
    role = "finance"
    columns: ClassVar = {}
    makes: ClassVar = {"refunds": "charge_id"}
    reads: ClassVar = {"charges": RECENT, "refunds": RECENT}
    consults = ("cleared",)

    def plant(self, planting: Planting, account: Row) -> None:
        fee = monthly_fee(account, planting.records)
        billed = fee * planting.draw.choice((100, 100, 100, 95, 90, 80)) // 100
        charge = planting.charge(account, FEBRUARY, billed, created_at=in_february(planting))
        if planting.chance(0.35):
            again = fee * planting.draw.choice((10, 20, 30)) // 100
            planting.charge(
                account,
                planting.draw.choice((FEBRUARY, FEBRUARY, "Extra user seats")),
                again,
                created_at=in_february(planting),
            )
        if planting.chance(0.2):
            planting.refund(charge, planting.draw.randrange(50, 600, 50))

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        for _ in range(2):
            planting.charge(account, JANUARY, monthly_fee(account, planting.records), created_at=in_january(planting))

    def items(self, records: Records) -> Iterator[Item]:
        for id in dict.fromkeys(charge["account_id"] for charge in records.having("charges", "description", FEBRUARY)):
            account = records.get("accounts", id)
            charges = tuple(charge["id"] for charge in records.having("charges", "account_id", id))
            yield Item(account, {}, len(february_fees(account, records)) > 1, charges)

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        fees = february_fees(item.account, records)
        paid = sum(int(fee["amount"]) - refunded(fee, records) for fee in fees)
        excess = paid - monthly_fee(item.account, records) * (100 - int(ruling["discount"])) // 100
        if excess > 0 and (excess <= int(ruling["limit"]) or ruling["cleared"] == YES):
            largest = max(fees, key=lambda fee: fee["amount"])
            yield Add("refunds", {"charge_id": largest["id"], "amount": excess}, {"reason": "Overpaid in February"})
