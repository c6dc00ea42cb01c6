"""Find the open deals of people who have left, and give each to the heir that the handbook names."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.customers import (
    employee,
)
from worktrial.scenarios.projects.model.effects import Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.work.common import (
    LIVE_DEALS,
    deals_named,
)


class LeaversDeals(Project):
    name = "leavers_deals"
    level = "batch"
    role = "sales"
    columns: ClassVar = {"opportunities": ("owner_id", "probability")}
    reads: ClassVar = {"opportunities": LIVE_DEALS}

    def plant(self, planting: Planting, account: Row) -> None:
        planting.deal(account, "Added modules", owner_id=_a_leaver(planting))

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        closed = {"owner_id": _a_leaver(planting), "stage": "Closed Lost"}
        planting.deal(account, "Added modules", **planting.draw.choice((closed, {})))

    def items(self, records: Records) -> Iterator[Item]:
        for deal in deals_named(records, ""):
            if not records.get("users", deal["owner_id"])["active"]:
                yield Item(
                    records.get("accounts", deal["account_id"]), {"opportunities": deal}, deal["amount"] >= 60_000
                )

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        deal = item.rows["opportunities"]
        heir = employee(ruling["heir"], records, item.account)
        probability = min(deal["probability"], int(ruling["ceiling"]))
        yield Edit("opportunities", deal["id"], {"owner_id": heir["id"], "probability": probability})


def _a_leaver(planting: Planting) -> str:
    sellers = planting.records.having("users", "role", "sales_rep")
    return str(planting.draw.choice([user for user in sellers if not user["active"]])["id"])
