"""The page: rendered here, and changed only through the same routes that any client calls."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from markupsafe import Markup

from tieout.server.gate import COOKIE, MAX_UPLOAD, token_of
from tieout.server.progress import progress
from tieout.server.rendering import render
from tieout.server.runs import MAX_PLACE
from tieout.server.service import Caller, Shared
from tieout.uploads import Uploads

router = APIRouter(include_in_schema=False)

PAGE = 20
SIGNED_IN_FOR = 30 * 24 * 3600


@router.post("/session", status_code=204)
def sign_in(request: Request, response: Response) -> None:
    is_secure = request.url.scheme == "https"
    response.set_cookie(COOKIE, token_of(request), SIGNED_IN_FOR, secure=is_secure, httponly=True, samesite="lax")


@router.delete("/session", status_code=204)
def sign_out(response: Response) -> None:
    response.delete_cookie(COOKIE)


@router.get("/")
def home(service: Shared, user: Caller, offset: Annotated[int, Query(ge=0, le=MAX_PLACE)] = 0) -> Response:
    desk, queue = service.jobs.desk, service.jobs.queue
    jobs = queue.of(user.name, PAGE + 1, offset)
    return render(
        "home.html",
        user=user,
        crews=list(desk.config.crews),
        models=service.jobs.models,
        jobs=jobs[:PAGE],
        older=offset + PAGE if len(jobs) > PAGE else None,
        waiting=queue.waiting(100) if user.approver else [],
    )


@router.get("/view/{run}")
def view(run: str, service: Shared, user: Caller) -> Response:
    try:
        job = service.visible(run, user)
    except HTTPException:
        return render("missing.html", 404, user=user)
    result = service.jobs.result(job)
    # The report's own template has escaped its text, so its tags are the only ones there.
    body = result.html.partition("<body>")[2].rpartition("</body>")[0] if result and result.report else ""
    steps = progress(service.jobs.queue.store.events(run))
    return render("run.html", user=user, run=service.standing(job), job=job, steps=steps, report=Markup(body))


@router.get("/files")
def files(service: Shared, user: Caller) -> Response:
    shared = service.jobs.desk.knowledge.documents()
    return render("files.html", user=user, uploads=Uploads(user.name).listed(), shared=shared, limit=MAX_UPLOAD)


@router.get("/docs")
def docs(request: Request, user: Caller) -> Response:
    """FastAPI's own docs page would load its script from a CDN."""
    return render("docs.html", user=user, spec=request.app.openapi())
