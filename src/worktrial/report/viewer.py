"""The report's pages as routes, for runs that are large or still running."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from worktrial.analysis.runs import Run
from worktrial.formats.errors import InputError
from worktrial.formats.record import digest
from worktrial.formats.run_folder import RunFolder
from worktrial.formats.validation import R
from worktrial.report.catalogue import Catalogue, Listed
from worktrial.report.html import live_trial, overview
from worktrial.report.labelling import Decided, Mark, Marked, labels_of, save_label, save_mark, save_ruling
from worktrial.report.searching import search
from worktrial.report.trial_page import IN_THE_VIEWER, data_address

MOST_HITS = 5000
_LARGEST_LABEL = 64_000
_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store", "X-Frame-Options": "DENY"}
_INERT = {"Content-Security-Policy": "sandbox; default-src 'none'"}


class _NotFoundError(Exception):
    pass


class Viewer:
    def __init__(self, paths: Sequence[Path], load: Callable[[Sequence[Path]], Sequence[Run]]) -> None:
        self._paths, self._load = paths, load
        self._lock, self._labelling = Lock(), Lock()
        self._version = self._version_on_disk()  # Before reading, so that a trial which ends meanwhile is noticed.
        self._catalogue = Catalogue(load(paths))
        self._page = overview(self._catalogue, {}, self._version)

    @property
    def routes(self) -> list[Route]:
        return [
            _route("/", self._overview),
            _route("/version", lambda _: PlainTextResponse(self._version_on_disk())),
            _route("/trial/{address}", self._trial),
            _route("/search", self._search),
            _route("/artifact/{address}/{number:int}", self._download),
            _route("/preview/{address}/{number:int}", self._preview),
            _route("/label/{address}", self._label, "POST"),
            _route("/ruling/{address}", self._ruling, "POST"),
            _route("/mark/{address}", self._mark, "POST"),
        ]

    def _version_on_disk(self) -> str:
        folders = [RunFolder(path) for path in self._paths if path.is_dir()]
        files = [
            file
            for folder in folders
            for file in (folder.path / "run.json", folder.verdicts.path, folder.rulings.path, folder.marks.path)
        ]
        return digest([(file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.exists()])

    def _overview(self, _: Request) -> Response:
        with self._lock:
            if (version := self._version_on_disk()) != self._version:
                self._catalogue = Catalogue(self._load(self._paths))
                self._version, self._page = version, overview(self._catalogue, {}, version)
            return HTMLResponse(self._page)

    def _listed(self, request: Request) -> Listed:
        if not (listed := self._catalogue.find(request.path_params["address"])):
            raise _NotFoundError("No such trial.")
        return listed

    def _trial(self, request: Request) -> Response:
        listed = self._listed(request)
        try:
            labels = labels_of(listed) if listed.run.folder else []
        except InputError:
            labels = []  # Saving says what is wrong with the file.
        return HTMLResponse(live_trial(listed, self._catalogue, labels), headers=_INERT)

    def _search(self, request: Request) -> Response:
        words = request.query_params.get("q", "").strip()
        found = list(islice(search(self._catalogue, words), MOST_HITS)) if words else []
        return JSONResponse({"found": list(dict.fromkeys(found)), "cut": len(found) == MOST_HITS})

    def _artifact(self, request: Request) -> tuple[str, bytes]:
        listed = self._listed(request)
        trace = listed.run.folder.trace_of(listed.verdict) if listed.run.folder else None
        try:
            artifact = (trace.artifacts if trace else ())[request.path_params["number"]]
            return artifact.path, artifact.read()
        except (IndexError, OSError):
            raise _NotFoundError("The run folder holds no such artifact.") from None

    def _download(self, request: Request) -> Response:
        path, content = self._artifact(request)
        name = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(path.rpartition('/')[2], safe='')}"}
        return Response(content, media_type="application/octet-stream", headers=name | _INERT)

    def _preview(self, request: Request) -> Response:
        """As text and pictures, so that nothing in the file runs in the page."""
        from worktrial.documents.evidence import page_images, read

        path, content = self._artifact(request)
        document, pages = read(path, content), page_images(path, content)
        notes = [document.fault, document.lacking, *pages.warnings]
        return JSONResponse(
            {
                "text": IN_THE_VIEWER.cut(document.text),
                "pictures": [data_address("image/png", image) for image in pages.images],
                "note": " ".join(filter(None, notes)) or ("" if pages.images else "This type has no pages."),
            }
        )

    def _label(self, request: Request) -> Response:
        return self._save(request, Mark, save_label, "a score is a number from 0 to 1, and a note is short")

    def _ruling(self, request: Request) -> Response:
        return self._save(request, Decided, save_ruling, "say whether it passed, and give your name")

    def _mark(self, request: Request) -> Response:
        return self._save(request, Marked, save_mark, "say whether the task is wrong, and give your name")

    def _save(self, request: Request, kind: type[R], save: Callable[[Listed, R], None], hint: str) -> Response:
        listed = self._listed(request)
        # Another site's page cannot send this type without asking first, which is never granted.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json" or not listed.run.folder:
            return PlainTextResponse("Not saved: send JSON, for a trial of a run folder.", 415)
        try:
            said = kind.model_validate_json(request.state.body)
        except ValidationError:
            return PlainTextResponse(f"Not saved: {hint}.", 422)
        with self._labelling:
            save(listed, said)
        return PlainTextResponse("Saved.")


def _route(path: str, handle: Callable[[Request], Response], method: str = "GET") -> Route:
    async def answer(request: Request) -> Response:
        request.state.body = b""
        async for chunk in request.stream():
            request.state.body += chunk
            if len(request.state.body) > _LARGEST_LABEL:
                return PlainTextResponse("Too large.", 413)
        try:
            response = await run_in_threadpool(handle, request)
        except _NotFoundError as error:
            response = PlainTextResponse(str(error), 404)
        except InputError as error:
            response = PlainTextResponse(str(error), 409)
        response.headers.update(_HEADERS)
        return response

    return Route(path, answer, methods=[method])
