"""Every wording that a control may have, the usual one first."""

from typing import TypeAlias

from worktrial.company.service import Definition
from worktrial.company.services import OPERATIONS
from worktrial.web.pages.catalogue import actions, data_file, noun_of, spoken

Wordings: TypeAlias = tuple[str, ...]

_LABELS = data_file("labels.yaml")
BOUNDS = {"_from": "from", "_before": "before"}


def of_field(table: str | None, name: str) -> Wordings:
    fields = _LABELS["fields"]
    return tuple(fields.get(f"{table}.{name}") or fields.get(name) or [spoken(name)])


def of_bound(table: str, column: str, suffix: str, *, numeric: bool) -> Wordings:
    """One end of a range."""
    end = {"_from": "at least", "_before": "under"}[suffix] if numeric else BOUNDS[suffix]
    return tuple(f"{wording}: {end}" for wording in of_field(table, column))


def of_button(key: str) -> Wordings:
    """`key` is an operation, or a shortcut's button."""
    buttons = _LABELS["buttons"]
    if key in buttons:
        return tuple(buttons[key])
    definition = OPERATIONS[key]
    if _is_plain(definition):
        return tuple(wording.format(noun=noun_of(definition.table)) for wording in buttons[definition.shape])
    return (spoken(key.partition(".")[2]),)


def of_control(key: str) -> Wordings:
    return tuple(_LABELS["controls"][key])


def known_as(usual: str) -> Wordings | None:
    """The wordings of the one control that usually has this label."""
    buttons = [of_button(name) for name in actions()]
    every = {tuple(each) for each in (*buttons, *_LABELS["fields"].values(), *_LABELS["controls"].values())}
    found = [wordings for wordings in every if wordings[0].casefold() == usual.casefold()]
    return found[0] if len(found) == 1 else None


def _is_plain(definition: Definition) -> bool:
    """`tracker.update` and `crm.update_account` are. Another update of the same table needs a name of its own."""
    return definition.name.partition(".")[2].partition("_")[0] == definition.shape
