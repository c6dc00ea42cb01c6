"""A request's body, within the limit on a call's arguments."""

from starlette.requests import ClientDisconnect, Request

from worktrial.gateway.arguments import MAX_ARGUMENTS


async def body_of(request: Request) -> bytes:
    """Raises ValueError, in words meant for the client."""
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > MAX_ARGUMENTS:
                raise ValueError(f"The request is larger than {MAX_ARGUMENTS >> 20} MB.")
    except ClientDisconnect:
        raise ValueError("The request was cut short.") from None
    return bytes(data)
