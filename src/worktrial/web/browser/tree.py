"""A page's accessibility tree as an agent reads it: a line for each thing, with every text in JSON's quotes.

The quotes keep a ticket's words from passing for a control.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias
from urllib.parse import urljoin

from worktrial.formats.record import Json, dumps

Node: TypeAlias = Json
"""As Playwright gives it: a text, or an object with a role."""

TYPED = ("textbox", "searchbox", "combobox")
_CONTROLS = (*TYPED, "link", "button", "checkbox")
_WRAPPERS = ("generic", "rowgroup", "group")
_FLAGS = ("required", "invalid", "checked", "disabled")
_ONE_LINE = ("status", "navigation", "banner")


@dataclass(frozen=True)
class Control:
    ref: str
    role: str
    name: str
    url: str | None = None
    options: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.role} {dumps(self.name)} [{self.ref}]"


class Tree:
    def __init__(self, nodes: Sequence[Node], address: str) -> None:
        every = _within(nodes)
        for link in every:
            if not link.get("url", "/").startswith("/"):  # Playwright may shorten it to a relative one.
                link["url"] = urljoin(address, link["url"])
        # Nothing behind a dialog can be used.
        dialogs = [node for node in every if node["role"] == "dialog"]
        self._nodes = dialogs or nodes
        usable = _within(dialogs) or every
        self.controls = [_control(node) for node in usable if node["role"] in _CONTROLS and "ref" in node]

    def __str__(self) -> str:
        return "\n".join(_lines(self._nodes, ""))


def _children(node: Node) -> list[Node]:
    return list(node.get("children") or filter(None, [node.get("text")]))


def _within(nodes: Sequence[Node]) -> list[Node]:
    """All but the texts, in the page's order."""
    found, waiting = [], list(reversed(nodes))
    while waiting:
        if not isinstance(node := waiting.pop(), str):
            found.append(node)
            waiting += reversed(node.get("children", ()))
    return found


def _name(node: Node) -> str:
    return str(node.get("name") or "")


def _control(node: Node) -> Control:
    options = tuple(_name(option) for option in _within(_children(node)) if option["role"] == "option")
    name = _name(node) or (node.get("text", "") if node["role"] == "link" else "")
    return Control(node["ref"], node["role"], name, node.get("url"), options)


def _unwrapped(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        if not isinstance(node, str) and node["role"] in _WRAPPERS and not _name(node):
            yield from _unwrapped(_children(node))
        else:
            yield node


def _lines(nodes: Sequence[Node], indent: str) -> Iterator[str]:
    flat = list(_unwrapped(nodes))
    labels = {_name(node) for node in flat if not isinstance(node, str) and node["role"] in _CONTROLS}
    for place, node in enumerate(flat):
        if isinstance(node, str):
            if node not in labels and node.removesuffix("required").strip() not in ("", *labels):
                yield f"{indent}text: {dumps(node)}"
        elif node["role"] == "term":
            yield f"{indent}term {dumps(_text(node))}: {_inline(flat[place + 1 : place + 2])}".rstrip()
        elif node["role"] != "definition":
            yield from _node_lines(node, indent)


def _node_lines(node: Node, indent: str) -> Iterator[str]:
    role, children = node["role"], _children(node)
    head = f"{indent}{role} {dumps(_name(node))}" if _name(node) else indent + role
    if role in _CONTROLS and "ref" in node:
        yield indent + _control_text(node)
    elif role == "row":
        yield f"{indent}row: " + " | ".join(_inline([cell]) for cell in children)
    elif role in ("heading", "paragraph"):
        yield f"{indent}{role}: {_inline([node])}"
    elif role in _ONE_LINE:
        yield f"{head}: {_inline(children)}"
    elif inner := list(_lines(children, indent + " ")):
        yield f"{head}:"
        yield from inner


def _control_text(node: Node) -> str:
    control = _control(node)
    parts = [str(control), *filter(None, [control.url]), *(flag for flag in _FLAGS if node.get(flag))]
    if control.options:
        chosen = next((_name(option) for option in _within(node["children"]) if option.get("selected")), "")
        parts.append(f"= {dumps(chosen)} of {dumps(control.options)}")
    elif control.role in TYPED and (value := _text(node | {"name": ""})):
        parts.append(f"= {dumps(value)}")
    return " ".join(parts)


def _inline(nodes: Sequence[Node]) -> str:
    parts = []
    for node in nodes:
        if isinstance(node, str):
            parts.append(dumps(node))
        elif node["role"] in _CONTROLS and "ref" in node:
            parts.append(_control_text(node))
        elif _is_prose(node):
            parts.append(dumps("\n\n".join(map(_text, node["children"]))))
        elif node["role"] == "paragraph" and not any(inner["role"] == "link" for inner in _within([node])):
            parts.append(dumps(_text(node)))
        else:
            parts.append(_inline(_children(node) or list(filter(None, [_name(node)]))))
    return " ".join(filter(None, parts))


def _is_prose(node: Node) -> bool:
    """A cell or a field that holds paragraphs."""
    roles = {child["role"] for child in node.get("children", ()) if not isinstance(child, str)}
    return node["role"] in ("cell", "definition") and roles == {"paragraph"}


def _text(node: Node) -> str:
    """The lines of a paragraph are blocks inside it."""
    return node if isinstance(node, str) else "\n".join(map(_text, _children(node))) or _name(node)
