"""Decide who outside keeps each customer's workspace, and where the workspace is filed."""

from collections.abc import Iterator
from typing import ClassVar

from worktrial.company import dates
from worktrial.company.services.files import FOLDER
from worktrial.company.tables import Row
from worktrial.company.view import ASSISTANT
from worktrial.scenarios.projects.model.customers import (
    DAY_TO_DAY,
    account_of_address,
    contact_of,
    family_name,
)
from worktrial.scenarios.projects.model.effects import Edit, Effect, Remove
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Item, Project, Ruling
from worktrial.scenarios.projects.model.records import Records

_HOME = "Customer workspaces"
_FOLDERS = (_HOME, "Workspace archive", "Workspace quarantine", "Workspace templates")


class WorkspaceReview(Project):
    name = "workspace_review"
    level = "batch"
    role = "operations"
    columns: ClassVar = {"files": ("parent_id",), "shares": ()}
    reads: ClassVar = {"files": {"text": "workspace"}, "shares": {}}

    def plant(self, planting: Planting, account: Row) -> None:
        _add_workspace(planting, account, _HOME)

    def plant_decoy(self, planting: Planting, account: Row) -> None:
        _add_workspace(planting, account, planting.draw.choice(_FOLDERS[1:]))

    def items(self, records: Records) -> Iterator[Item]:
        for file in records.having("files", "parent_id", _folder(records, _HOME)):
            (share,) = records.having("shares", "file_id", file["id"])
            if account := account_of_address(share["email"], records):
                yield Item(account, {"files": file, "shares": share}, share["role"] == "writer")

    def work(self, item: Item, ruling: Ruling, records: Records) -> Iterator[Effect]:
        if ruling["access"] == "removed":
            yield Remove("shares", item.rows["shares"]["id"])
        yield Edit("files", item.rows["files"]["id"], {"parent_id": _folder(records, ruling["folder"])})


def _folder(records: Records, name: str) -> str:
    return str(records.having("files", "name", name)[0]["id"])


def _add_workspace(planting: Planting, account: Row, folder: str) -> None:
    records = planting.records
    for name in (each for each in _FOLDERS if not records.having("files", "name", each)):
        planting.add("files", name=name, kind="folder", mime_type=FOLDER, owner_id=ASSISTANT, created_at=dates.ago(400))
    file = planting.add(
        "files",
        name=f"{family_name(account)} workspace",
        parent_id=_folder(records, folder),
        owner_id=account["owner_id"],
        content="Our shared plan, open questions and test results.",
    )
    guest = contact_of(account, DAY_TO_DAY, records)["email"]
    planting.add("shares", file_id=file["id"], email=guest, role=planting.draw.choice(("reader", "reader", "writer")))
