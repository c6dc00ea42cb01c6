"""Adds rows, with ids and times that say nothing of which ones matter."""

import random
from collections.abc import Callable

from worktrial.company import dates
from worktrial.company.generator.wording import DAY, at
from worktrial.company.ids import NEW, crm_id, opaque
from worktrial.company.tables import Row
from worktrial.formats.company import SetupRow
from worktrial.formats.record import Json
from worktrial.scenarios.projects.model.customers import DAY_TO_DAY, contact_of
from worktrial.scenarios.projects.model.records import Records

_FAR = NEW + 100_000
"""Beyond the ids that a trial gives out."""
_IDS: dict[str, tuple[int, Callable[[int], str]]] = {
    "accounts": (90_000, lambda n: crm_id("001", _FAR + n)),
    "contacts": (90_000, lambda n: crm_id("003", _FAR + n)),
    "opportunities": (90_000, lambda n: crm_id("006", _FAR + n)),
    "contracts": (90_000, lambda n: crm_id("800", _FAR + n)),
    "organizations": (500_000, lambda n: str(360_100_000 + n)),
    "tickets": (9_000, lambda n: str(600_200 + n)),
    "ticket_comments": (90_000_000, lambda n: str(7_100_000_000 + n)),
    "issues": (800, lambda n: f"PAY-{140_100 + n}"),
    "charges": (9_000, lambda n: f"CH-{60_000 + n}"),
    "refunds": (4_000, lambda n: f"RF-{3_000 + n}"),
    "jobs": (8_000, lambda n: f"job-{1_000 + n}"),
    "shares": (900_000, lambda n: str(48_000_000 + n)),
    "users": (800, lambda n: f"E{1_100 + n}"),
    "files": (10**12, lambda n: "1" + opaque("file", n, 15)),
    "messages": (10**12, lambda n: f"msg-{opaque('message', n)}"),
    "emails": (10**12, lambda n: f"em-{opaque('email', n)}"),
    "events": (10**12, lambda n: f"ev-{opaque('event', n)}"),
}
_UNSTAMPED = ("emails", "users")
_NEVER_UPDATED = ("ticket_comments", "charges", "refunds", "shares", "channels")
_WORKING_DAYS_AGO = [days for days in range(3, 70) if days % 7 not in (1, 2)]


class Planting:
    def __init__(self, records: Records, draw: random.Random) -> None:
        self.records = records
        self.draw = draw
        self.day = 0
        """From 1, the morning on which the rows appear, counted from the first day."""
        self.overnight: list[SetupRow] = []

    def chance(self, probability: float) -> bool:
        return self.draw.random() < probability

    def minutes_ago(self, within_days: int = 70) -> int:
        """A moment in office hours, or early on the morning that is being made."""
        if self.day:
            return self.draw.randrange(60, 180) - self.day * DAY
        days = self.draw.choice(_WORKING_DAYS_AGO[: within_days * 5 // 7])
        return days * DAY - self.draw.randrange(420)

    def moment(self, within_days: int = 70) -> str:
        return at(self.minutes_ago(within_days))

    def date(self, earliest: int, latest: int) -> str:
        """So many days from the first."""
        return dates.day(self.draw.randint(earliest, latest))

    def new_id(self, table: str) -> str:
        room, form = _IDS[table]
        while self.records.find(table, id := form(self.draw.randrange(room))):
            continue
        return id

    def add(self, table: str, /, **fields: Json) -> Row:
        row = {"id": fields.pop("id", None) or self.new_id(table), **fields}
        if table not in _UNSTAMPED:
            row["created_at"] = row.get("created_at") or self.moment(21)
        if table not in (*_UNSTAMPED, *_NEVER_UPDATED):
            row["updated_at"] = row["created_at"]
        if self.day:
            self.overnight.append(SetupRow(table=table, row=row))
        return self.records.put(table, row)

    def change(self, table: str, row: Row, /, **fields: Json) -> Row:
        if self.day:
            self.overnight.append(SetupRow(table=table, row={"id": row["id"], **fields}))
        return self.records.put(table, self.records.get(table, row["id"]) | fields)

    def colleague(self, role: str) -> Row:
        return self.draw.choice([user for user in self.records.having("users", "role", role) if user["active"]])

    def ticket(self, account: Row, subject: str, description: str, **fields: Json) -> Row:
        (organization,) = self.records.having("organizations", "external_id", account["external_id"])
        usual = {
            "status": self.draw.choice(("new", "open", "open", "pending")),
            "priority": self.draw.choice(("P2", "P3", "P3", "P4")),
            "type": self.draw.choice(("incident", "question", "task")),
            "organization_id": organization["id"],
            "requester_id": contact_of(account, DAY_TO_DAY, self.records)["id"],
            "assignee_id": self.colleague("support_agent")["id"],
            "tags": [],
        }
        row = usual | fields
        if row["status"] == "solved":
            row["created_at"] = row["solved_at"] = row.get("created_at") or self.moment(21)
        return self.add("tickets", subject=subject, description=description, **row)

    def deal(self, account: Row, name: str, **fields: Json) -> Row:
        usual = {
            "type": "Expansion",
            "stage": self.draw.choice(("Qualification", "Proposal", "Negotiation")),
            "amount": self.draw.randrange(10_000, 120_000, 500),
            "probability": self.draw.randrange(10, 95, 5),
            "close_date": self.date(16, 105),
            "owner_id": account["owner_id"],
        }
        return self.add("opportunities", account_id=account["id"], name=f"{account['name']} - {name}", **usual | fields)

    def charge(self, account: Row, description: str, amount: int, **fields: Json) -> Row:
        return self.add("charges", account_id=account["id"], description=description, amount=amount, **fields)

    def refund(self, charge: Row, amount: int) -> Row:
        return self.add(
            "refunds",
            charge_id=charge["id"],
            amount=amount,
            reason="Agreed with the customer",
            issued_by=self.colleague("finance")["id"],
            created_at=dates.later(charge["created_at"], minutes=self.draw.randrange(5, 50)),
        )
