"""Which tools of the vendors' MCP servers work against the replicas. Each is called once, as an agent would."""

import asyncio
import sys
from contextlib import AsyncExitStack

from worktrial.backends.tiers import Tiers
from worktrial.company.building import open_company
from worktrial.formats.errors import InputError
from worktrial.formats.record import dumps
from worktrial.formats.settings import read_settings
from worktrial.formats.trace import NOT_REPLICATED, Call
from worktrial.gateway.gateway import Gateway


def atlassian_calls(company):
    """For each tool: its arguments, and words that a right answer holds."""
    issue, other, doomed = company.rows("issues", status="To Do")[:3]
    key, project, user = issue["id"], issue["project"], company.rows("users", department="Engineering")[0]
    one, within = {"issue_key": key}, {"project_key": project}
    new = {**within, "summary": "Rotate the keys", "issue_type": "Task", "assignee": user["email"]}
    link = {"link_type": "Blocks", "inward_issue_key": key, "outward_issue_key": other["id"]}
    known = {
        "get_user_profile": ({"user_identifier": user["email"]}, user["name"]),
        "search_assignable_users": ({"query": user["name"], **within}, user["email"]),
        "get_issue_watchers": (one, "watcher_count"),
        "get_issue": (one, issue["summary"]),
        "search": ({"jql": f"key = {key}"}, issue["summary"]),
        "search_fields": ({"keyword": "zendesk"}, "customfield_10050"),
        "get_field_options": ({"field_id": "priority", **within, "issue_type": "Task"}, "Highest"),
        "get_project_issues": (within, f"{project}-"),
        "get_transitions": (one, "In Review"),
        "get_worklog": (one, "worklogs"),
        "download_attachments": (one, "No attachments"),
        "get_issue_images": (one, "No image"),
        "get_agile_boards": ({}, "[]"),
        "get_link_types": ({}, "is blocked by"),
        "create_issue": (new, user["name"]),
        "batch_create_issues": ({"issues": dumps([new, new | {"summary": "Tell support"}])}, "Tell support"),
        "update_issue": (
            {**one, "fields": dumps({"priority": {"name": "Lowest"}, "assignee": user["name"]})},
            "Lowest",
        ),
        "assign_issue": ({"issue_key": other["id"], "assignee": user["email"]}, user["name"]),
        "delete_issue": ({"issue_key": doomed["id"]}, "deleted"),
        "add_comment": ({**one, "body": "Seen in staging."}, "Seen in staging."),
        "create_issue_link": (link, "true"),
        "remove_issue_link": ({"link_id": "49001"}, "true"),
        "transition_issue": ({**one, "transition_id": "41", "comment": "Shipped."}, "Done"),
        "get_project_issue_types": (within, "Bug"),
        "get_create_fields": ({**within, "issue_type_id": "10002"}, "summary"),
        "get_project_versions": (within, "[]"),
        "get_project_components": (within, "Level"),
        "get_all_projects": ({}, project),
        "search_projects": ({"query": project}, project),
        "get_project_fields": (within, "summary"),
        "get_issue_dates": (one, "status_changes"),
        "get_issue_sla": (one, "metrics"),
        "get_project_epic_hierarchy": (within, project),
        "get_cross_project_dependencies": (within, project),
    }
    return {f"jira_{name}": call for name, call in known.items()}, one | within


def salesforce_calls(company):
    account, place = company.rows("accounts")[0], {"directory": "/"}
    query = {"query": f"SELECT Name FROM Account WHERE Id = '{account['id']}'", "usernameOrAlias": "agent@company.test"}
    known = {
        "get_username": (place | {"defaultTargetOrg": True}, "agent@company.test"),
        "run_soql_query": (place | query, account["name"]),
    }
    return known, place | query


def _made_up(tool, usual):
    """For a tool about what the company does not have, such as sprints."""
    samples = {"string": "1", "integer": 1, "array": ["1"]}
    needed = {name: tool.parameters["properties"][name] for name in tool.parameters.get("required", ())}
    return {name: usual.get(name, samples.get(schema.get("type"), "1")) for name, schema in needed.items()}


async def tried(name, calls):
    """Each tool, with why it does not work, or None."""
    company, events, found = open_company(0, 1), [], {}
    company.granted = ("tracker.delete",)
    known, usual = calls(company)
    async with AsyncExitStack() as opened, Tiers(read_settings(), opened).backend(company, name) as backend:
        gateway = Gateway(backend, events)
        for tool in backend.tier.own.values():
            arguments, words = known.get(tool.name, (_made_up(tool, usual), None))
            events.clear()
            call = await gateway.call(tool.name, arguments)
            gaps = [event.tool for event in events if isinstance(event, Call) and event.code == NOT_REPLICATED]
            works = words is not None and words in call.reply and not call.error and not gaps
            found[tool.name] = None if works else ", ".join(gaps) or " ".join(call.reply.split())[:150]
    return found


def main():
    for name, calls in (("mcp-atlassian", atlassian_calls), ("salesforce-mcp", salesforce_calls)):
        try:
            found = asyncio.run(tried(name, calls))
        except InputError as error:
            print(f"{name}: skipped. {error}", file=sys.stderr)
            continue
        print(f"{name}: {list(found.values()).count(None)} of {len(found)} tools work")
        for tool, why in found.items():
            if why:
                print(f"  {tool}: {why}")


if __name__ == "__main__":
    main()
