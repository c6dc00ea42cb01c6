"""An outside agent that brings its own browser."""

import json
import shutil
from pathlib import Path

from tests.support.command import worktrial
from tests.support.needs import program
from tests.support.web import calls_of, stored, todo_suite

PRYING = """
import json, sys, time, urllib.error, urllib.parse, urllib.request
from pathlib import Path

def agent(message, trial):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())

    def status(url, form=None, token=""):
        data = form and urllib.parse.urlencode(form).encode()
        try:
            return opener.open(urllib.request.Request(url, data, {"Authorization": f"Bearer {token}"})).status
        except urllib.error.HTTPError as error:
            return error.code

    board = Path(__file__).parent / "board"
    (board / trial.id).write_text(trial.web_url)
    login = {"user": trial.web_user, "password": trial.web_password}
    own = status(trial.web_url + "sign-in", login), status(trial.web_url + "todos/todos")
    other = met(board, trial.id, "*-*-*[0-9a-f]").read_text()
    others = status(other + "sign-in", login), status(other + "todos/todos")
    api = [status(trial.url + "/rest/api/2/myself", token=token) for token in (trial.web_password, trial.token)]
    (board / f"{trial.id}.over").write_text("over")
    met(board, f"{trial.id}.over", "*.over")
    return json.dumps([own, others, api, [tool["name"] for tool in trial.tools], trial.web_url in trial.system_prompt])

def met(board, own, pattern):
    while not (found := [file for file in board.glob(pattern) if file.name != own and file.read_text()]):
        time.sleep(0.05)
    return found[0]
"""


def test_playwright_mcp_completes_a_task_from_a_sandbox(tmp_path):
    server, chromium = Path(program("playwright-mcp")).resolve(), program("chromium")
    program("bwrap")
    script = shutil.copy(Path(__file__).with_name("playwright_agent.mjs"), tmp_path)
    flags = ["--headless", "--isolated", "--no-sandbox", "--executable-path", chromium, "--output-dir", "{home}"]
    command = json.dumps(["node", str(script), "node", str(server), *flags])
    mounts = json.dumps([str(server.parents[2]), "/etc/chromium.d"])
    (tmp_path / "worktrial.toml").write_text(f'[agents.pw]\nbrowser = "own"\ncommand = {command}\nmounts = {mounts}\n')
    worktrial("run", todo_suite(tmp_path), "--agent", "pw", "--tools", "web", "-k", 1, "-o", "run", cwd=tmp_path)
    (verdict,), (trace,) = stored(tmp_path / "run", "verdicts"), stored(tmp_path / "run", "traces")
    assert verdict["passed"], trace["detail"]
    assert "The to-do was added" in calls_of(trace)[-1]["reply"]


def test_a_login_opens_neither_the_apis_nor_another_trial(tmp_path):
    program("chromium", "chromium-browser", "google-chrome")
    (tmp_path / "board").mkdir()
    (tmp_path / "prying.py").write_text(PRYING)
    (tmp_path / "worktrial.toml").write_text('[agents.pry]\npython = "prying:agent"\nbrowser = "own"\nwired = true\n')
    words = ["--agent", "pry", "--tools", "web", "-k", 2, "--sandbox", "none", "-o", "run"]
    worktrial("run", todo_suite(tmp_path), *words, cwd=tmp_path)
    events = [event for trace in stored(tmp_path / "run", "traces") for event in trace["events"]]
    said = [json.loads(event["text"]) for event in events if event.get("speaker") == "agent" and "text" in event]
    assert said == [[[200, 200], [401, 401], [401, 403], ["finish", "wait"], True]] * 2
