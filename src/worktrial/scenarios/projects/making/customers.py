"""The subscription customers that projects are about, and the few more employees that they need."""

from collections.abc import Iterator
from itertools import product

from worktrial.company import dates
from worktrial.company.generated_rows import GeneratedRows
from worktrial.company.generator import wording
from worktrial.company.ids import chat_id, crm_id, opaque
from worktrial.company.tables import Row
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.model.customers import DAY_TO_DAY, SIGNATORY, family_name
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.wordings.texts import text

_LEAVERS = 3


class Registrar:
    """Gives out names and numbers that nobody else in the company has."""

    def __init__(self, planting: Planting, base: GeneratedRows, dials: Dials) -> None:
        self._planting = planting
        self._dials = dials
        draw = self._draw = planting.draw
        taken = {user["name"] for user in base.rows["users"]}
        taken |= {f"{row['first_name']} {row['last_name']}" for row in base.rows["contacts"]}
        people = [
            pair
            for pair in product(wording.text("first_names"), wording.text("last_names"))
            if " ".join(pair) not in taken
        ]
        self._people = iter(draw.sample(people, len(people) // 2))
        families = sorted(
            {start + end for start, end in product(text("name_starts"), text("name_ends"))}
            - set(map(family_name, base.rows["accounts"]))
        )
        self._families = iter(draw.sample(families, len(families)))
        numbers = {account["external_id"] for account in base.rows["accounts"]}
        self._numbers = (f"CUS-{n}" for n in draw.sample(range(10_000, 99_999), 600) if f"CUS-{n}" not in numbers)
        self._contracts = iter(draw.sample(range(3000, 9999), 1500))

    def hire(self) -> None:
        boss = self._planting.colleague("sales_manager")["id"]
        posts = [(*post, True) for post in text("near_posts")] + [
            ("Account Executive", "Sales", "sales_rep", False)
        ] * _LEAVERS
        for title, department, role, active in posts:
            id, name = self._planting.new_id("users"), " ".join(next(self._people))
            number = int(id[1:])
            self._planting.add(
                "users",
                id=id,
                name=name,
                email=f"{name.lower().replace(' ', '.')}@{wording.DOMAIN}",
                title=title,
                department=department,
                role=role,
                manager_id=boss if department == "Sales" else None,
                active=active,
                crm_id=crm_id("005", number),
                helpdesk_id=str(380_000_000 + number),
                tracker_id=opaque("user", number, 24),
                chat_id=chat_id("U", number),
            )

    def customers(self, count: int) -> list[Row]:
        made: list[Row] = []
        alone: list[Row] = []
        for _ in range(count):
            twin = (
                alone.pop(self._draw.randrange(len(alone)))
                if alone and self._planting.chance(self._dials.look_alikes)
                else None
            )
            heads = [each for each in made if not each.get("parent_id")]
            parent = self._draw.choice(heads) if heads and self._planting.chance(self._dials.subsidiaries) else None
            made.append(self._customer(twin, parent))
            alone += [] if twin else made[-1:]
        return self._draw.sample(made, count)

    def _customer(self, twin: Row | None, parent: Row | None) -> Row:
        planting, draw = self._planting, self._draw
        family = family_name(twin) if twin else next(self._families)
        country = draw.choice([each for each in text("legal_forms") if not twin or each != twin["country"]])
        industry = twin["industry"] if twin else draw.choice(list(text("trades")))
        trade = twin["name"].split()[1] if twin else draw.choice(text("trades")[industry])
        form, since = text("legal_forms")[country], dates.ago(draw.randint(800, 1700))
        account = planting.add(
            "accounts",
            name=f"{family} {trade} {form}",
            external_id=next(self._numbers),
            status="customer",
            domain=f"{family}{f'-{form}' if twin else ''}.example".lower(),
            industry=industry,
            country=country,
            segment=draw.choice(text("marks")["segment"]["values"]),
            arr=12_000 * draw.randint(2, 32),
            owner_id=planting.colleague("sales_rep")["id"],
            parent_id=parent and parent["id"],
            risk_rating="Low",
            created_at=since,
        )
        planting.add(
            "organizations",
            name=f"{family} {trade}",
            external_id=account["external_id"],
            domain=account["domain"],
            created_at=since,
        )
        titles = [
            SIGNATORY,
            DAY_TO_DAY,
            *draw.sample(text("other_titles"), int(self._dials.noise > 2 and planting.chance(0.5))),
        ]
        for title in draw.sample(titles, len(titles)):
            self._contact(account, title)
        for terms in self._contract_terms(account):
            tier = draw.choice(text("marks")["tier"]["values"])
            planting.add(
                "contracts", account_id=account["id"], number=f"PSA-{next(self._contracts)}", sla_tier=tier, **terms
            )
        return account

    def _contact(self, account: Row, title: str) -> None:
        (first, last), id = next(self._people), self._planting.new_id("contacts")
        self._planting.add(
            "contacts",
            id=id,
            account_id=account["id"],
            first_name=first,
            last_name=last,
            email=f"{first}.{last}@{account['domain']}".lower(),
            title=title,
            helpdesk_id=str(390_000_000 + int(id[5:15])),
            created_at=account["created_at"],
        )

    def _contract_terms(self, account: Row) -> Iterator[Row]:
        ends = self._draw.randint(200, 340)
        terms = {"signed": ends - 729}
        if self._dials.joins > 1 and self._planting.chance(0.4):
            terms |= self._draw.choice(({"draft": ends + 1}, {"expired": ends - 1459}))
        for status, starts in terms.items():
            yield {
                "status": status,
                "start_date": dates.day(starts),
                "end_date": dates.day(starts + 729),
                "annual_value": account["arr"] + (0 if status == "signed" else 12_000),
                "created_at": dates.ago(max(-starts, 0) + self._draw.randint(5, 30)),
            }
