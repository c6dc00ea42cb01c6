"""`logs` on a large set of distinct sessions, against a bare `json.loads` pass. Both are timed in CPU seconds.

Each set repeats public logs, or one small sample, under new ids. Memory is flat if it is much the same for a quarter
of the set. The ratio is that of the time which the other three quarters add, so starting up is not in it.

Usage: python -m benchmarks.logs_speed [MEGABYTES [FORMAT...]]
"""

import json
import re
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.fairness import AIRLINE
from benchmarks.mining_speed import MOST_MEGABYTES, python_cost, write_log

MOST_TIMES = 3
LOGS = AIRLINE.parents[1]
SAMPLES = LOGS.parent / "cases/logs"
_BARE = """import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    for line in path.open('rb'): json.loads(line)"""


def chat(folder: Path, megabytes: int) -> int:
    return write_log(folder / "log.jsonl", megabytes)


def copies(pattern: str, ids: str, folder: Path, megabytes: int) -> int:
    """One file for each session. `ids` matches what must differ between them."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(LOGS.glob(pattern))]
    if not pattern.endswith("l"):
        texts = [json.dumps(json.loads(text)) + "\n" for text in texts]
    sessions = size = 0
    while size < megabytes * 1e6:
        text = re.sub(ids, rf"\g<0>{sessions:08}", texts[sessions % len(texts)])
        size += (folder / f"{sessions}.jsonl").write_text(text, encoding="utf-8")
        sessions += 1
    return sessions


def repeated(sample: str, folder: Path, megabytes: int) -> int:
    """One file of lines, with a new request and new ids in each copy."""
    (path,) = (SAMPLES / sample).iterdir()
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        text = json.dumps(json.loads(text)) + "\n"
    template = re.sub(r'(?<=[-_"])(?!\d{19}")[0-9a-f]{6,}(?=["-])|K-2208|T-903|her badge', "\\g<0>\0", text)
    sessions = size = 0
    with (folder / "log.jsonl").open("w", encoding="utf-8") as log:
        while size < megabytes * 1e6:
            size += log.write(template.replace("\0", f"{sessions:06}"))
            sessions += 1
    return sessions


_SAMPLED = (
    *("openai-responses", "gemini-contents", "bedrock-converse", "bedrock-invocation-log", "ai-sdk-model-messages"),
    *("ai-sdk-ui-messages", "langchain-messages", "litellm", "adk-session", "opencode", "strands-otel"),
    *("langsmith-runs", "braintrust", "mlflow-trace", "datadog-llm-spans"),
)
SETS: dict[str, Callable[[Path, int], int]] = {
    "chat": chat,
    "claude-code": partial(copies, "claude-code/[!s]*.jsonl", r'"sessionId": ?"'),
    "codex": partial(copies, "codex/*.jsonl", r'"payload": ?\{"id": ?"'),
    "pi": partial(copies, "pi/*.jsonl", r'"session", ?"id": ?"'),
    "otel": partial(copies, "otel/*.json", r'"traceId": "|ctx-'),
    "langfuse": partial(copies, "langfuse/*.json", r'"(?:traceId|sessionId|thread_id\\*)": ?\\*"|"trace": \{"id": "'),
    **{sample: partial(repeated, sample) for sample in _SAMPLED},
}


def costs(name: str, megabytes: int) -> tuple[float, float, float, str]:
    """The bare time, the time and the peak memory of `logs`, and how many of the sessions it found."""
    with tempfile.TemporaryDirectory() as folder:
        written = SETS[name](Path(folder), megabytes)
        bare, _, _ = python_cost("-c", _BARE, folder)
        seconds, peak, output = python_cost("-m", "worktrial", "logs", folder, "--json")
    return bare, seconds, peak, f"{json.loads(output)['sessions']:,} of {written:,} sessions"


def main() -> None:
    megabytes = int(sys.argv[1]) if len(sys.argv) > 1 else 80
    for name in sys.argv[2:] or SETS:
        small_bare, small_seconds, small_peak, _ = costs(name, megabytes // 4)
        bare, seconds, peak, found = costs(name, megabytes)
        times = (seconds - small_seconds) / (bare - small_bare)
        print(
            f"{name}: {megabytes} MB, {found}; json.loads {bare:.1f} s, logs {seconds:.1f} s ({times:.1f} times), "
            f"{peak:.0f} MB, and {small_peak:.0f} MB for a quarter; under {MOST_TIMES} times: {times < MOST_TIMES}; "
            f"under {MOST_MEGABYTES} MB: {peak < MOST_MEGABYTES}",
            flush=True,
        )


if __name__ == "__main__":
    main()
