"""OpenAI, Azure OpenAI, Anthropic and compatible servers, which need only a key in a header.

Building a request in their SDKs takes more CPU than all the rest of a trial, so only Bedrock and Vertex go through them.
"""

import os
import socket
import ssl
from collections.abc import Mapping
from importlib.metadata import version
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from worktrial.formats.errors import InputError
from worktrial.formats.record import Json, encoded
from worktrial.formats.settings import ModelSettings
from worktrial.llm.transport import CONNECT_SECONDS, Response, UnreachableError, root_cause

_HOMES = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_AZURE_VERSION = "2025-04-01-preview"
_ANTHROPIC_VERSION = "2023-06-01"
_KEEP_ALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 15, "TCP_KEEPCNT": 4}
_OPENAI_HEADERS = {"openai-organization": "OPENAI_ORG_ID", "openai-project": "OPENAI_PROJECT_ID"}


class Direct:
    def __init__(
        self, settings: ModelSettings, key: str | None, headers: Mapping[str, str], trust: ssl.SSLContext | None
    ) -> None:
        try:
            self._base = _base_of(settings)
        except ValueError as error:
            raise InputError(f"the base URL of {settings.model} is no address ({error}). Correct it.") from None
        self._headers = {"content-type": "application/json", "user-agent": f"worktrial/{version('worktrial')}"}
        self._headers |= _credentials(settings, key, self._base)
        self._deployment = settings.model if settings.provider == "azure" else None
        self._headers |= {name.lower(): value for name, value in headers.items()}
        self._timeout = aiohttp.ClientTimeout(total=None, sock_connect=CONNECT_SECONDS)
        self._trust = trust
        self._proxy = _proxy_for(self._base)
        self._addresses: dict[str, URL] = {}
        self._session: aiohttp.ClientSession | None = None

    async def send(self, path: str, body: dict[str, Json], headers: Mapping[str, str]) -> Response:
        if self._session is None:
            connector = aiohttp.TCPConnector(limit=0, ssl=self._trust or True, socket_factory=_kept_alive)
            self._session = aiohttp.ClientSession(
                connector=connector, timeout=self._timeout, proxy=self._proxy, cookie_jar=aiohttp.DummyCookieJar()
            )
        if path not in self._addresses:
            self._addresses[path] = self._address(URL(path))
        sent = self._headers
        if headers:
            sent = {name.lower(): value for name, value in headers.items()} | sent
        payload = aiohttp.BytesPayload(encoded(body), content_type="application/json")
        try:
            # A redirect would carry the key to another host.
            response = await self._session.post(
                self._addresses[path], data=payload, headers=sent, allow_redirects=False
            )
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise UnreachableError(root_cause(error)) from None
        return _Response(response)

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    def _address(self, given: URL) -> URL:
        prefix = self._base.path.rstrip("/")
        # Azure names the deployment in the path for chat, and in the body for responses.
        if self._deployment and given.path == "/chat/completions" and "/deployments" not in prefix:
            prefix += f"/deployments/{self._deployment}"
        return self._base.with_path(prefix + given.path).with_query({**self._base.query, **given.query})


class _Response:
    def __init__(self, response: aiohttp.ClientResponse) -> None:
        self.status = response.status
        self.headers: Mapping[str, str] = response.headers
        self._response = response

    async def read(self) -> bytes:
        try:
            return await self._response.content.readany()
        except (aiohttp.ClientError, OSError) as error:
            raise UnreachableError(root_cause(error)) from None

    async def aclose(self) -> None:
        if self._response.connection is not None:  # One that has come whole has given back its connection.
            self._response.release()
            await self._response.wait_for_close()


def _kept_alive(address: aiohttp.AddrInfoType) -> socket.socket:
    """Probes keep a network from dropping a silent connection, and show within 90 s that it has."""
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEP_ALIVE.items():
        if hasattr(socket, name):  # Each system has some of them.
            made.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return made


def _base_of(settings: ModelSettings) -> URL:
    if settings.provider != "azure":
        return URL(settings.base_url or _HOMES[settings.provider])
    if not (resource := settings.base_url or os.environ.get("AZURE_OPENAI_ENDPOINT")):
        fix = "Give it a base_url, or set AZURE_OPENAI_ENDPOINT."
        raise InputError(f"{settings.model} on Azure needs the address of its resource. {fix}", "worktrial.toml")
    api_version = settings.api_version or os.environ.get("OPENAI_API_VERSION") or _AZURE_VERSION
    return URL(f"{resource.rstrip('/')}/openai").with_query({"api-version": api_version})


def _credentials(settings: ModelSettings, key: str | None, base: URL) -> dict[str, str]:
    if settings.provider == "anthropic":
        return {"anthropic-version": settings.api_version or _ANTHROPIC_VERSION, "x-api-key": key or "none"}
    headers = {header: os.environ[name] for header, name in _OPENAI_HEADERS.items() if os.environ.get(name)}
    if settings.provider == "azure":
        signed_in = {"authorization": f"Bearer {os.environ.get('AZURE_OPENAI_AD_TOKEN')}"}
        return headers | ({"api-key": key} if key else signed_in)
    if not base.user:  # A password in the address is sent in this header instead.
        headers["authorization"] = f"Bearer {key or 'none'}"
    return headers


def _proxy_for(address: URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(f"{address.host}:{address.port}"):
        return None
    if proxy.startswith("socks"):
        raise InputError(
            "a SOCKS proxy is not supported. Name an HTTP one in HTTPS_PROXY, or add the host to NO_PROXY."
        )
    return proxy if "://" in proxy else f"http://{proxy}"
