"""Let through only what this user's own page asks for."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sieve.io import limits

HOSTS = "127.0.0.1", "localhost"
LARGEST = 4 * limits.RULESET_BYTES
"""Bytes in a request: a ruleset and its earlier text, as JSON."""
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The token is the first part of every path. A cookie would go to other local servers too."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"{host}:{port}" for host in HOSTS} | set(HOSTS if port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        app = PlainTextResponse(*refusal) if refusal else self._app
        await app(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> tuple[str, int] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts or any(o != f"http://{host}" for o in headers.getlist("origin")):
            return "Sieve answers only its own page, on this computer.\n", 403
        if not compare_digest(scope["raw_path"][1:].partition(b"/")[0], self._token):
            return "Open the whole address that `sieve review` printed.\n", 403
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST:
            return f"A request must state its length, of {LARGEST:,} bytes at most.\n", 413
        return None
