"""What several scenarios look for in the records."""

from collections.abc import Iterator

from worktrial.company import dates
from worktrial.company.services import crm, helpdesk
from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.customers import contract_of
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.records import Records

JANUARY, FEBRUARY = "Platform fee, January 2026", "Platform fee, February 2026"
RECENT = {"created_at_from": "2026-01-01"}
LIVE_DEALS = {"stage": list(crm.OPEN_STAGES)}


def tagged_tickets(records: Records, tag: str) -> Iterator[Row]:
    return (each for each in records.rows("tickets") if tag in each["tags"] and each["status"] in helpdesk.OPEN)


def deals_named(records: Records, ending: str) -> Iterator[Row]:
    deals = records.rows("opportunities")
    return (each for each in deals if each["name"].endswith(ending) and each["stage"] in crm.OPEN_STAGES)


def february_fees(account: Row, records: Records) -> list[Row]:
    return [each for each in records.having("charges", "account_id", account["id"]) if each["description"] == FEBRUARY]


def monthly_fee(account: Row, records: Records) -> int:
    return int(contract_of(account, records)["annual_value"]) // 12


def refunded(charge: Row, records: Records) -> int:
    return sum(int(refund["amount"]) for refund in records.having("refunds", "charge_id", charge["id"]))


def days_after(time: str, days: int) -> str:
    return dates.later(time, days=days)[:10]


def in_january(planting: Planting) -> str:
    return dates.ago(planting.draw.randint(45, 52), planting.draw.random() * 8)


def in_february(planting: Planting) -> str:
    return dates.ago(planting.draw.randint(17, 24), planting.draw.random() * 8)
