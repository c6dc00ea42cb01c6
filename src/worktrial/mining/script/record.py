"""The requester's script, and what writing it showed of the logged calls."""

from dataclasses import dataclass

from worktrial.formats.people import Agreement, Line
from worktrial.mining.intake.instance import Instance
from worktrial.mining.request.opening import Request


@dataclass(frozen=True)
class RequesterScript:
    instance: Instance
    """Without a mistake that the logged agent made and undid."""
    lines: tuple[Line, ...] = ()
    agreement: Agreement | None = None
    approved: frozenset[int] = frozenset()
    """The number of each logged write that came after a go-ahead."""
    came_along: frozenset[int] = frozenset()
    """Those of them that followed another write on the same go-ahead."""
    tried_unasked: frozenset[str] = frozenset()
    """The tools that refused a write which the logged agent tried before any go-ahead."""
    superseded: frozenset[int] = frozenset()
    """The number of each logged write that a later one overwrote."""
    unchosen: frozenset[str] = frozenset()
    """Arguments for which the logged agent took one of several that would have done."""
    offered: frozenset[str] = frozenset()
    """Arguments that the agent picked from what was on offer, within bounds that only the user's words give."""
    picked: bool = False
    """Before the first write, the user chose among things that the agent had found."""
    corrected: bool = False
    """The user had to put the logged agent right."""

    def all_said(self, request: Request) -> str:
        """All that the agent under test may hear."""
        return "\n".join([request.prompt, *(line.say for line in self.lines)])
