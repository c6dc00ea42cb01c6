"""Files the policies on approvals, privacy and change in the shared drive."""

from functools import cache
from importlib.resources import files

import yaml

from worktrial.company import dates
from worktrial.company.generated_rows import GeneratedRows
from worktrial.company.ids import opaque


@cache
def policies() -> dict[str, str]:
    return dict(yaml.safe_load((files("worktrial.company.services") / "handbook.yaml").read_text(encoding="utf-8")))


def handbook(generated: GeneratedRows) -> None:
    limit = str(generated.draw.choice((250, 400, 500, 750)))
    folders = [row for row in generated.having("files", kind="folder") if "polic" in row["name"].lower()]
    for number, (name, text) in enumerate(policies().items()):
        written = dates.ago(generated.draw.randint(30, 150))
        generated.add(
            "files",
            id="1" + opaque("handbook", number, 15),
            name=name,
            kind="policy",
            parent_id=folders[0]["id"] if folders else None,
            owner_id=generated.rows["users"][0]["id"],
            content=text.replace("{limit}", limit).strip(),
            created_at=written,
            updated_at=written,
        )
