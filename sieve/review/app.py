"""The server's routes: the page's own files, and JSON for the rest."""

import json
import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from sieve.data.errors import SieveError
from sieve.reports import reading
from sieve.reports.reading import Data
from sieve.review import accounts, actions
from sieve.review.desk import Desk, Paper
from sieve.review.exports import export
from sieve.review.fields import Fields
from sieve.review.store import Clash

WEB = Path(__file__).with_name("web")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
Endpoint = Callable[[Request], Awaitable[Response]]


def _json(text: str, status: int = 200) -> Response:
    return Response(text, status, media_type="application/json")


class Api:
    """Each method answers one route. It may block, as it runs in a thread of its own."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._store = desk, desk.store

    def _paper(self, given: Fields) -> Paper:
        return self._desk.paper(given.number("document"))

    def fault(self, message: object) -> Data:
        """An error's message, and its line if that is in the user's own file."""
        own = re.escape(str(self._store.current.file.path))
        found = re.fullmatch(rf"{own}(?::(\d+))?: (.*)", str(message), re.DOTALL)
        return {
            "line": found and found[1] and int(found[1]),
            "message": found[2] if found else str(message),
        }

    def _ruleset(self) -> Data:
        number, file, _, fault = self._store.current
        steps = {
            way: each[-1].message if each else None for way, each in self._store.history.items()
        }
        about = {
            "name": file.path.name,
            "path": str(file.path.absolute()),
            "saved": file.path.exists(),
        }
        return about | steps | {"revision": number, "fault": fault and self.fault(fault)}

    def status(self, given: Fields) -> Data:
        """Asking is what makes the server look at the disk, and work on a document."""
        self._store.refreshed()
        if "document" not in given:
            return self._ruleset()
        paper = self._paper(given)
        paper.update()
        work, finished, failure = paper.work, paper.finished, paper.failure
        return self._ruleset() | {
            "work": work and {"stage": work[0], "share": work[1]},
            "run": finished and finished.number,
            "failure": failure[1] if failure and not work else None,
        }

    def documents(self, _: Fields) -> list[str]:
        return self._desk.titles()

    def text(self, given: Fields) -> Data:
        text = self._paper(given).document.prose.source
        return {"text": reading.visible(text), "blocks": list(reading.blocks(text))}

    def marks(self, given: Fields) -> Response:
        """The last run's; with `fresh`, those of the ruleset as it is now."""
        paper = self._paper(given)
        self._store.refreshed()
        paper.run(fresh="fresh" in given)
        assert paper.finished
        return _json(paper.finished.marks)

    def mention(self, given: Fields) -> Data:
        span = given.number("start"), given.number("end")
        return accounts.mention(self._paper(given).run(fresh=False), span)

    def quotation(self, given: Fields) -> Data:
        span = given.number("start"), given.number("end")
        return accounts.quotation(self._paper(given).run(fresh=False), span)

    def correct(self, given: Fields) -> Data:
        paper = self._paper(given)
        message = actions.correct(self._desk, paper, given)
        paper.update()
        return {"message": message, "status": self._ruleset()}

    def undo(self, _: Fields) -> Data:
        return {"message": self._store.travel("undo"), "status": self._ruleset()}

    def redo(self, _: Fields) -> Data:
        return {"message": self._store.travel("redo"), "status": self._ruleset()}

    def rules(self, _: Fields) -> Data:
        self._store.refreshed()
        return {"text": self._store.text()}

    def check(self, given: Fields) -> Data:
        try:
            self._store.checked(given.text("text"))
        except SieveError as error:
            return {"fault": self.fault(error)}
        return {"fault": None}

    def retype(self, given: Fields) -> Data:
        text = self._store.retype(given.text("text"), given.text("base"))
        return {"message": "Saved the rules.", "text": text, "status": self._ruleset()}

    def export(self, given: Fields) -> Response:
        _, _, resolver, fault = self._store.refreshed()
        if fault:
            raise SieveError(f"mend the ruleset first: {fault}")
        samples = [self._paper(given).sample] if "document" in given else self._desk.samples
        name, text = export(given.text("kind"), samples, resolver, "singletons" in given)
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
        return Response(text.encode(errors="replace"), 200, headers, "application/octet-stream")


def _answering(api: Api, method: Callable[[Fields], Any]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        try:
            body = await request.body() if request.method == "POST" else b"{}"
            given = Fields.of(body, {**request.query_params, **request.path_params})
            answer = await run_in_threadpool(method, given)
        except (SieveError, OSError) as error:
            both = vars(error) if isinstance(error, Clash) else {}
            return _json(json.dumps(api.fault(error) | both), 400)
        return answer if isinstance(answer, Response) else _json(json.dumps(answer))

    return endpoint


def _serving(path: Path) -> Endpoint:
    """Read now, so that no request names a file."""
    content = path.read_bytes()

    async def endpoint(_: Request) -> Response:
        return Response(content, media_type=_TYPES[path.suffix])

    return endpoint


def application(desk: Desk, token: str) -> Starlette:
    """Everything lies under the token. A module's address follows its place in the package."""
    api, paper = Api(desk), "documents/{document}"
    methods: dict[str, dict[str, Callable[[Fields], Any]]] = {
        "GET": {
            "status": api.status,
            "documents": api.documents,
            paper: api.text,
            f"{paper}/marks": api.marks,
            f"{paper}/mention": api.mention,
            f"{paper}/quotation": api.quotation,
            "rules": api.rules,
            "export/{kind}": api.export,
        },
        "POST": {
            f"{paper}/corrections": api.correct,
            "undo": api.undo,
            "redo": api.redo,
            "rules": api.retype,
            "rules/check": api.check,
        },
    }
    routes = [
        Route(f"/api/{path}", _answering(api, method), methods=[verb])
        for verb, paths in methods.items()
        for path, method in paths.items()
    ]
    files = (file for web in (WEB, reading.WEB) for file in web.iterdir() if file.suffix in _TYPES)
    routes += [Route("/" + "/".join(file.parts[-3:]), _serving(file)) for file in files]
    routes.append(Route("/", _serving(WEB / "index.html")))
    return Starlette(routes=[Mount(f"/{token}", routes=routes)])
