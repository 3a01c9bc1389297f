"""What every request passes first, before any of its body is read."""

import math

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from podium import advice
from podium.errors import PodiumError
from podium.web import failures
from podium.web.guards import headers
from podium.web.guards.access import SAFE_METHODS, identify, unknown_visitor
from podium.web.guards.limits import Allowance, Limits, Throttle
from podium.web.site import is_api, site_of


class Gate:
    """Finds out who is asking, holds them to their limits, and protects the response."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits, self._throttle = app, limits, Throttle()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, static = Request(scope), scope["path"].startswith("/static/")
        request.state.visitor = None

        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers.protect(message, static)
            await send(message)

        app = self._app
        with advice.addressing("http" if is_api(request) else "page"):
            if not static:
                try:
                    app = RequestBodyLimitMiddleware(app, (await self._admit(request)).body_bytes)
                except (HTTPException, PodiumError) as refusal:
                    app = await run_in_threadpool(failures.answer, request, refusal)
            return await app(scope, receive, send_protected)

    async def _admit(self, request: Request) -> Allowance:
        # Reading a file's row waits for no writer, and takes less time than handing it to a thread.
        visitor = (
            identify(request) if site_of(request).in_file else await run_in_threadpool(identify, request)
        )
        request.state.visitor = visitor
        allowance = self._limits[visitor.role if visitor else None]
        # Strangers are counted apart, so they cannot use up the share of a token at the same address.
        sender = request.client and request.client.host, visitor and (visitor.role, visitor.token)
        if wait := self._throttle.wait(sender, allowance):
            message = f"There are too many requests: the limit is {allowance.per_second:,g} a second."
            raise HTTPException(429, f"{message} Wait a moment.", {"Retry-After": str(math.ceil(wait))})
        if visitor is None and request.method not in SAFE_METHODS:
            raise unknown_visitor(request)
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > allowance.body_bytes:
            message = f"The request is over the limit of {allowance.body_bytes / 1e6:,g} MB for your role."
            raise HTTPException(413, f"{message} Send it in parts.")
        return allowance
