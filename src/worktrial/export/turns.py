"""A trace as the turns of its conversation, which is how other formats see it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from worktrial.formats.record import Json
from worktrial.formats.trace import Call, Message, ModelRequest, Trace


@dataclass
class Move:
    """What the agent did with one reply of its model."""

    request: ModelRequest | None = None
    text: str = ""
    calls: list[tuple[str, Call]] = field(default_factory=list)
    """Each with an id that is unique in the trace."""


@dataclass
class Turn:
    heard: Message
    moves: list[Move] = field(default_factory=list)


def turns_of(trace: Trace) -> Iterator[Turn]:
    """Where no model request is recorded, each call is a move of its own."""
    turn = None
    for index, event in enumerate(trace.events):
        if isinstance(event, Message) and event.speaker != "agent":
            yield from [turn] if turn else []
            turn = Turn(event)
        elif turn is None:
            continue
        elif isinstance(event, ModelRequest) and event.speaker == "agent":
            turn.moves.append(Move(event))
        elif isinstance(event, Message):
            if not turn.moves or turn.moves[-1].text or turn.moves[-1].calls:
                turn.moves.append(Move())
            turn.moves[-1].text = event.text
        elif isinstance(event, Call) and not event.inner:
            if not turn.moves or (turn.moves[-1].calls and not turn.moves[-1].request):
                turn.moves.append(Move())
            turn.moves[-1].calls.append((f"call_{index}", event))
    yield from [turn] if turn else []


def as_made(call: Call) -> tuple[str, dict[str, Json]]:
    """The tool and arguments as the agent knew them."""
    return call.tool or call.operation, call.arguments if call.given is None else call.given
