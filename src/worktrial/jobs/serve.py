"""Put a company on loopback, behind the vendors' APIs, MCP and its pages."""

import ssl
import tempfile
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from worktrial.backends.tiers import Tiers, check_tier, has_pages
from worktrial.company.building import open_company
from worktrial.company.errors import NotFoundError
from worktrial.company.view import Company
from worktrial.formats.errors import InputError, unknown
from worktrial.formats.record import Json
from worktrial.formats.settings import Settings
from worktrial.formats.trace import Event, Trace
from worktrial.gateway.faults.injector import Faults
from worktrial.gateway.faults.profiles import BUILT_IN, fault_profile
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.served_trial import ServedTrial
from worktrial.gateway.server import TrialServer
from worktrial.gateway.tiers.api import memory_of
from worktrial.gateway.vendor_routes import VendorRoutes
from worktrial.grading.diffs import Diff, diffs
from worktrial.web.logins import Entrance, Logins


@dataclass(frozen=True)
class Served:
    url: str
    company: Company
    trials: dict[str, ServedTrial]
    """By the address of the employee whose permissions each has."""
    authority: Path | None
    entrances: Sequence[Entrance]

    @property
    def facts(self) -> dict[str, Json]:
        email, trial = next(iter(self.trials.items()))
        facts: dict[str, Json] = {"url": self.url, "mcp": f"{self.url}/mcp", "token": trial.token, "email": email}
        facts["tokens"] = {email: trial.token for email, trial in self.trials.items()}
        facts["web"] = self.entrances[0].url
        facts["passwords"] = {entrance.user: entrance.password for entrance in self.entrances}
        return facts | ({"ca_file": str(self.authority)} if self.authority else {})

    @property
    def changed(self) -> list[Diff]:
        """Net of what was undone."""
        changes = tuple(change for change in self.company.changes if not self.company.tables[change.table].journal)
        return [diff for diff in diffs(Trace(agent="", task="", number=0, events=changes)) if diff.action]


@asynccontextmanager
async def serving(
    *,
    seed: int = 0,
    scale: int = 1,
    faults: str = "none",
    tools: str = "curated",
    port: int = 0,
    callers: Sequence[str] = (),
    token: str | None = None,
    tls: bool = False,
    legacy_search: bool = False,
    settings: Settings | None = None,
) -> AsyncIterator[Served]:
    """Each caller gets a token and faults of its own, and all see each other's writes."""
    if token is not None and not (
        len(token) >= 8 and token.isascii() and token.replace("-", "").replace("_", "").isalnum()
    ):
        raise InputError("--token takes at least 8 letters, digits, hyphens or underscores.")
    profile = fault_profile(faults)
    if faults in BUILT_IN:  # Their cap is for one task, and would leave a server faultless within a minute.
        profile = profile.model_copy(update={"max_faults": 1 << 60})
    settings = settings or Settings()
    check_tier(tools, settings)
    in_browser = has_pages(tools) or bool(profile.changes)
    shared = open_company(seed, scale)
    opened = [_view(shared, name) for name in callers or [shared.caller["id"]]]
    views = {view.caller["email"]: view for view in opened}
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="worktrial-"))) if tls else None
        server = TrialServer(port=port, tls=_certificate(folder) if folder else None)
        VendorRoutes(server, any_tier=True).mount()
        logins, tiers = Logins(server), Tiers(settings, await stack.enter_async_context(AsyncExitStack()))
        trials: dict[str, ServedTrial] = {}
        for email, view in views.items():
            memory_of(view)["legacy_search"] = legacy_search
            injector = Faults(profile, f"{seed}/serve/{email}", waits=True, in_browser=in_browser)
            injector.clock.credits_real_time = True
            gateway = Gateway(await stack.enter_async_context(tiers.backend(view, tools)), _Unkept(), injector)
            trials[email] = stack.enter_context(server.admit(gateway, None if trials else token))
        if len(views) == 1:  # With nobody to take turns with, its changes stay applied, and are not replayed each call.
            stack.enter_context(view.opened())
        await stack.enter_async_context(server)
        entrances = [stack.enter_context(logins.invite(trial, shared=True)) for trial in trials.values()]
        yield Served(server.url, shared, trials, folder and folder / "ca.pem", entrances)


def _view(shared: Company, name: str) -> Company:
    try:
        view = Company(shared.database, name)
    except NotFoundError:
        raise InputError(
            "--as: " + unknown("employee", name, [user["email"] for user in shared.where("users")])
        ) from None
    view.changes = shared.changes
    return view


def _certificate(folder: Path) -> tuple[Path, Path]:
    """Signed by an authority whose key is never stored. Its file holds the system's authorities too, since a client
    that is pointed at it trusts no other."""
    import trustme

    authority, server, system = trustme.CA(), folder / "server.pem", ssl.get_default_verify_paths().cafile
    authority.issue_cert("127.0.0.1", "localhost").private_key_and_cert_chain_pem.write_to_path(server)
    (folder / "ca.pem").write_bytes(authority.cert_pem.bytes() + (Path(system).read_bytes() if system else b""))
    return server, server


class _Unkept(list[Event]):
    """A server has no trace to keep, and one would grow for as long as it ran."""

    def append(self, event: Event) -> None:
        pass

    def __iadd__(self, events: Iterable[Event]) -> Self:  # type: ignore[override, misc]
        return self
