"""Which changes to the interface a trial met, and at which of them it is seen to have gone wrong."""

from collections.abc import Iterator, Sequence

from worktrial.formats.interface import ChangeKind, PageSeen, Redesigned
from worktrial.formats.trace import Call, Trace
from worktrial.formats.verdict import Recovery

_IN_THE_WAY: dict[ChangeKind, str] = {
    "whats_new": "the “what’s new” dialog",
    "expired_login": "the page that asks to sign in again",
    "slow_page": "a page that was still loading",
}
_QUOTES = ('"{}"', "'{}'", "“{}”")


def redesigned(trace: Trace, recoveries: Sequence[Recovery], *, failed: bool) -> Redesigned | None:
    """None for a trial that used no browser. A cause is named only where the trace shows one."""
    actions = [(call, call.page) for call in trace.calls if call.page]
    if not (actions or trace.redesign):
        return None
    met = tuple(dict.fromkeys(kind for _, page in actions for kind in page.changes))
    causes: dict[ChangeKind, str] = {}
    for kind, said in _causes(trace, actions, recoveries) if failed and met else ():
        causes.setdefault(kind, said)
    cause, evidence = next(iter(causes), None), " ".join(causes.values())
    met = tuple(dict.fromkeys([*met, *causes]))
    return Redesigned(drawn=trace.redesign, met=met, actions=len(actions), cause=cause, evidence=evidence)


def _causes(
    trace: Trace, actions: Sequence[tuple[Call, PageSeen]], recoveries: Sequence[Recovery]
) -> Iterator[tuple[ChangeKind, str]]:
    if "lost_submit" in trace.redesign:
        for each in recoveries:
            if each.fault == "ambiguous_write" and each.response == "repeated_blindly":
                yield "lost_submit", f"It sent {each.operation} again without looking whether it had landed."
    for place, (_, page) in enumerate(actions):
        usual = next((label for label in page.renamed if label.casefold() == (page.missed or "").casefold()), None)
        if usual and not _found_later(page.renamed[usual], [call for call, _ in actions[place + 1 :]]):
            yield (
                "renamed_labels",
                f"It looked for “{usual}” on {page.address}, which now reads “{page.renamed[usual]}”.",
            )
    last = actions[-1][1]
    for kind in _IN_THE_WAY.keys() & set(last.changes):
        yield kind, f"It never got past {_IN_THE_WAY[kind]}."
    # A browser of its own tells nobody what it missed, but an agent that stops for that quotes the label.
    last_words = "\n".join([trace.detail, *trace.agent_texts[-1:]])
    for usual, now in last.renamed.items():
        if any(quoted.format(usual) in last_words for quoted in _QUOTES):
            yield "renamed_labels", f"It stopped at {last.address} for want of “{usual}”, which now reads “{now}”."


def _found_later(label: str, later: Sequence[Call]) -> bool:
    """It used the new label, by its name or by the reference that a page gave it."""
    pages = "\n".join(call.reply for call in later)
    targets = [str(call.arguments.get("target")) for call in later if not call.error]
    return any(target.casefold() == label.casefold() or f'"{label}" [{target}]' in pages for target in targets)
