"""The vendors' endpoints as tools, as their MCP servers offer them: raw query languages, page tokens, full payloads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from weakref import WeakKeyDictionary

from worktrial.company.services import OPERATIONS
from worktrial.company.vendors import exchange
from worktrial.company.vendors.catalogue import APIS, vendor_tools
from worktrial.company.vendors.exchange import Action, Reply
from worktrial.company.view import Company
from worktrial.formats.record import Json, as_text, parsed
from worktrial.formats.tools import Tool
from worktrial.gateway.operations import Operation, Request, Result
from worktrial.gateway.tiers.curated import TOOLS, Curated

_SYSTEMS = {api.system for api in APIS}
REPLACED = frozenset(name for name in OPERATIONS if name.partition(".")[0] in _SYSTEMS)
"""The operations of the systems that have a vendor. The others keep their curated tools."""
_MEMORIES: WeakKeyDictionary[Company, dict[str, Json]] = WeakKeyDictionary()


def memory_of(company: Company) -> dict[str, Json]:
    return _MEMORIES.setdefault(company, {})


@dataclass
class Exchange:
    """One request to a vendor on its way through the gateway, whether it came as a tool call or over HTTP."""

    api: exchange.Api
    request: exchange.Request
    action: Action
    reply: Reply = field(init=False)
    """Set once the gateway has served it."""

    @property
    def for_gateway(self) -> Request:
        also = tuple(Operation(*step) for step in self.action.also)
        operation = Operation(self.action.operation, self.action.arguments, handler=self._handle, also=also)
        return Request(operation, self.action.kind, self._render)

    def _handle(self, company: Company) -> Result:
        body = self.action.handler(company)
        staff = company.sql("SELECT id, crm_id, tracker_id, chat_id FROM users")
        employees = {foreign: user["id"] for user in staff for foreign in user.values()}
        shown = tuple(dict.fromkeys(employees.get(id, id) for id in self._shown(body)))
        return Result(body, shown=shown, ends=tuple(self.action.ends))

    def _shown(self, body: Json) -> Iterator[str]:
        if self.action.operation == "files.get":
            yield self.action.arguments["id"]
        elif self.action.operation != "files.search":  # A file's metadata is not its content.
            yield from _ids(body)

    def _render(self, result: Result) -> Json:
        self.reply = self._reply(result)
        if result.fault and result.fault.kind == "partial_reply":
            return result.value
        if not result.error and self.reply.body is not None:
            return result.value
        head = "\n".join(
            [f"HTTP {self.reply.status}", *(f"{k}: {v}" for k, v in self.reply.headers.items() if result.error)]
        )
        return head if self.reply.body is None else f"{head}\n\n{as_text(self.reply.body)}"

    def _reply(self, result: Result) -> Reply:
        body, fault = result.value, result.fault
        if result.code:
            return self.api.refusal(result.code, str(body).removeprefix("Error: "), result.field)
        if fault and fault.kind == "partial_reply":
            return Reply(200, str(body).rpartition("\nError: ")[0], cut=True)
        if fault and result.error:
            return self.api.failure(fault, self.request)
        warning = {"Warning": f"199 - {as_text([fault.message])[1:-1]}"} if fault and fault.message else {}
        if warning and isinstance(body, str):  # A list or a file has no place for the warning but the header.
            body = body.partition("\n")[2] if self.action.operation == "files.get" else parsed(body.partition("\n")[2])
        return Reply(self.action.status, body, {**self.api.headers(self.request, body), **warning})


def _ids(value: Json) -> Iterator[str]:
    """The ids of the records in a payload, under the names that the vendors give them."""
    if isinstance(value, dict):
        if id := value.get("client_msg_id") or value.get("key") or value.get("id") or value.get("accountId"):
            yield str(id)
        if "attributes" in value and "url" in value["attributes"]:
            yield value["attributes"]["url"].rpartition("/")[2]
        if "role" in value and value.get("external_id"):
            yield value["external_id"]
    inner = list(value.values()) if isinstance(value, dict) else value
    for item in inner if isinstance(inner, list) else ():
        if isinstance(item, dict | list):
            yield from _ids(item)


def exchange_for(company: Company, api: exchange.Api, request: exchange.Request) -> Exchange | Reply:
    """A Reply where the vendor has no such endpoint."""
    routed = api.route(request)
    return routed if isinstance(routed, Reply) else Exchange(api, request, api.action(company, *routed))


@cache
def _tools() -> dict[str, Tool]:
    kept = {tool.name: tool for operation, tool in TOOLS.items() if operation not in REPLACED}
    return {name: offered.tool for name, offered in vendor_tools().items()} | kept


class Api:
    def __init__(self, company: Company) -> None:
        self.company = company
        self.tools: Mapping[str, Tool] = _tools()

    def parse(self, tool: str, arguments: dict[str, Json]) -> Request:
        offered = vendor_tools().get(tool)
        if offered is None:
            return Curated(self.company).parse(tool, arguments)
        found = exchange_for(self.company, offered.api, offered.request(arguments, memory_of(self.company)))
        if isinstance(found, Reply):
            raise ValueError(as_text(found.body))
        return found.for_gateway
