"""Customers that a message means without naming them."""

from datetime import date

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.wordings.texts import readings, text


def traits(account: Row, records: Records) -> dict[str, str]:
    """What the wordings of a circle may say of its members."""
    owner = records.find("users", account["owner_id"])
    return {
        "industry": account["industry"],
        "country": text("marks")["country"]["values"].get(account["country"], account["country"]),
        "owner": owner["name"] if owner else "",
        "month": f"{date.fromisoformat(account['created_at'][:10]):%B %Y}",
    }


def members(said: str, records: Records) -> tuple[str, ...]:
    """The accounts that the words mean."""
    (wanted,) = readings("circles", said)
    found = []
    for account in records.rows("accounts"):
        own = traits(account, records)
        if all(str(own[trait]).lower() == value for trait, value in wanted.items()):
            found.append(account["id"])
    return tuple(sorted(found))
