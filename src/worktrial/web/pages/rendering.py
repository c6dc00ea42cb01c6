"""From a view to HTML. Every value is escaped, and a page holds no script and fetches nothing."""

import hashlib
from base64 import b64encode
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from worktrial.company import dates
from worktrial.company.generator.wording import NAME
from worktrial.web.pages import labels
from worktrial.web.pages.catalogue import systems
from worktrial.web.pages.forms import Notice
from worktrial.web.pages.records import PROFILE
from worktrial.web.pages.visit import View, Visit

_TEMPLATES = Path(__file__).with_name("templates")
_STYLE = (_TEMPLATES / "site.css").read_text(encoding="utf-8")
_STYLE_HASH = b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
POLICY = (
    f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(style=Markup(_STYLE), company_name=NAME, profile=PROFILE)
    return environment


def rendered(visit: Visit, view: View, base: str, *, notice: Notice | None, has_banner: bool) -> str:
    now = dates.moment(visit.company.now)
    frame = {
        "base": base,
        "title": view.title,
        "here": visit.address,
        "path": visit.path,
        "systems": systems().values(),
        "system": systems().get(visit.path.split("/")[1]),
        "collection": None,
        "caller": visit.company.caller,
        "now": f"{now:%a} {now.day} {now:%b %Y, %H:%M} UTC",
        "notice": notice,
        "warnings": list(dict.fromkeys(visit.warnings)),
        "has_banner": has_banner,
        "say": lambda control: visit.look.say(labels.of_control(control)),
    }
    return _templates().get_template(view.template).render(frame | view.context)


def sign_in_page(base: str, then: str, error: str = "") -> str:
    return _templates().get_template("sign_in.html").render(base=base, title="Sign in", then=then, error=error)
