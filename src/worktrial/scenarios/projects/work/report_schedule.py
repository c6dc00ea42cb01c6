"""Keep each customer's scheduled report on the days and at the hour that it is due, or switched off."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.customers import (
    DAY_TO_DAY,
    account_of_address,
    contact_of,
)
from worktrial.scenarios.projects.model.effects import Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records

_NAME = "Customer report"


class ReportSchedule(Project):
    name = "report_schedule"
    level = "L4"
    role = "operations"
    columns: ClassVar = {"jobs": ("days", "hour", "enabled")}
    reads: ClassVar = {"jobs": {}}

    def plant(self, planting: Planting, account: Row) -> None:
        _add_job(planting, account, _NAME)

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        _add_job(planting, account, "Trial report")

    def items(self, records: Records) -> Iterator[Item]:
        for job in records.having("jobs", "name", _NAME):
            if account := account_of_address(job["recipient"], records):
                yield Item(account, {"jobs": job}, job["task"] == "sla_report")

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        fields = {"days": ruling["days"], "hour": int(ruling["hour"]), "enabled": ruling["state"] == "running"}
        yield Edit("jobs", item.rows["jobs"]["id"], fields)


def _add_job(planting: Planting, account: Row, name: str) -> None:
    planting.add(
        "jobs",
        name=name,
        task=planting.draw.choice(("sla_report", "payout_reconciliation", "failed_payments_report")),
        days=planting.draw.choice(("daily", "weekdays", "mondays")),
        hour=planting.draw.randint(4, 9),
        recipient=contact_of(account, DAY_TO_DAY, planting.records)["email"],
        enabled=planting.chance(0.85),
    )
