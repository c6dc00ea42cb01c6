"""An agent for the workload whose import takes a second of CPU, spent as imports spend it: on classes that it keeps."""

import http.client
import json
import time
from contextlib import closing
from dataclasses import make_dataclass

SECONDS = 1

classes, started = [], time.process_time()
while time.process_time() - started < SECONDS:
    classes.append(make_dataclass(f"Record{len(classes)}", ["id", "name", "total"]))


def answer(message, trial) -> str:
    messages = [{"role": "user", "content": message}]
    with closing(http.client.HTTPConnection(trial.url.partition("//")[2])) as model:
        while True:
            request = json.dumps({"model": trial.model, "messages": messages}).encode()
            model.request("POST", "/model/v1/chat/completions", request, trial.headers)
            messages.append(said := json.load(model.getresponse())["choices"][0]["message"])
            if not said.get("tool_calls"):
                return said["content"]
            for call in said["tool_calls"]:
                result = trial.call(call["function"]["name"], json.loads(call["function"]["arguments"]))
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
