"""Where in the simulated company a task starts."""

from worktrial.formats.record import Json, Record

FINISH = "finish"
"""The operation by which an agent reports back and ends its turn."""
STATUSES = ("done", "blocked", "declined")


class SetupRow(Record):
    """A row that is added, or changed where its `id` exists, before the trial."""

    table: str
    row: dict[str, Json]
    delete: bool = False


class CompanySetting(Record):
    seed: int | None = None
    """By default, the command's `--seed`."""
    caller: str | None = None
    """The employee whose access the agent has, by id, address or name. By default, the service account."""
    granted: tuple[str, ...] = ()
    revoked: tuple[str, ...] = ()
    """Permissions or globs, such as `crm.write`."""
    setup: tuple[SetupRow, ...] = ()
    records: dict[str, tuple[dict[str, Json], ...]] = {}
    """By table, more rows that the company holds from the start. They are loaded in bulk, unchecked, and stay out of
    the trace."""
    fingerprint: str = ""
    """Of the company at 1×, filled in when the suite is opened, so that the task's hash covers it."""
