"""Let through only requests from the browser that was given the token, and from the workbench's own page."""

from __future__ import annotations

import secrets
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from .files import MOST_UPLOADED

HOST = "127.0.0.1"
_MOST_SENT = MOST_UPLOADED + 2**16  # with the form around it
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self' data:; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline';"
        " frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app = app
        self._host = f"{HOST}:{port}".removesuffix(":80")
        self._token = token
        self._cookie = f"lab_{port}"  # a browser sends it to every port

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        has_token = self._is_token(request.query_params.get("token"))
        if refusal := self._refusal(request, has_token):
            await (WebSocketClose() if scope["type"] == "websocket" else refusal)(scope, receive, send)
            return

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if has_token:
                    headers.append("Set-Cookie", f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Strict")
            await send(message)

        await self.app(scope, receive, with_headers)

    def _refusal(self, request: HTTPConnection, has_token: bool) -> PlainTextResponse | None:
        headers = request.headers
        own_origin = f"http://{self._host}"
        if headers.get("host") != self._host or headers.get("origin", own_origin) != own_origin:
            return PlainTextResponse(f"The workbench answers only its own page, at {own_origin}.", HTTPStatus.FORBIDDEN)
        is_from_here = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not (has_token or (is_from_here and self._is_token(request.cookies.get(self._cookie)))):
            return PlainTextResponse("Open the whole address that `lab ui` printed.", HTTPStatus.FORBIDDEN)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > _MOST_SENT:
            return PlainTextResponse(f"The limit is {MOST_UPLOADED >> 20} MB.", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None

    def _is_token(self, given: str | None) -> bool:
        return given is not None and secrets.compare_digest(given.encode(errors="replace"), self._token.encode())
