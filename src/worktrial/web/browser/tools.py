"""The browser's tools. None runs a script."""

from worktrial.company.signatures import an_object
from worktrial.company.tables import MAX_TEXT
from worktrial.formats.interface import SCREENSHOT
from worktrial.formats.record import Json
from worktrial.formats.tools import Tool

_MOST_IN_AN_ADDRESS = 8000
_TARGET = {"type": "string", "description": "Its reference on the current page, such as f1e12, or its exact name."}


def _tool(name: str, description: str, optional: dict[str, Json] | None = None, /, **required: Json) -> Tool:
    # What an action reads or writes is traced as the operations that its page makes.
    parameters = an_object(required | (optional or {}), list(required))
    return Tool(name=name, kind="neutral", description=description, parameters=parameters)


_ALL = (
    _tool(
        "browser_read",
        "Read the current page's accessibility tree. The company's systems are a web application. The browser is "
        "signed in to it, and starts at its home page.",
    ),
    _tool(
        "browser_open",
        "Open a page of the company's web application, or load it again, and read it.",
        address={"type": "string", "maxLength": _MOST_IN_AN_ADDRESS, "description": "Such as /, the home page."},
    ),
    _tool("browser_click", "Click a link, a button or a checkbox. A new page is read out.", target=_TARGET),
    _tool(
        "browser_type",
        "Replace the text of a field.",
        {"submit": {"type": "boolean", "description": "Then press Enter, which sends the form from a one-line field."}},
        target=_TARGET,
        text={"type": "string", "maxLength": MAX_TEXT},
    ),
    _tool("browser_choose", "Choose an option of a drop-down list.", target=_TARGET, option={"type": "string"}),
    _tool("browser_back", "Go back one page, and read it."),
    _tool(
        SCREENSHOT,
        "See the current page as a picture.",
        {"whole_page": {"type": "boolean", "description": "Also what is below the window."}},
    ),
)
TOOLS = {tool.name: tool for tool in _ALL}
