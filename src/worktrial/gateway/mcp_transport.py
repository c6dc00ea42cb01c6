"""Gateways as one stateless MCP server over streamable HTTP. The request's trial says which gateway answers."""

from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from worktrial.formats.tools import Tool
from worktrial.gateway.arguments import MAX_MESSAGE
from worktrial.gateway.served_trial import STOPPED, ServedTrial


def session_manager() -> StreamableHTTPSessionManager:
    server: Server[Any] = Server("worktrial", on_list_tools=_list_tools, on_call_tool=_call_tool)
    return StreamableHTTPSessionManager(server, stateless=True, json_response=True, max_request_body_size=MAX_MESSAGE)


def _served(context: Any) -> ServedTrial:
    served: ServedTrial = context.request.scope["trial"]
    return served


async def _list_tools(context: Any, _: object) -> types.ListToolsResult:
    served = _served(context)
    served.listed = True
    return types.ListToolsResult(tools=[_listed(tool) for tool in served.tools])


async def _call_tool(context: Any, request: types.CallToolRequestParams) -> types.CallToolResult:
    # The SDK checks neither the name nor the arguments, so the gateway's own errors reach the agent.
    picture = None
    try:
        call = await _served(context).call(request.name, request.arguments)
        text, failed = call.reply, call.error
        picture = call.page and call.page.screenshot
    except Exception:  # The trial keeps it. Its words may hold the key.
        text, failed = STOPPED, True
    pictures = [types.ImageContent(type="image", data=picture, mime_type="image/png")] if picture else []
    return types.CallToolResult(content=[types.TextContent(type="text", text=text), *pictures], is_error=failed)


def _listed(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema={"properties": {}, **tool.parameters, "type": "object"},
        annotations=types.ToolAnnotations(read_only_hint=tool.kind == "read"),
    )
