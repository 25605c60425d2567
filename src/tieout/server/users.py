"""Each token is a user. Only its hash is kept."""

import re
import secrets

import sqlalchemy as sa
from pydantic import BaseModel

from tieout.errors import UsageError, unknown
from tieout.evidence import content_hash
from tieout.journal import Store
from tieout.journal.schema import users


class User(BaseModel):
    name: str
    approver: bool


def issue(name: str, *, approver: bool | None = None) -> str:
    """A new token for the user, in place of any earlier one. They keep their role unless another is given."""
    if not re.fullmatch(r"[\w.@-]{1,64}", name):
        raise UsageError("A user's name can have 1 to 64 letters, digits and .@-_")
    if approver is None:
        approver = any(user.approver for user in everyone() if user.name == name)
    token = f"tieout_{secrets.token_urlsafe(32)}"
    with Store().transaction() as db:
        db.execute(users.delete().where(users.c.name == name))
        db.execute(users.insert().values(name=name, token=content_hash(token), approver=approver))
    return token


def revoke(name: str) -> None:
    """The user's runs and uploads stay, and a new token under the same name opens them again."""
    if name not in (names := [user.name for user in everyone()]):
        raise UsageError(unknown("user", name, names))
    with Store().transaction() as db:
        db.execute(users.delete().where(users.c.name == name))


def everyone() -> list[User]:
    return _select()


def bearer_of(token: str) -> User | None:
    return next(iter(_select(users.c.token == content_hash(token))), None)


def _select(*where: sa.ColumnElement[bool]) -> list[User]:
    query = sa.select(users.c.name, users.c.approver).where(*where).order_by(users.c.name)
    with Store().transaction() as db:
        return [User(**row) for row in db.execute(query).mappings()]
