import asyncio
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from worktrial.agents.outside.python_host import Trial
from worktrial.backends.live import Connection
from worktrial.backends.replay import Replay
from worktrial.formats.agent_settings import ServerSettings
from worktrial.formats.tools import Exchange, Tool
from worktrial.formats.trace import Call
from worktrial.gateway import shim
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.operations import Operation
from worktrial.gateway.server import TrialServer
from worktrial.llm.failures import ProviderError


def gateway_with(name, answer):
    tools = {name: Tool(name=name, kind="read")}
    return Gateway(Replay(tools, [Exchange(tool=name, result=answer)], None), [])


@asynccontextmanager
async def over_http(url, token, mode):
    async with (
        httpx2.AsyncClient(headers={"authorization": f"Bearer {token}"}, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        yield client


def over_stdio(url, token, mode):
    env = {"WORKTRIAL_MCP_URL": url, "WORKTRIAL_TOKEN": token}
    return Client(StdioServerParameters(command=sys.executable, args=["-I", shim.__file__], env=env), mode=mode)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("connect", [over_http, over_stdio])
def test_the_token_selects_the_trial(connect, mode):
    ours, theirs = gateway_with("ours", "né 1"), gateway_with("theirs", "2")

    async def visit():
        async with TrialServer() as server:
            with server.admit(ours) as served, server.admit(theirs):
                async with connect(f"{server.url}/mcp", served.token, mode) as client:
                    assert [tool.name for tool in (await client.list_tools()).tools] == ["ours"]
                    assert (await client.call_tool("ours", {})).content[0].text == "né 1"
                    assert (await client.call_tool("theirs", {})).is_error

    asyncio.run(visit())
    assert (len(ours.events), theirs.events) == (2, [])


def test_only_a_live_token_from_loopback_is_served():
    async def visit():
        async with TrialServer() as server, httpx2.AsyncClient(trust_env=False) as http:

            async def status(token, **headers):
                message = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
                headers |= {"authorization": f"Bearer {token}", "accept": "application/json, text/event-stream"}
                return (await http.post(f"{server.url}/mcp", json=message, headers=headers)).status_code

            with server.admit(gateway_with("ours", "1")) as served:
                assert await status(served.token, origin="http://localhost:6274") == 200
                assert await status("guessed") == 401
                assert await status(served.token, host="rebound.example") == 421
                assert await status(served.token, origin="https://page.example") == 403
                assert await status(served.token, origin="null") == 403
            assert await status(served.token) == 401

    asyncio.run(visit())


def test_a_live_server_is_reached_by_url_with_a_token_from_the_environment(monkeypatch):
    async def visit():
        async with TrialServer() as server:
            with server.admit(gateway_with("ours", "1")) as served:
                monkeypatch.setenv("SHOP", served.token)
                settings = ServerSettings(url=f"{server.url}/mcp", headers={"Authorization": "Bearer ${SHOP}"})
                connection = Connection("shop", settings)
                assert [tool.name for tool in await connection.tools()] == ["ours"]
                assert (await connection.call(Operation("ours", {}))).value == "1"
            with pytest.raises(ProviderError, match="the server shop broke"):
                await connection.call(Operation("ours", {}))

    asyncio.run(visit())


def test_a_functions_call_is_answered_and_recorded_as_over_mcp():
    calls = [("ours", {}), ("ours", {"id": 10**30, "note": "né"}), ("theirs", {})]
    direct, by_mcp = gateway_with("ours", "né 1"), gateway_with("ours", "né 1")

    async def visit():
        async with TrialServer() as server:
            with server.admit(direct) as served, server.admit(by_mcp) as other:
                trial = Trial(url=server.url, token=served.token)
                async with over_http(f"{server.url}/mcp", other.token, "auto") as client:
                    for call in calls:
                        expected = (await client.call_tool(*call)).content[0].text
                        assert await asyncio.to_thread(trial.call, *call) == expected
                with pytest.raises(RuntimeError, match="the name as text"):
                    await asyncio.to_thread(trial.call, 7)
            with pytest.raises(RuntimeError, match="Send a trial's token"):
                await asyncio.to_thread(trial.call, "ours")

    asyncio.run(visit())
    assert [(call.operation, call.arguments) for call in direct.events if isinstance(call, Call)] == calls


def test_the_shim_keeps_a_messages_text_out_of_its_headers():
    gateway = gateway_with("ours", "1")
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28\r\nx-added: 1"}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "ours", "_meta": meta}}

    async def visit():
        async with TrialServer() as server:
            with server.admit(gateway) as served:
                return await asyncio.to_thread(shim.post, f"{server.url}/mcp", served.token, message)

    assert "Invalid header value" in asyncio.run(visit())["error"]["message"]
    assert gateway.events == []
