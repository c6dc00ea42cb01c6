"""The web tier's stored records: changes to the interface, and the pages that an agent saw."""

from typing import Literal, TypeAlias

from pydantic import Field

from worktrial.formats.record import Record

WEB = "web"
"""The tier's name."""
REDESIGN = "redesign"
"""The built-in profile of changes."""
ACTIONS_A_CALL = 5
"""About what one call of another tier takes in a browser. A trial's limits are raised by as much."""
SCREENSHOT = "browser_screenshot"
VISIT = "browser.visit"
"""In a trace, a request for a page by a browser that is not worktrial's."""

ChangeKind: TypeAlias = Literal[
    "renamed_labels",
    "moved_fields",
    "column_order",
    "page_size",
    "cookie_banner",
    "whats_new",
    "expired_login",
    "slow_page",
    "lost_submit",
]


class ChangeRule(Record):
    kind: ChangeKind
    rate: float = Field(default=1, ge=0, le=1)
    """The chance that a trial has this change."""


class PageSeen(Record):
    """Where an action in a browser left the agent. The call's reply holds what the page said."""

    address: str
    title: str = ""
    changes: tuple[ChangeKind, ...] = ()
    """Those that showed on this page."""
    renamed: dict[str, str] = {}
    """Each label that this page showed in place of the usual one, by the usual one. Also the one that was `missed`."""
    missed: str | None = None
    """The control that the agent asked for, and that the page did not offer."""
    screenshot: str | None = Field(default=None, repr=False, pattern=r"^[A-Za-z0-9+/=]*$")
    """A PNG file in base64, where the agent asked for one."""


class Redesigned(Record):
    """One trial in a browser, and what a changed interface did to it."""

    drawn: tuple[ChangeKind, ...] = ()
    met: tuple[ChangeKind, ...] = ()
    """Those of `drawn` that showed on a page that the agent opened."""
    actions: int = 0
    """In the browser."""
    cause: ChangeKind | None = None
    """The change at which a failed trial is seen to have gone wrong. Where there are several, `evidence` has each."""
    evidence: str = ""
