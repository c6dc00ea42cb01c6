"""What the built-in loop drops when long work outgrows the model's context."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from worktrial.formats.record import as_text
from worktrial.llm.messages import ModelTurn, Turn, UserTurn

_KEPT_SHARE = 0.5
_SHORTEST_REPLY = 500
_NOTICE = "[To make room, {} Read again whatever you still need. What you changed stays changed.]"


def with_room(turns: Sequence[Turn], notices: list[UserTurn]) -> tuple[list[Turn], str] | None:
    """About half as much, and what went, or None where nothing more can go. What people said always stays.

    `notices` holds the earlier notice to the model, which this replaces.
    """
    steps = [n for n, turn in enumerate(turns) if isinstance(turn, ModelTurn)]
    excess = sum(map(_size, turns)) * (1 - _KEPT_SHARE)
    gone: set[int] = set()
    for place in steps[:-1]:
        if excess <= 0:
            break
        step = [place, place + 1] if isinstance(turns[place + 1], list) else [place]
        gone.update(step)
        excess -= sum(_size(turns[n]) for n in step)
    if not gone:
        return _with_last_replies_cut(turns)
    dropped = _described([turns[n] for n in sorted(gone)])
    notice = UserTurn(_NOTICE.format(dropped))
    kept: list[Turn] = []
    for place, turn in enumerate(turns):
        if place == max(gone):
            kept.append(notice)
        elif place not in gone and not any(turn is earlier for earlier in notices):
            kept.append(turn)
    notices[:] = [notice]
    return kept, dropped


def _with_last_replies_cut(turns: Sequence[Turn]) -> tuple[list[Turn], str] | None:
    replies = turns[-1]
    if not isinstance(replies, list):
        return None
    longest = max(len(reply.text) for reply in replies) // 2
    if longest < _SHORTEST_REPLY:
        return None
    dropped = f"the latest replies were cut to {longest:,} characters each."
    cut = []
    for reply in replies:
        is_long = len(reply.text) > longest
        cut.append(replace(reply, text=f"{reply.text[:longest]}\n{_NOTICE.format(dropped)}") if is_long else reply)
    return [*turns[:-1], cut], dropped


def _described(turns: Sequence[Turn]) -> str:
    steps = [turn for turn in turns if isinstance(turn, ModelTurn)]
    calls = Counter(call.name for step in steps for call in step.calls)
    listed = ", ".join(f"{name} ×{times}" for name, times in calls.most_common()) or "no calls"
    return f"the {len(steps):,} oldest steps were dropped, {sum(map(_size, turns)):,} characters in all: {listed}."


def _size(turn: Turn) -> int:
    if isinstance(turn, list):
        return sum(len(reply.text) for reply in turn)
    calls = turn.calls if isinstance(turn, ModelTurn) else ()
    return len(turn.text) + sum(len(as_text(call.arguments)) for call in calls)
