"""The vendors' APIs over HTTP, each at its own paths on the trial server."""

import re
import secrets
from dataclasses import replace
from email import policy
from email.parser import BytesParser
from urllib.parse import parse_qs

from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from worktrial.company.vendors.catalogue import api_of
from worktrial.company.vendors.exchange import Api, Reply, Request
from worktrial.company.view import Company
from worktrial.formats.faults import RENEW
from worktrial.formats.record import Json, as_text, loads, too_deep
from worktrial.gateway.bodies import body_of
from worktrial.gateway.served_trial import ServedTrial
from worktrial.gateway.server import TrialServer
from worktrial.gateway.tiers.api import exchange_for, memory_of

_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
_TOKEN_PATHS = ("/token", "/oauth/token", "/oauth/tokens", "/services/oauth2/token", "/api/oauth.v2.access")
_MAX_UPLOADS = 20


class VendorRoutes:
    def __init__(self, server: TrialServer, *, any_tier: bool = False) -> None:
        """In a run, only a trial of the `api` tier may use them: any other would no longer test its own tier."""
        self.server = server
        self.any_tier = any_tier

    def mount(self) -> None:
        self.server.router.routes += [Route(path, self._renew, methods=["POST"]) for path in _TOKEN_PATHS]
        for start in ("rest", "services", "drive", "upload", "api"):
            self.server.router.routes.append(Route(f"/{start}/{{path:path}}", self._serve, methods=_METHODS))

    async def _serve(self, http: HttpRequest) -> Response:
        path = http.scope["raw_path"].decode("latin-1")
        if (api := api_of(path)) is None:
            return _response(Reply(404, {"error": {"message": "No vendor's API has this path."}}))
        try:
            request = await _read(http, path)
        except ValueError as error:
            return _response(api.refusal("unreadable", str(error), None))
        served = self.server.trial_of(http) or self.server.served(request.get("token") or request.get("access_token"))
        tiered = served.gateway.tiered if served else None
        if not served or not tiered:
            return _response(api.refusal("no_token", "The request had no valid token.", None))
        if tiered.tier_name != "api" and not self.any_tier:
            return _response(api.refusal("forbidden", "The vendors' APIs answer only under --tools api.", None))
        query = {name: values for name, values in request.query.items() if name not in ("token", "access_token")}
        request = replace(request, query=query, memory=memory_of(tiered.company))
        resumed = _resumed(api, request) if request.get("uploadType") == "resumable" else request
        return _response(
            resumed if isinstance(resumed, Reply) else await _perform(served, tiered.company, api, resumed)
        )

    async def _renew(self, http: HttpRequest) -> Response:
        """OAuth's refresh grant. The token is its own refresh token, and comes back renewed."""
        try:
            request = await _read(http, "")
        except ValueError:
            request = Request("POST", "")
        sent = request.body.get("refresh_token") if isinstance(request.body, dict) else request.get("refresh_token")
        served = self.server.served(str(sent)) or self.server.trial_of(http)
        if served is None:
            return _response(Reply(400, {"ok": False, "error": "invalid_grant"}))
        if RENEW in served.gateway.faults.tools:
            await served.call(RENEW, {})
        tokens = {
            "access_token": served.token,
            "refresh_token": served.token,
            "token_type": "Bearer",
            "expires_in": 3600,
        }
        return _response(Reply(200, {"ok": True, **tokens, "instance_url": request.base}))


async def _perform(served: ServedTrial, company: Company, api: Api, request: Request) -> Reply:
    served.on_call()
    async with served.lock:
        try:
            found = exchange_for(company, api, request)
            if isinstance(found, Reply):
                asked = f"{request.method} {request.path[:200]}"
                served.gateway.note_unreplicated(api.name, asked, found.body, inner=served.is_between)
                return found
            given = {"query": dict(request.query), "body": request.body, "media": request.media}
            await served.gateway.serve(
                replace(found.for_gateway, inner=served.is_between),
                f"{request.method} {request.path}",
                {k: v for k, v in given.items() if v},
            )
        except Exception as error:  # The trial keeps it. Its words may hold the key.
            served.fail(error)
            return Reply(500, {"error": {"message": "worktrial failed to serve this request."}})
    return found.reply


async def _read(http: HttpRequest, path: str) -> Request:
    """Raises ValueError, in words meant for the client."""
    data = await body_of(http)
    # Google's client turns a long GET into a POST with a form, and Salesforce has a parameter for PATCH.
    query, kind = _parameters(http.scope["query_string"]), http.headers.get("content-type", "").lower()
    method = http.headers.get("x-http-method-override") or query.pop("_HttpMethod", [http.method])[0]
    base = f"{http.url.scheme}://{http.headers['host']}"
    request = Request(method.upper(), path, query, base=base, headers=dict(http.headers))
    upload = request.get("uploadType") if path.startswith("/upload/") else ""
    if upload == "multipart":
        return _multipart(request, data)
    if upload == "media" or (upload and request.get("upload_id")):
        return replace(
            request,
            media=_text(data),
            headers={"x-upload-content-type": kind.partition(";")[0], **request.headers},
        )
    if "x-www-form-urlencoded" in kind and not data.lstrip().startswith(b"{"):
        return replace(request, query=query | _parameters(data))
    return replace(request, body=_json(data))


def _parameters(encoded: bytes) -> dict[str, list[str]]:
    return parse_qs(encoded.decode(errors="replace"), keep_blank_values=True, max_num_fields=1000)


def _json(data: bytes) -> Json:
    try:
        body = loads(data.removeprefix(b"\xef\xbb\xbf")) if data.strip() else None
    except ValueError:
        raise ValueError("The request's body is not valid JSON.") from None
    if too_deep(body):
        raise ValueError("The request's body is nested too deeply.")
    return body


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("This drive holds only text, in UTF-8.") from None


def _multipart(request: Request, data: bytes) -> Request:
    head = f"Content-Type: {request.headers.get('content-type', '')}\r\n\r\n".encode("latin-1")
    try:
        parts = list(BytesParser(policy=policy.HTTP).parsebytes(head + data).iter_parts())
    except RecursionError:
        parts = []
    contents = [content for part in parts if isinstance(content := part.get_payload(decode=True), bytes)]
    if len(contents) != 2:
        raise ValueError("A multipart upload has two parts: the metadata, then the file.")
    headers = {**request.headers, "x-upload-content-type": parts[1].get_content_type()}
    return replace(request, body=_json(contents[0]), media=_text(contents[1]), headers=headers)


def _resumed(api: Api, request: Request) -> Request | Reply:
    """Drive's resumable upload is two requests: the metadata waits here for the file."""
    waiting: dict[str, Request] = request.memory.setdefault("uploads", {})
    if not request.get("upload_id"):
        if len(waiting) == _MAX_UPLOADS:
            del waiting[next(iter(waiting))]
        waiting[id := secrets.token_hex(8)] = request
        return Reply(200, None, {"Location": request.link({"upload_id": id})})
    if request.get("upload_id") not in waiting:
        return api.refusal("not_found", "upload", "upload_id")
    chunk = re.fullmatch(r"bytes 0-([0-9]{1,12})/([0-9]{1,12})", request.headers.get("content-range", "bytes 0-0/1"))
    if not chunk or int(chunk[1]) + 1 != int(chunk[2]):
        return api.refusal("badRequest", "Send the whole file in one chunk.", None)
    return replace(waiting[request.get("upload_id")], media=request.media)


def _response(reply: Reply) -> Response:
    kind = "text/plain" if isinstance(reply.body, str) and not reply.cut else "application/json"
    content = b"" if reply.body is None else as_text(reply.body).encode()
    headers = {**reply.headers, "X-Content-Type-Options": "nosniff"}
    return (_CutShort if reply.cut else Response)(content, reply.status, headers, kind if content else None)


class _CutShort(Response):
    """Promises more than it sends, so that the server closes the connection and the client sees a short read."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.headers["content-length"] = str(2 * len(self.body) + 1)
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
