"""The routes for a user's own files, and for tying a text out against them."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Path, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from tieout.audits import Audit, Auditor
from tieout.audits.sources import Source
from tieout.server.service import Caller, Shared
from tieout.uploads import Kind, Upload, Uploads

router = APIRouter(tags=["Files"])

MAX_TEXT = 200_000
_BYTES = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
FileName = Annotated[str, Path(max_length=100, pattern=r"^[^\x00-\x1f]+$")]


class Listing(BaseModel):
    uploads: list[Upload]


class AuditRequest(BaseModel, extra="forbid"):
    text: str = Field(min_length=1, max_length=MAX_TEXT)
    evidence: list[Annotated[str, Field(max_length=100)]] = Field(
        [], max_length=20, description="The names of your uploads and the ids of your runs."
    )


@router.get("/uploads")
def list_uploads(user: Caller) -> Listing:
    """Your documents and price files."""
    return Listing(uploads=Uploads(user.name).listed())


@router.put("/uploads/{kind}/{name}", status_code=201, openapi_extra={"requestBody": {"required": True, **_BYTES}})
async def upload(kind: Kind, name: FileName, user: Caller, request: Request) -> Upload:
    """Add or replace a file. The body is the file itself. Your runs use it, and nobody else's."""
    return await run_in_threadpool(Uploads(user.name).add, kind, name, await request.body())


@router.get("/uploads/{kind}/{name}", response_class=Response, responses={200: _BYTES})
def download(kind: Kind, name: FileName, user: Caller) -> Response:
    """One of your files, as you uploaded it."""
    if (data := Uploads(user.name).read(kind, name)) is None:
        raise HTTPException(404, "There is no such file.")
    saved = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, media_type="application/octet-stream", headers=saved)


@router.delete("/uploads/{kind}/{name}", status_code=204)
def remove(kind: Kind, name: FileName, user: Caller) -> None:
    """Remove one of your files. Earlier runs keep what they froze of it."""
    if not Uploads(user.name).remove(kind, name):
        raise HTTPException(404, "There is no such file.")


@router.post("/audit")
def audit(asked: AuditRequest, service: Shared, user: Caller) -> Audit:
    """Tie each figure in a text to the evidence, and screen its wording. It calls no model."""
    files = Uploads(user.name).by_name()

    def source(name: str) -> Source:
        try:
            return files.get(name) or service.stopped(service.visible(name, user))
        except HTTPException:
            raise HTTPException(422, f"{name!r} is neither an upload nor a finished run of yours.") from None

    desk = service.jobs.desk
    return Auditor([source(name) for name in asked.evidence], desk=desk.config, as_of=desk.as_of).check(asked.text)
