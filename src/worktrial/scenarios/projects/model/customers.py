"""What the records say of a customer, by the handbook's definitions."""

from worktrial.company.tables import Row
from worktrial.formats.traps import Trap
from worktrial.scenarios.projects.model.records import Records

SIGNATORY, DAY_TO_DAY = "Authorised Signatory", "Operations Lead"
REVENUES = (96_000, 180_000, 300_000)
LONG_STANDING = "2023-01-01"
MARK_TRAPS = (Trap.WRONG_CONTRACT, Trap.MISSED_GROUP)
_TITLES = {
    "finance": "Chief Financial Officer",
    "operations": "Chief Operating Officer",
    "support": "VP Support",
    "engineering": "Chief Technology Officer",
    "product": "VP Product",
    "enterprise": "VP Sales, Enterprise",
    "commercial": "VP Sales, Commercial",
}


def marks_of(account: Row, records: Records, trap: Trap | None = None) -> frozenset[str]:
    """Each thing that a rule may ask about, and that is so."""
    parent = records.find("accounts", account.get("parent_id"))
    holder = parent if parent and trap is not Trap.MISSED_GROUP else account
    contract = _other_contract(holder, records) if trap is Trap.WRONG_CONTRACT else contract_of(holder, records)
    marks = [f"{trait}:{account[trait]}" for trait in ("segment", "country", "industry")]
    marks += [f"tier:{contract['sla_tier']}", *(f"revenue:{least}" for least in REVENUES if account["arr"] >= least)]
    marks += ["subsidiary"] * bool(parent) + ["long_standing"] * (account["created_at"] < LONG_STANDING)
    return frozenset(marks)


def contract_of(account: Row, records: Records) -> Row:
    (signed,) = (
        each for each in records.having("contracts", "account_id", account["id"]) if each["status"] == "signed"
    )
    return signed


def contact_of(account: Row, title: str, records: Records) -> Row:
    (found,) = (each for each in records.having("contacts", "account_id", account["id"]) if each["title"] == title)
    return found


def account_of_ticket(ticket: Row, records: Records) -> Row:
    organization = records.get("organizations", ticket["organization_id"])
    (account,) = records.having("accounts", "external_id", organization["external_id"])
    return account


def account_of_address(address: str, records: Records) -> Row | None:
    contacts = records.having("contacts", "email", address)
    return records.get("accounts", contacts[0]["account_id"]) if contacts else None


def employee(post: str, records: Records, account: Row | None = None) -> Row:
    """`owner` and `manager` are the account's owner and theirs. Any other post has one holder."""
    if post in _TITLES:
        return records.having("users", "title", _TITLES[post])[0]
    assert account
    owner = records.get("users", account["owner_id"])
    return owner if post == "owner" else records.get("users", owner["manager_id"])


def family_name(account: Row) -> str:
    return str(account["name"]).partition(" ")[0]


def _other_contract(account: Row, records: Records) -> Row:
    contracts = records.having("contracts", "account_id", account["id"])
    return max(contracts, key=lambda each: (each["status"] != "signed", each["created_at"], each["id"]))
