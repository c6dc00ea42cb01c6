"""Load a page in headless Chromium. It is served its own files, and nothing else on any network or disk."""

import mimetypes
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from worktrial.documents import limits
from worktrial.documents.document import MissingProgramError, UnreadableError
from worktrial.formats.text_files import decoded

_HOST = "deliverable.invalid"
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--js-flags=--max-old-space-size=512",
)
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
_WIDTH, _HEIGHT = 1280, limits.IMAGE_SIDE
_SETTLE_MS = 300


def chromium_program() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def rendered_html(name: str, files: Mapping[str, bytes]) -> str:
    """The page as its scripts leave it."""
    with _loaded(name, files) as page:
        return str(page.locator("html").inner_html())


def page_pictures(name: str, files: Mapping[str, bytes]) -> tuple[list[bytes], int]:
    """The first screens as PNG, and how many screens there are."""
    with _loaded(name, files) as page:
        height = int(page.wait_for_function("() => document.documentElement.scrollHeight || 1").json_value())
        tops = range(0, height, _HEIGHT)
        clips = [
            {"x": 0, "y": top, "width": _WIDTH, "height": min(_HEIGHT, height - top)}
            for top in tops[: limits.PAGE_IMAGES]
        ]
        return [page.screenshot(full_page=True, clip=clip, animations="disabled") for clip in clips], len(tops)


@contextmanager
def _loaded(name: str, files: Mapping[str, bytes]) -> Iterator[Any]:
    from playwright.sync_api import Error, sync_playwright

    program = chromium_program()
    if not program:
        raise MissingProgramError("Chromium is not on PATH. Install it: apt install chromium")

    def serve(route: Any) -> None:
        address = urlsplit(route.request.url)
        path = unquote(address.path).removeprefix("/")
        if address.hostname != _HOST or path not in files:
            route.abort()
            return
        kind = mimetypes.guess_type(path)[0] or "text/html"
        is_text = kind.startswith("text/")
        headers = {"content-type": kind + "; charset=utf-8" * is_text, "content-security-policy": _POLICY}
        route.fulfill(body=decoded(files[path]).encode() if is_text else files[path], headers=headers)

    with sync_playwright() as playwright:
        started = time.monotonic()
        try:
            browser = _launch(playwright, program)
            context = browser.new_context(
                viewport={"width": _WIDTH, "height": 800}, service_workers="block", accept_downloads=False
            )
            context.route("**/*", serve)
            page = context.new_page()
        except Error as error:
            raise MissingProgramError(f"Chromium did not start: {error.message.splitlines()[0]}") from None
        # How long the browser took to start shows how busy the machine is, which is not the page's fault.
        page.set_default_timeout((limits.LOAD_SECONDS + 2 * (time.monotonic() - started)) * 1000)
        try:
            page.goto(f"https://{_HOST}/{quote(name)}")
            page.wait_for_timeout(_SETTLE_MS)
            yield page
        except Error:
            raise UnreadableError(f"does not load in a browser within {limits.LOAD_SECONDS} s") from None
        finally:
            browser.close()


def _launch(playwright: Any, program: str) -> Any:
    """Chromium's own sandbox is used wherever it starts, which is not as root or in most containers."""
    from playwright.sync_api import Error

    try:
        return playwright.chromium.launch(executable_path=program, args=_FLAGS, chromium_sandbox=True)
    except Error:
        return playwright.chromium.launch(executable_path=program, args=_FLAGS)
