"""What every request passes before its body is read: a token, then a limit on size."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tieout.journal.store import StoreError
from tieout.server import users
from tieout.server.rendering import POLICY, render

COOKIE = "tieout"
MAX_BODY = 1_000_000
MAX_UPLOAD = 50_000_000
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and scope["path"] != "/health":
            limit = MAX_UPLOAD if scope["path"].startswith("/uploads/") else MAX_BODY
            app = await _refusal(Request(scope), limit) or RequestBodyLimitMiddleware(app, limit)
        await app(scope, receive, guarded)


def token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status, headers)


async def _refusal(request: Request, limit: int) -> Response | None:
    # A browser sends its cookie for any site's form, but another site cannot add a header without our leave.
    is_from_page = request.method in ("GET", "HEAD") or "x-tieout" in request.headers
    token = token_of(request) or (request.cookies.get(COOKIE, "") if is_from_page else "")
    try:
        request.state.user = await run_in_threadpool(users.bearer_of, token) if token else None
    except StoreError:
        return problem(503, "The journal cannot be reached.")
    if not request.state.user:
        challenge = {"WWW-Authenticate": "Bearer"}
        if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            return render("signin.html", 401, challenge, user=None)
        return problem(401, "Send a token, as `Authorization: Bearer TOKEN`.", challenge)
    if int(request.headers.get("content-length", 0)) > limit:
        return problem(413, f"The limit is {limit // 10**6} MB.")
    return None
