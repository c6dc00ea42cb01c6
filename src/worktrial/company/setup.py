"""From a task's setting to the view that its trial starts with, and back."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import apsw

from worktrial.company.building import open_company
from worktrial.company.database import Database
from worktrial.company.errors import InvalidError, NotFoundError
from worktrial.company.view import Company
from worktrial.formats.company import CompanySetting, SetupRow
from worktrial.formats.errors import unknown
from worktrial.formats.trace import Change


class _Filled(NamedTuple):
    setting: CompanySetting
    base: Database
    database: Database


_last_filled: list[_Filled] = []
"""Kept because a task's trials come together, and copying a database is far quicker than filling one."""
_filling = threading.Lock()


def company_for(setting: CompanySetting, scale: int = 1, seed: int = 0) -> Company:
    """Raises CompanyError for a caller or a row that does not fit."""
    company = open_company(
        seed if setting.seed is None else setting.seed, scale, None, setting.granted, setting.revoked
    )
    if setting.records:
        _give_own_copy(company, setting)
    with company.opened():
        with company.acting("setup"):
            for step in setting.setup:
                apply(step, company)
        if setting.caller:
            company.caller = company.user(setting.caller)
    return company


@contextmanager
def trial_company(setting: CompanySetting, scale: int, seed: int) -> Iterator[Company]:
    company = company_for(setting, scale, seed)
    try:
        yield company
    finally:
        if setting.records:
            company.database.close()


def apply(step: SetupRow, company: Company) -> None:
    id, fields = str(step.row.get("id")), {key: value for key, value in step.row.items() if key != "id"}
    if step.delete:
        company.delete(step.table, id)
    elif step.table in company.tables and company.count(step.table, "id = ?", id):
        company.update(step.table, id, **fields)
    else:
        company.insert(step.table, **step.row)


def _give_own_copy(company: Company, setting: CompanySetting) -> None:
    """A shared database applies a view's changes anew for each call, which thousands of rows would make too slow."""
    with _filling:
        if not _last_filled or _last_filled[0].setting is not setting or _last_filled[0].base is not company.database:
            for old in _last_filled:
                old.database.close()
            _last_filled.clear()
            _last_filled.append(_Filled(setting, company.database, _filled(company.database, setting)))
        company.database = _last_filled[0].database.copy()
    company.database.viewer = company


def _filled(base: Database, setting: CompanySetting) -> Database:
    own = base.copy()
    with own.connection:
        for name, rows in setting.records.items():
            if (table := own.tables.get(name)) is None:
                raise NotFoundError(unknown("table", name, own.tables))
            for column in set().union(*rows):
                table.column(column)
            try:
                own.connection.executemany(table.upsert, map(table.stored, rows))
            except (apsw.ConstraintError, TypeError):
                raise InvalidError(f"each of the records of {name} needs an id, and plain values.") from None
    return own


def setup_rows(changes: Sequence[Change]) -> Iterator[SetupRow]:
    for change in changes:
        before, after = change.before or {}, change.after or {}
        differing = {key: value for key, value in after.items() if value != before.get(key) or key == "updated_at"}
        yield SetupRow(table=change.table, row={"id": change.id, **differing}, delete=change.after is None)
