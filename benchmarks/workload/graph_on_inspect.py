"""The LangGraph agent under Inspect AI's bridge. Usage: graph_on_inspect.py TRIALS LOG_FOLDER"""

import os
import sys

from graph import show_alone, work
from inspect_ai import Task, eval
from inspect_ai.agent import agent, agent_bridge
from inspect_ai.dataset import Sample
from inspect_ai.model import get_model
from inspect_ai.scorer import includes


@agent
def bridged():
    async def execute(state):
        async with agent_bridge(state) as bridge:
            await work(state.messages[-1].text, show_alone, model="inspect")
            return bridge.state

    return execute


trials = int(sys.argv[1])
task = Task(
    [Sample(input="What is the total?", target="42") for _ in range(trials)], solver=bridged(), scorer=includes()
)
model = get_model("openai/m", base_url=os.environ["OPENAI_BASE_URL"], responses_api=False)
(log,) = eval(task, model, display="none", log_realtime=False, log_model_api=False, log_dir=sys.argv[2])
assert log.results.completed_samples == trials
assert log.results.scores[0].metrics["accuracy"].value == 1
