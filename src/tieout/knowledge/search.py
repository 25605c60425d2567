"""Find the filing, then the page, then the passage. Return nothing rather than something beside the point."""

import re
from dataclasses import replace
from datetime import date

from tieout.evidence import Passage
from tieout.knowledge import words
from tieout.knowledge.companies import by_company
from tieout.knowledge.documents import SHORT, Section, split
from tieout.knowledge.lexical import Match, Matches
from tieout.knowledge.outline import STATEMENTS
from tieout.knowledge.query import Query, parse
from tieout.knowledge.store import PASSAGES, SECTIONS, Entry, Store
from tieout.knowledge.tables import is_row
from tieout.knowledge.vectors import Vectors
from tieout.language import detect

# What each signal adds to a section's score. The best lexical match has 1.
_DEFINED = 3.0  # its heading is what the question asks about
_MEANING = 0.6  # for the nearest vector
_NAMED_STATEMENT, _IMPLIED_STATEMENT, _IMPLIED_PART = 1.2, 0.7, 0.15
# Contracts and risk factors match many words and answer few questions.
_DISCOUNTS = {"exhibits": 0.6, "risks": 0.8}

# With no company named, a passage must hold this share of the question, or be this close to it in meaning.
_COVERED, _CLOSE = 0.75, 0.62
# In a note, less of each will do together. A long filing holds almost any few words somewhere, so it needs both.
_PARTLY, _RELATED = 0.45, 0.4
_MOSTLY = 0.6  # where the embedder cannot read the question, and so has no say
_NEAREST, _CANDIDATES = 50, 200
_DEFINE = re.compile(
    r"(?i)\s*(?:what(?: is|'s| are| does)|define|explain|how is)\b|.*(?:什么是|是什么|什么叫|定义|含义|解释)"
)


def search(
    store: Store, vectors: Vectors, entries: list[Entry], text: str, k: int, as_of: date | None
) -> list[Passage]:
    companies = by_company(entries)
    query = parse(text, list(companies), as_of or date.today())
    known = {entry.id: entry for entry in entries if entry.document.known_on(as_of)}
    symbols = {entry.id: subject.symbol for subject, own in companies.items() for entry in own}
    fits: dict[int, float] = {}
    for own in [*companies.values(), [entry for entry in entries if entry.id not in symbols]]:
        latest = max((entry.document.year or 0 for entry in own if entry.id in known), default=0)
        fits |= {entry.id: query.fit(entry.document, latest) for entry in own if entry.id in known}
    if query.companies:
        fits = {number: fits[number] for number in _about(store, query, known, symbols)}

    defined = {n: _DEFINED for n in _headed(store, text, bool(query.companies)) if n // SECTIONS in known}
    ranked: dict[int, Match] = {}
    if fits and (query.companies or (query.terms and not (defined and _DEFINE.match(text)))):
        ranked = _rank(store, vectors, query, {known[number]: fit for number, fit in fits.items()})
    scores = {number: match.score for number, match in ranked.items()}
    scores |= {number: score + scores.get(number, 0) for number, score in defined.items()}

    order = _in_turns(sorted(scores, key=lambda number: (-scores[number], number)), symbols, len(query.companies))
    sections = store.fetch(order[: 3 * k + len(defined)])
    native = [number for number in defined if number in sections and detect(sections[number].text) == detect(text)]
    hits: dict[str, Passage] = {}
    for number in order:
        if number in sections and not (native and number in defined and number not in native):
            section, document = sections[number], known[number // SECTIONS].document
            passage = Passage(
                file=document.file,
                page=section.page,
                title=section.title or document.description,
                text=_excerpt(section, ranked[number].passage if number in ranked else 0),
                score=round(scores[number], 4),
                entity=symbols.get(number // SECTIONS, ""),
                published=document.published,
            )
            hits.setdefault(passage.text, passage)  # filings repeat themselves from year to year
    return list(hits.values())[:k]


def _about(store: Store, query: Query, known: dict[int, Entry], symbols: dict[int, str]) -> list[int]:
    """The named companies' own documents, and the notes that speak of them."""
    wanted = {subject.symbol for subject in query.companies}
    own = {number for number in known if symbols.get(number) in wanted}
    notes = [number for number, entry in known.items() if entry.document.form in ("", "research note")]
    found = store.matches([name for subject in query.companies for name in subject.names], notes)
    return sorted(own | {passage // PASSAGES // SECTIONS for passages in found.values() for passage in passages})


def _headed(store: Store, text: str, only_if_asked: bool) -> list[int]:
    """The entries that a question asks for by name. "The Omega ratio" and "Acme's beta" name none."""
    found = []
    for clause in [text, *words.clauses(text)]:
        if only_if_asked and not _DEFINE.match(clause):
            continue
        phrases = words.phrases(clause)
        headed = store.headed(phrases)
        rest = set(words.terms(" ".join(set(phrases).difference(*headed.values()))))
        for number, section in store.fetch(list(headed)).items():
            if rest <= set(map(words.singular, words.tokens(section.text))):
                found.append(number)
    return found


def _rank(store: Store, vectors: Vectors, query: Query, fits: dict[Entry, float]) -> dict[int, Match]:
    """The sections that bear on the question, each with its score and its best passage."""
    # A year that no filing is about is a word like any other: "notes due in 2040", "the 2010 World Cup".
    dated = any(fit > 0.4 for entry, fit in fits.items() if entry.document.year)
    years = [] if dated else [str(period.year or period.end.year) for period in query.periods]
    if years and any(period.fiscal for period in query.periods):
        fits = {entry: fit for entry, fit in fits.items() if not entry.document.year}
    matches = Matches(store, query, [*query.terms, *years], list(fits))
    unanswerable = not query.concepts and len(matches.absent) * 2 >= max(1, len(query.terms))
    if not fits or set(years) & set(matches.absent) or (query.companies and unanswerable):
        return {}

    fit = {entry.id: value / max(fits.values()) for entry, value in fits.items()}
    near = vectors.nearest(query.text if query.terms else "business overview", [entry.key for entry in fits], _NEAREST)
    boosts = {} if years else _boosts(query)
    expected = store.of_kind(list(fit), boosts.keys() & {*STATEMENTS, "cover"})
    if query.companies and not years:
        found = dict.fromkeys([*expected, *near], Match(0, 0, 0)) | matches.best(
            fit, _CANDIDATES, 0, [*expected, *near]
        )
    else:
        found = dict.fromkeys(near, Match(0, 0, 0)) | matches.best(
            fit, _CANDIDATES, _COVERED if near else _MOSTLY, [*expected, *near]
        )
        long = {e.id for e in fits if (e.sections if e.document.form else e.document.pages) > SHORT}
        long = set() if query.companies else long
        found = _to_the_point(store, query, found, near, long, matches.absent)
        found = {number: match for number, match in found.items() if not years or match.covered >= _COVERED}

    floor = min(near.values(), default=0) if len(near) == _NEAREST else 0
    spread = max(0.2, max(near.values(), default=0) - floor)
    kinds = store.kinds(list(found))
    ranked = {}
    for number, match in found.items():
        own = kinds.get(number, "").split()
        score = match.score + _MEANING * (near.get(number, floor) - floor) / spread
        score += max((boosts.get(kind, 0) for kind in own), default=0)
        score *= fit[number // SECTIONS] * min(
            (_DISCOUNTS.get(kind, 1) for kind in own if kind not in boosts), default=1
        )
        if score > 0:
            ranked[number] = replace(match, score=float(score))
    return ranked


def _to_the_point(
    store: Store, query: Query, found: dict[int, Match], near: dict[int, float], long: set[int], absent: list[str]
) -> dict[int, Match]:
    """Those sections that are about the question. A writer answers from whatever it is given."""
    phrases = words.phrases(query.text)
    names = {word.lower() for word in re.findall(r"(?<=[^.?] )[A-Z]\w+", query.text)}
    one_term = len(phrases) == 1 and not query.periods and bool(_DEFINE.match(query.text))
    # Keywords, and questions in the field's own words, ask for whatever mentions them.
    in_field = set().union(*query.concepts.values()) >= set(map(words.singular, query.terms))
    plain = not words.is_question(query.text) or (in_field and (not one_term or " the " in query.text))

    def occurrences(number: int) -> int:
        section = store.fetch([number])[number]
        return words.spoken(f"{section.title} {section.text}").count(words.spoken(phrases[0]))

    def is_about(number: int, covered: float) -> bool:
        cosine, is_long = near.get(number, 0), number // SECTIONS in long
        if one_term and not plain:  # "the Omega ratio" is not the Sharpe ratio, however like it it sounds
            if covered < 0.99 or (is_long and not names):
                return False
            return occurrences(number) > is_long or (not is_long and (cosine >= _RELATED or not near))
        if covered >= _COVERED:
            return plain or not is_long or cosine >= _RELATED or bool(query.concepts and names) or not near
        if not names.isdisjoint(absent):
            return False
        return cosine >= _CLOSE or (
            not is_long and (covered >= _PARTLY and cosine >= _RELATED if near else covered >= _MOSTLY)
        )

    return {number: match for number, match in found.items() if is_about(number, match.covered)}


def _boosts(query: Query) -> dict[str, float]:
    why = any(concept.why for concept in query.concepts)
    named = any(concept.named for concept in query.concepts)
    implied = _IMPLIED_STATEMENT * (0.5 if why or named else 1)
    boosts: dict[str, float] = {}
    for concept in query.concepts:
        for kind in concept.pages:
            boost = (
                _NAMED_STATEMENT
                if concept.named
                else implied
                if kind in STATEMENTS
                else _IMPLIED_PART * (1 + concept.why)
            )
            boosts[kind] = max(boost, boosts.get(kind, 0))
    return boosts


def _in_turns(order: list[int], symbols: dict[int, str], companies: int) -> list[int]:
    """A question about several companies gets each one's best page before any one's second."""
    if companies < 2:
        return order
    seen: dict[str, int] = {}
    turns = {}
    for number in order:
        symbol = symbols.get(number // SECTIONS, "")
        turns[number] = seen[symbol] = seen.get(symbol, 0) + 1
    return sorted(order, key=turns.__getitem__)


def _excerpt(section: Section, index: int) -> str:
    """A passage. Rows from further down a table come with its heading, which has their years and scale."""
    parts = split(section.text)
    lines, own = parts[0].split("\n"), parts[index].split("\n")
    first = next((i for i, line in enumerate(lines) if is_row(line)), 0)
    heading = "\n".join(lines[:first])
    if (
        index
        and 0 < len(heading) <= 300
        and sum(map(is_row, own)) * 2 > len(own)
        and sum(map(is_row, lines)) * 3 > len(lines)
    ):
        return f"{heading[-195:] if len(heading) + len(parts[index]) > 1197 else heading}\n…\n{parts[index]}"
    return parts[index]
