"""Price each yearly review from the contract in force, and date it by the notice that the customer is due."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.customers import (
    contract_of,
)
from worktrial.scenarios.projects.model.effects import Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.work.common import (
    LIVE_DEALS,
    days_after,
    deals_named,
)

_NAME = "Price review"


class PriceReview(Project):
    name = "price_review"
    level = "batch"
    role = "sales"
    columns: ClassVar = {"opportunities": ("amount", "close_date", "stage")}
    reads: ClassVar = {"opportunities": LIVE_DEALS}

    def plant(self, planting: Planting, account: Row) -> None:
        planting.deal(account, _NAME, type="Renewal", stage="Qualification")

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        planting.deal(account, _NAME, type="Renewal", stage=planting.draw.choice(("Negotiation", "Closed Won")))

    def items(self, records: Records) -> Iterator[Item]:
        for deal in deals_named(records, _NAME):
            if deal["stage"] == "Qualification":
                yield Item(
                    records.get("accounts", deal["account_id"]), {"opportunities": deal}, deal["probability"] >= 60
                )

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        contract = contract_of(item.account, records)
        amount = int(contract["annual_value"]) * (100 + int(ruling["uplift"])) // 100
        close_date = days_after(contract["end_date"], -int(ruling["notice"]))
        fields = {"amount": amount, "close_date": close_date, "stage": "Proposal"}
        yield Edit("opportunities", item.rows["opportunities"]["id"], fields)
