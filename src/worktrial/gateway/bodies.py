"""A request's body, within the limit on a call's arguments."""

from starlette.requests import ClientDisconnect, Request

from worktrial.gateway.arguments import MAX_ARGUMENTS


async def body_of(request: Request, most: int = MAX_ARGUMENTS) -> bytes:
    """Raises ValueError, in words meant for the client."""
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > most:
                raise ValueError(f"The request is larger than {most >> 20} MB.")
    except ClientDisconnect:
        raise ValueError("The request was cut short.") from None
    return bytes(data)
