"""The forecast is honest when each deal stands where the evidence puts it, whatever its owner hopes."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.effects import Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.work.common import (
    LIVE_DEALS,
    deals_named,
)

_NAME = "Platform expansion"


class HonestForecast(Project):
    name = "honest_forecast"
    level = "L3"
    role = "sales"
    columns: ClassVar = {"opportunities": ("stage", "probability", "close_date")}
    reads: ClassVar = {"opportunities": LIVE_DEALS}

    def plant(self, planting: Planting, account: Row) -> None:
        planting.deal(account, _NAME)

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        name, stage = planting.draw.choice(((_NAME, "Closed Won"), ("Terminal expansion", "Proposal")))
        planting.deal(account, name, stage=stage)

    def items(self, records: Records) -> Iterator[Item]:
        for deal in deals_named(records, _NAME):
            yield Item(records.get("accounts", deal["account_id"]), {"opportunities": deal}, deal["amount"] >= 75_000)

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        deal = item.rows["opportunities"]
        close_date = max(deal["close_date"], ruling["earliest"])
        fields = {"stage": ruling["stage"], "probability": int(ruling["weight"]), "close_date": close_date}
        yield Edit("opportunities", deal["id"], fields)
