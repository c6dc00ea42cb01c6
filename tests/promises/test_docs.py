import re
import shlex

import pytest

from tests.promises.reference import CHECKS_PAGE, PAGE, checks_page, page
from tests.support.command import worktrial
from tests.support.endpoint import Says, scripted_endpoint
from tests.support.needs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_reference_lists_todays_commands():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: python -m tests.promises.reference"


def test_the_docs_list_todays_checks():
    assert CHECKS_PAGE.read_text(encoding="utf-8") == checks_page(), "run: python -m tests.promises.reference"


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", file.read_text(encoding="utf-8"))
    assert [target for target in targets if not (file.parent / target).exists()] == []


def anchors(file):
    headings = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_to_a_section_find_its_heading(file):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", file.read_text(encoding="utf-8"))
    assert [link for link in links if link[1] not in anchors(file.parent / (link[0] or file.name))] == []


def test_the_readmes_commands_run(tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/agent.jsonl").write_bytes((ROOT / "src/worktrial/jobs/sample-logs.jsonl").read_bytes())
    lines = re.findall(r"(?m)^(?:uv run )?worktrial (.*)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert [line.split()[0] for line in lines] == ["demo", "mine", "run", "compare"]
    with scripted_endpoint(lambda _: Says("I cannot help.")) as server:
        for line in lines:
            if line.startswith("compare"):
                worktrial("run", "suite", "--agent", "reference", "-o", "runs/last-month", cwd=tmp_path)
            expect = 1 if line.startswith("compare") else 0
            worktrial(
                *shlex.split(line, comments=True), cwd=tmp_path, env=server.env | {"BROWSER": "true"}, expect=expect
            )
