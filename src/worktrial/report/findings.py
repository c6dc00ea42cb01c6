"""The report's first screen as data: the decision, the groups of failures, and what changed between runs."""

from worktrial.analysis.boards import Board
from worktrial.analysis.changes import changes_of
from worktrial.analysis.groups import Group, groups_of
from worktrial.formats.record import Json
from worktrial.report import causes
from worktrial.report.decision import decision_of
from worktrial.report.wording import board_caveats


def findings_of(board: Board) -> dict[str, Json]:
    changes = []
    for each in changes_of(board):
        changes.append(
            {"base_run": each.before.name, "new_run": each.after.name, **each.comparison.model_dump(mode="json")}
        )
    groups = [_group(group, board) for group in groups_of(board)]
    return {"suite": board.name, "decision": _decision(board), "groups": groups, "changes": changes}


def _decision(board: Board) -> dict[str, Json]:
    decision, nearest = decision_of(board), board.nearest_gap
    gaps = []
    for gap in board.gaps:
        figures = {"difference": gap.pairing.difference, "interval": gap.pairing.interval, "p_value": gap.p_value}
        gaps.append({"agent": gap.rival.name, **figures, "real": gap.real and not board.unrun})
    return {
        "headline": decision.headline,
        "leader": board.contenders[0].name if board.contenders else None,
        "p_value": nearest.p_value if nearest else None,
        "real": nearest.real and not board.unrun if nearest else None,
        "gaps": gaps,
        "lead": decision.lead,
        "gap": decision.gap,
        "cost": decision.cost,
        "unmeasured": decision.unmeasured,
        "caveats": board_caveats(board),
    }


def _group(group: Group, board: Board) -> dict[str, Json]:
    tally, number = group.example
    return {
        "agent": group.agent.name,
        "blames": group.blames,
        "kind": group.kind,
        "headline": causes.headline(group),
        "remedy": causes.remedy(group),
        "trials": group.trials,
        "parts": [{"tool": tool, "field": field, "trials": n} for (tool, field), n in group.parts.most_common()],
        "tasks": [task for task, _ in group.tasks.most_common()],
        "example": {"task": tally.task.id, "condition": tally.condition.model_dump(), "trial": number},
        "command": causes.command(group, board),
    }
