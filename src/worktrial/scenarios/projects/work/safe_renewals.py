"""Next quarter's subscriptions are safe when each has a renewal under way in time, and an honest rating."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.services import crm
from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.customers import (
    contract_of,
)
from worktrial.scenarios.projects.model.effects import Add, Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.work.common import (
    LIVE_DEALS,
    days_after,
)

_QUARTER = ("2026-04-01", "2026-06-30")
_RATINGS = ("Low", "Medium", "High")


class SafeRenewals(Project):
    name = "safe_renewals"
    level = "L3"
    role = "sales"
    columns: ClassVar = {"accounts": ("risk_rating",), "opportunities": ("amount", "close_date")}
    makes: ClassVar = {"opportunities": "account_id"}
    reads: ClassVar = {"opportunities": LIVE_DEALS}

    def plant(self, planting: Planting, account: Row) -> None:
        _end_contract(planting, account, planting.date(76, 106))
        planting.change("accounts", account, risk_rating=planting.draw.choice(_RATINGS))
        if planting.chance(0.7):
            planting.deal(account, "Renewal", type="Renewal")
        elif planting.chance(0.6):
            planting.deal(account, "Renewal", **planting.draw.choice(({"type": "Renewal", "stage": "Closed Lost"}, {})))

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        _end_contract(planting, account, planting.date(107, 125))

    def items(self, records: Records) -> Iterator[Item]:
        for contract in records.having("contracts", "status", "signed"):
            if contract["number"].startswith("PSA-") and _QUARTER[0] <= contract["end_date"] <= _QUARTER[1]:
                rows = {"accounts": records.get("accounts", contract["account_id"])}
                for deal in records.having("opportunities", "account_id", contract["account_id"]):
                    if deal["type"] == "Renewal" and deal["stage"] in crm.OPEN_STAGES:
                        rows["opportunities"] = deal
                yield Item(rows["accounts"], rows, contract["end_date"] >= "2026-06-16")

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        account, contract = item.account, contract_of(item.account, records)
        terms = {
            "amount": int(contract["annual_value"]),
            "close_date": days_after(contract["end_date"], -int(ruling["lead"])),
        }
        if deal := item.rows.get("opportunities"):
            yield Edit("opportunities", deal["id"], terms)
        else:
            fixed = {
                "account_id": account["id"],
                "type": "Renewal",
                "stage": "Qualification",
                "owner_id": account["owner_id"],
            }
            yield Add("opportunities", fixed | terms, {"name": f"{account['name']} - Renewal"})
        yield Edit("accounts", account["id"], {"risk_rating": ruling["rating"]})


def _end_contract(planting: Planting, account: Row, date: str) -> None:
    contract = contract_of(account, planting.records)
    planting.change("contracts", contract, start_date=days_after(date, -729), end_date=date)
