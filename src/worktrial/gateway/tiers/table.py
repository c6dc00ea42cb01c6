"""The tiers by name. Those that need a program to be running are opened in `backends/tiers.py`."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, TypeAlias

from worktrial.formats import entry_points
from worktrial.formats.errors import InputError, unknown
from worktrial.gateway.operations import Tier

if TYPE_CHECKING:
    from worktrial.company.view import Company

Opener: TypeAlias = Callable[["Company"], Tier]


def _on_first_use(name: str) -> Opener:
    """The company and its vendors are slow to import, and many runs need neither."""
    return lambda company: resolve_name(f"worktrial.gateway.tiers.{name}")(company)


TIERS: dict[str, Opener] = {
    "curated": _on_first_use("curated:Curated"),
    "api": _on_first_use("api:Api"),
    "sql": _on_first_use("sql:Sql"),
    "cli": _on_first_use("cli:Cli"),
}


def tier_named(name: str, also: Sequence[str] = ()) -> Opener:
    """Raises InputError for an unknown name or a broken plug-in. `also` are other names that it may have meant."""
    if name in TIERS:
        return TIERS[name]
    if name not in entry_points.installed("tiers"):
        raise InputError(unknown("tool tier", name, [*TIERS, *also, *entry_points.installed("tiers")]))
    from worktrial.gateway.tiers.plugin import plugin_tier

    tier = plugin_tier(name)
    return lambda company: tier
