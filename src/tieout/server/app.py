"""The FastAPI application."""

import logging
from collections.abc import Callable
from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from tieout.errors import DataError, TieoutError, UsageError
from tieout.jobs import Conflict, Jobs
from tieout.journal.queue import QueueFull
from tieout.server import files, pages, runs
from tieout.server.gate import Gate, problem
from tieout.server.service import Service, Shared
from tieout.settings import home

log = logging.getLogger("tieout")

_PROBLEMS = {
    400: "The body cannot be read",
    401: "No valid token",
    403: "Not allowed to this user",
    404: "Nothing of yours has that name",
    409: "Not possible in the run's present state",
    413: "The body is too large",
    422: "The request is not valid",
    429: "The queue is full",
    503: "The journal cannot be reached",
}


class Problem(BaseModel):
    detail: str


class Health(BaseModel):
    status: str = "ok"


def create_app(jobs: Jobs, wake: Callable[[str], None] = lambda run: None, room: int = 1000) -> FastAPI:
    """It only queues runs. A `Runner`, or Temporal's workers by way of `wake`, does them."""
    app = FastAPI(
        title="tieout",
        version=version("tieout"),
        description="Send your token with each request, as `Authorization: Bearer TOKEN`.",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={TieoutError: _refused, RequestValidationError: _invalid, ClientDisconnect: _gone},
    )
    app.state.service = Service(jobs, wake, room)
    app.add_middleware(Gate)
    guarded = APIRouter(
        dependencies=[Depends(HTTPBearer(auto_error=False))],  # for the schema: the gate has already checked it
        responses={status: {"model": Problem, "description": text} for status, text in _PROBLEMS.items()},
    )
    for router in (runs.router, files.router, pages.router):
        guarded.include_router(router)
    app.include_router(guarded)

    @app.get("/health", tags=["Service"], responses={503: {"model": Problem}})
    def health(service: Shared) -> Health:
        """Whether the service can reach its journal. It needs no token."""
        service.jobs.queue.owed(limit=1)
        return Health()

    return app


async def _refused(request: Request, error: TieoutError) -> Response:
    if isinstance(error, QueueFull):
        return problem(429, str(error), {"Retry-After": "10"})
    if isinstance(error, UsageError | DataError):
        return problem(409 if isinstance(error, Conflict) else 422, str(error).replace(str(home()), "…"))
    log.error("%s", error)  # it names paths and hosts, so it is for the operator
    return problem(503, "The journal cannot be used. The service's log has the cause.")


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    faults = (f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}." for fault in error.errors()[:5])
    return problem(422, " ".join(faults))


async def _gone(request: Request, error: ClientDisconnect) -> Response:
    return problem(400, "The body ended early.")
