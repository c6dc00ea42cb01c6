"""Keep each of April's reviews as long as it should be, with the right host, or called off."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company import dates
from worktrial.company.generator.wording import DOMAIN
from worktrial.company.tables import Row
from worktrial.company.view import ASSISTANT
from worktrial.scenarios.projects.model.customers import (
    DAY_TO_DAY,
    account_of_address,
    contact_of,
    employee,
)
from worktrial.scenarios.projects.model.effects import Edit, Effect
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records

_TITLE = "Service review"


class ServiceReviews(Project):
    name = "service_reviews"
    level = "L4"
    role = "support"
    columns: ClassVar = {"events": ("ends_at", "attendees", "status")}
    reads: ClassVar = {"events": {"text": _TITLE}}

    def plant(self, planting: Planting, account: Row) -> None:
        _add_meeting(planting, account, planting.date(16, 45))

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        _add_meeting(planting, account, planting.date(46, 60))

    def items(self, records: Records) -> Iterator[Item]:
        for event in records.having("events", "title", _TITLE):
            if event["starts_at"].startswith("2026-04") and (account := account_of_address(_guest(event), records)):
                yield Item(account, {"events": event}, event["starts_at"] < "2026-04-11")

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        event = item.rows["events"]
        attendees = [_guest(event), employee(ruling["host"], records, item.account)["email"]]
        ends_at = dates.later(event["starts_at"], minutes=int(ruling["length"]))
        yield Edit("events", event["id"], {"ends_at": ends_at, "attendees": attendees, "status": ruling["status"]})


def _guest(event: Row) -> str:
    return str(next((each for each in event["attendees"] if not each.endswith(DOMAIN)), ""))


def _add_meeting(planting: Planting, account: Row, date: str) -> None:
    records, starts_at = planting.records, f"{date}T{planting.draw.randint(8, 16):02d}:00:00Z"
    planting.add(
        "events",
        title=_TITLE,
        organizer=records.get("users", ASSISTANT)["email"],
        attendees=[contact_of(account, DAY_TO_DAY, records)["email"], employee("owner", records, account)["email"]],
        starts_at=starts_at,
        ends_at=dates.later(starts_at, minutes=planting.draw.choice((30, 60))),
        status="confirmed",
    )
