"""One user's memories on one desk, kept in the journal's database."""

import builtins
import json
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from tieout.card import Card
from tieout.errors import DataError, UsageError
from tieout.journal import Store
from tieout.journal.schema import memories
from tieout.knowledge import embedder
from tieout.knowledge.words import terms
from tieout.settings import redact

MAX_PREFERENCE = 500  # characters
SEARCHED = 1000  # the newest so many
NEAR = 0.4  # the cosine from which two short texts are about the same thing
_NEWER = 0.1  # what being the newest is worth beside a perfect match


class Memory(BaseModel):
    id: int
    kind: Literal["preference", "run"]
    text: str
    time: datetime
    as_of: date
    run: str | None
    conversation: str | None
    card: dict[str, Any] = Field(exclude=True, repr=False)
    stamp: str = Field(exclude=True, repr=False)


class Memories:
    def __init__(self, desk: str, user: str, embedder_name: str) -> None:
        self._owner, self._embedder = {"desk": desk, "user": user}, embedder_name
        self._mine = sa.and_(memories.c.desk == desk, memories.c.user == user)

    def add(self, text: str, as_of: date = date.min) -> None:
        """Keep a preference, for runs from that as-of date on."""
        if not 0 < len(text := redact(text.strip())) <= MAX_PREFERENCE:
            raise UsageError(f"A preference must have between 1 and {MAX_PREFERENCE} characters.")
        self._put(memories.c.text == text, kind="preference", text=text, as_of=str(as_of))

    def add_run(self, run: str, card: Card, conversation: str | None, stamp: str) -> None:
        """What was asked, and never what was found."""
        about = {"text": card.request, "card": card.model_dump_json(exclude={"recalled"}), "as_of": str(card.as_of)}
        self._put(memories.c.run == run, kind="run", run=run, conversation=conversation, stamp=stamp, **about)

    def _put(self, same: sa.ColumnElement[bool], **row: str | None) -> None:
        with Store().transaction() as db:
            db.execute(memories.delete().where(self._mine, memories.c.kind == row["kind"], same))
            db.execute(memories.insert().values(time=datetime.now(UTC).isoformat(), **self._owner, **row))

    def list(
        self,
        *,
        kind: str | None = None,
        conversation: str | None = None,
        as_of: date | None = None,
        limit: int = SEARCHED,
    ) -> builtins.list[Memory]:
        """The newest first."""
        query = memories.select().where(self._mine, memories.c.as_of <= str(as_of or date.max))
        query = query.filter_by(**{k: v for k, v in {"kind": kind, "conversation": conversation}.items() if v})
        with Store().transaction() as db:
            rows = db.execute(query.order_by(memories.c.id.desc()).limit(limit)).mappings().all()
        return [Memory.model_validate({**row, "card": json.loads(row["card"])}) for row in rows]

    def search(self, query: str, k: int = 10) -> builtins.list[Memory]:
        return self.rank(query, self.list())[:k]

    def rank(self, query: str, newest_first: builtins.list[Memory]) -> builtins.list[Memory]:
        """Those that share words or meaning with the query: the closer first and, of equally close ones, the newer."""
        wanted, scores = set(terms(query)), {}
        for age, memory in enumerate(newest_first):
            names = " ".join(name for s in memory.card.get("subjects", ()) for name in (s["symbol"], *s["names"]))
            shared = len(wanted & set(terms(f"{memory.text} {names}"))) / (len(wanted) or 1)
            near = similarity(self._embedder, query, memory.text)
            if shared or near >= NEAR:
                scores[memory.id] = shared + near + _NEWER / (age + 1)
        return sorted((memory for memory in newest_first if memory.id in scores), key=lambda memory: -scores[memory.id])

    def delete(self, *ids: int) -> int:
        """Forget these. The runs themselves stay in the journal."""
        with Store().transaction() as db:
            return db.execute(memories.delete().where(self._mine, memories.c.id.in_(ids))).rowcount

    def clear(self) -> int:
        with Store().transaction() as db:
            return db.execute(memories.delete().where(self._mine)).rowcount


def similarity(model: str, one: str, other: str) -> float:
    """Zero where the embedder cannot read a text's language."""
    a, b = _vector(model, one), _vector(model, other)
    return 0.0 if a is None or b is None else max(0.0, float(a @ b))


@lru_cache(maxsize=4 * SEARCHED)
def _vector(model: str, text: str) -> NDArray[np.float32] | None:
    try:
        embed = embedder.load(model)
    except DataError as error:
        raise UsageError(f"Memories cannot be searched: {error}") from error
    return embed(text) if embed.reads(text) else None
