"""What a tool returns: typed facts, passages, and what could not be had."""

from collections.abc import Iterable
from datetime import date
from hashlib import sha256
from typing import Any, Literal, Self

from pydantic import BaseModel, FiniteFloat

from tieout.card import Subject
from tieout.periods import Period


def content_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class Fact(BaseModel, frozen=True, extra="forbid"):
    """One figure, in base units: dollars, not millions; 0.326, not 32.6.

    `unit` is a currency code ("USD"), a currency per share ("USD/share"), "fraction" (printed as a
    percentage), "x", "ratio", "probability", "count", "price" (a level whose currency is not known), or any
    word ("shares", "days").
    """

    id: str = ""  # given by the ledger
    kind: Literal["measured", "derived", "quoted", "given"] = "measured"
    entity: str
    metric: str
    value: FiniteFloat
    unit: str
    start: date | None = None  # the dates of the data used; a point in time has no start
    end: date | None = None
    source: str
    period: Period | None = None  # the period asked for, or the fiscal period reported
    published: date | None = None
    formula: str = ""
    inputs: tuple[str, ...] = ()  # each input's `ref`
    rows: tuple[dict[str, str], ...] = ()  # the few source rows that a reader needs, as column: cell
    page: int | None = None
    quote: str = ""
    data: str = ""  # the hash that `Evidence.freeze` gave for all the data behind it
    doubt: str = ""  # why it deserves less trust, such as a statement whose totals do not add up

    @property
    def key(self) -> str:
        """The same for the same figure, whichever call found it."""
        identity = (self.kind, self.entity, self.metric, self.value, self.unit, self.start, self.end, self.source)
        return content_hash(repr((*identity, self.period)))[:16]

    @property
    def ref(self) -> str:
        """How a derived fact names this one. The ledger turns a key into an id."""
        return self.id or self.key


class Passage(BaseModel, frozen=True):
    """Text that a writer may cite: part of a document, an article, a company's description."""

    id: str = ""  # given by the ledger
    file: str
    page: int = 1
    title: str = ""
    text: str
    score: float = 0.0
    entity: str = ""
    published: date | None = None


class Series(BaseModel, frozen=True):
    """The levels behind a return, for the growth and drawdown charts."""

    entity: str
    metric: str
    period: Period | None = None
    dates: list[date]
    values: list[FiniteFloat]


class Method(BaseModel):
    """How an entity's simulated facts were made. A report shows it apart from its findings."""

    entity: str
    terms: dict[str, str] = {}  # label: text
    code: str = ""
    arguments: dict[str, Any] = {}  # for a tool to make it again
    swept: str = ""  # the metric of the sensitivity chart
    sweeps: dict[str, list[tuple[float, FiniteFloat]]] = {}  # parameter: (a multiple of it, the metric then)


class Evidence(BaseModel):
    facts: list[Fact] = []
    passages: list[Passage] = []
    series: list[Series] = []
    methods: list[Method] = []
    subjects: list[Subject] = []  # the names of the entities that the facts are about
    notes: list[str] = []  # what was cleaned or assumed
    gaps: list[str] = []  # what could not be had, and why
    data: dict[str, str] = {}  # source data by content hash, for the journal

    def freeze(self, text: str) -> str:
        """Keep the source data with the run. Put the hash in each `Fact.data` that rests on it."""
        digest = content_hash(text)
        self.data[digest] = text
        return digest

    @classmethod
    def merge(cls, parts: Iterable["Evidence"]) -> Self:
        """All of the parts, in order, each item once."""
        parts = list(parts)
        return cls.model_construct(
            facts=list({fact.ref: fact for part in parts for fact in part.facts}.values()),
            passages=list({(p.file, p.page, p.text): p for part in parts for p in part.passages}.values()),
            series=list({(s.entity, s.metric, s.period): s for part in parts for s in part.series}.values()),
            methods=list({method.entity: method for part in parts for method in part.methods}.values()),
            subjects=list(dict.fromkeys(subject for part in parts for subject in part.subjects)),
            notes=list(dict.fromkeys(note for part in parts for note in part.notes)),
            gaps=list(dict.fromkeys(gap for part in parts for gap in part.gaps)),
            data={digest: text for part in parts for digest, text in part.data.items()},
        )
