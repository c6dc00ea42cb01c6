"""One LangGraph agent for the workload. Alone, it is the floor. Usage: graph.py TRIALS"""

import asyncio
import os
import sys

from langchain.agents import create_agent
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI


async def work(message: str, show, **model: str) -> str:
    tool = StructuredTool.from_function(show, name="tool_0", description="Show one record.")
    state = await create_agent(ChatOpenAI(**model), [tool]).ainvoke({"messages": [("user", message)]})
    return state["messages"][-1].text


def show_alone(record: str) -> str:
    return "42"


async def answer(message, trial) -> str:
    def show(record: str) -> str:
        return trial.call("tool_0", record=record)

    return await work(message, show, model=trial.model, base_url=trial.model_url, api_key=trial.token)


async def work_alone() -> None:
    assert "42" in await work("What is the total?", show_alone, model="m", base_url=os.environ["OPENAI_BASE_URL"])


async def main() -> None:
    for _ in range(int(sys.argv[1])):
        await work_alone()


if __name__ == "__main__":
    asyncio.run(main())
