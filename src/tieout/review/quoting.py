"""The parts of a sentence that assert nothing of their own: ids, quotations, and the steps of a calculation."""

import re

from tieout.evidence import Passage
from tieout.review.facts import Facts
from tieout.review.mentions import Mention
from tieout.review.printing import is_in_the_sentence

_EQUALS = re.compile("[=≈]")
_SPLIT = re.compile(r"(?<![\d.])(\d{1,3})(?:[ -]for[ -]| ?股?拆为? ?)(\d{1,3})(?![\d%]|\.\d)")
_OPERATOR = re.compile(r"[*/×÷^+]| [-−x] ")


def quotations(text: str, passages: list[Passage]) -> list[tuple[int, int]]:
    """Words quoted from a cited passage are that source's to answer for. A lone figure in quotes is not."""
    return [
        quote.span()
        for quote in (re.finditer(r'“([^“”]{8,})”|"([^"]{8,})"', text) if passages else ())
        if len(re.findall(r"[A-Za-z]{2,}|[\u3400-\u9fff]", quote[0])) >= 4
        and any(_squeeze(quote[1] or quote[2]).rstrip(".,。…") in _squeeze(passage.text) for passage in passages)
    ]


def splits(text: str, facts: Facts) -> list[tuple[int, int]]:
    """The terms of a share split, where the evidence notes that split for each company that is named."""
    found = []
    for terms in _SPLIT.finditer(text) if facts.notes else ():
        noted = {re.split("[:：]", note)[0] for note in facts.notes if _has_split(note, terms)}
        named = {symbol for _, _, symbol in facts.names.find(text)}
        found += [terms.span()] if noted and named <= noted and re.search("split|拆", text) else []
    return found


def _has_split(note: str, terms: re.Match[str]) -> bool:
    return any(each.groups() == terms.groups() for each in _SPLIT.finditer(note))


def merge_citations(text: str, mentions: list[Mention]) -> list[Mention]:
    merged: list[Mention] = []
    for citation in (m for m in mentions if m.kind == "citation"):
        if merged and not text[merged[-1].end : citation.start].strip():
            merged[-1].end, merged[-1].value = citation.end, merged[-1].value + citation.value
        else:
            merged.append(citation)
    return merged


def absorb(
    text: str, mentions: list[Mention], citations: list[Mention], passages: list[Passage], facts: Facts
) -> list[Mention]:
    """Keep the figures and citations that stand for a value. In "32.6% [F3]" only the figure does."""
    figures = [m for m in mentions if m.kind == "figure"]
    for citation in citations:
        citation.cited = citation.value
        cited = [facts.by_id[ref] for ref in citation.value if ref in facts.by_id]
        is_aside = not is_in_the_sentence(text, citation)
        backed = [
            f for f in figures if f.end <= citation.start and (is_aside or not text[f.end : citation.start].strip())
        ]
        for figure in backed:
            figure.cited += [fact.id for fact in cited if figure.value.states(fact)]
        citation.value = [fact.id for fact in cited if not any(fact.id in f.cited for f in backed)]
        for figure in figures:
            if not citation.value and figure.end <= citation.start and not text[figure.end : citation.start].strip():
                figure.end = citation.end
    about_a_company = any(m.kind == "entity" for m in mentions)
    sources = [facts.card.request, *(passage.text for passage in passages)]
    exempt = [f for f in figures if not f.cited and _is_borrowed(text, f, sources, passages, about_a_company)]
    kept = [m for m in mentions if m.kind != "citation" and m not in exempt]
    return sorted(kept + [citation for citation in citations if citation.value], key=lambda mention: mention.start)


def working_shown(text: str, mentions: list[Mention]) -> tuple[list[Mention], list[tuple[int, int]]]:
    """In "margin = 46 / 100 = 46%" only the last figure is the margin. The others, and the stretches that hold them."""
    signs = [match.start() for match in _EQUALS.finditer(text)]
    if not signs or any(m.kind == "citation" for m in mentions):
        return [], []
    figures = [m for m in mentions if m.kind == "figure"]
    start = min([signs[0], *(m.start for m in figures[:1] if _OPERATOR.search(text, m.end, signs[0]))])
    is_unfinished = _OPERATOR.search(text, signs[-1], max([signs[-1], *(m.end for m in figures)]))
    end = len(text) if is_unfinished else signs[-1]
    return [m for m in figures if start <= m.start < end], [(start, end)]


def _squeeze(text: str) -> str:
    return "".join(text.replace("’", "'").split()).lower()


def _is_borrowed(
    text: str, figure: Mention, sources: list[str], passages: list[Passage], about_a_company: bool
) -> bool:
    """A number in a name ("Windows 10") that a source uses, or one in a cited passage about no company."""
    if not any(sources):
        return False
    written = re.escape(text[figure.start : figure.value.end])
    alone = rf"(?<![\d.,]){written}(?![\d%]|[.,]\d)"
    if not about_a_company and any(not passage.entity and re.search(alone, passage.text) for passage in passages):
        return True
    name = re.search(r"\b[a-z]?[A-Z]\w+ $", text[max(0, figure.start - 30) : figure.start])
    is_bare = not figure.value.units and figure.value.step == 1
    return bool(name and is_bare and any(re.search(rf"{re.escape(name[0])}{written}\b", source) for source in sources))
