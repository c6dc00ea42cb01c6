"""The tiers by name. Those that need a program to be running are opened in `backends/tiers.py`."""

from collections.abc import Callable, Sequence

from worktrial.company.view import Company
from worktrial.formats import entry_points
from worktrial.formats.errors import InputError, unknown
from worktrial.gateway.operations import Tier
from worktrial.gateway.tiers.cli import Cli
from worktrial.gateway.tiers.curated import Curated
from worktrial.gateway.tiers.plugin import plugin_tier
from worktrial.gateway.tiers.sql import Sql


def _api(company: Company) -> Tier:
    from worktrial.gateway.tiers.api import Api  # The vendors and their grammars are slow to import.

    return Api(company)


TIERS: dict[str, Callable[[Company], Tier]] = {
    "curated": Curated,
    "api": _api,
    "sql": Sql,
    "cli": Cli,
}


def tier_named(name: str, also: Sequence[str] = ()) -> Callable[[Company], Tier]:
    """Raises InputError for an unknown name or a broken plug-in. `also` are other names that it may have meant."""
    if name in TIERS:
        return TIERS[name]
    if name not in entry_points.installed("tiers"):
        raise InputError(unknown("tool tier", name, [*TIERS, *also, *entry_points.installed("tiers")]))
    tier = plugin_tier(name)
    return lambda company: tier
