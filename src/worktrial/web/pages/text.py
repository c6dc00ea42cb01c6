"""What a page says, for the trace of an agent whose browser is its own."""

from html.parser import HTMLParser

_UNSEEN = ("style", "title", "datalist")
_BREAKS = ("p", "h1", "h2", "tr", "dt", "div", "nav", "section", "fieldset", "header")


def text_of(html: str) -> str:
    reader = _Reader()
    reader.feed(html)
    lines = (" ".join(line.split()) for line in "".join(reader.parts).split("\n"))
    return "\n".join(filter(None, lines))


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden += tag in _UNSEEN
        self.parts.append("\n" if tag in _BREAKS else {"td": " | ", "th": " | ", "dd": ": "}.get(tag, " "))
        given = dict(attrs)
        if tag == "input" and "type" not in given:
            self.parts.append(f"[{given.get('value') or ''}]")

    def handle_endtag(self, tag: str) -> None:
        self._hidden -= tag in _UNSEEN

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(data.replace("\n", " "))
