"""The work of a model that can write but not judge: it fills slots in code's version, under a grammar."""

import re

from pydantic import BaseModel

from tieout.card import Card
from tieout.config.schema import Prompts
from tieout.crew.step import Step
from tieout.crew.voice import UnusableReply, Voice, fill, parse_json
from tieout.evidence.prose import Prose, Sentence
from tieout.request import figures_question
from tieout.review import Checker, screen

MAX_REWORDED = 5  # each takes seconds on a small machine; later findings keep code's words
_CAUSE = re.compile(
    r"\b(?:because|due|thanks|result|so|thus|therefore|mak\w+|mean\w*|invest\w*|should|will|only|all)\b"
)


class _Measures(BaseModel):
    measures: list[str]


class _Wording(BaseModel):
    sentence: str


def fill_card(card: Card, step: Step, voice: Voice, prompts: Prompts) -> Card:
    """Where the request names no measure that code knows, the model picks from those that code would report."""
    vague = [q for q in card.questions if len(q.metrics) > 1]
    if not vague or next(step.metrics.lexicon.find(card.request), None):
        return card
    labels = {step.metrics.label(name): name for name in vague[0].metrics}
    choice = {"type": "array", "items": {"enum": list(labels)}, "minItems": 1, "maxItems": len(labels)}
    question = fill(prompts.choose_metrics, request=card.request, metrics=", ".join(labels))
    chosen = parse_json(voice.ask([question], _object("measures", choice)), _Measures).measures
    if not chosen or not set(chosen) <= set(labels):
        raise UnusableReply("The reply names a measure that was not offered.")
    # Its choice leads the answer. The rest stay, because a weak model's omission would go unnoticed.
    ordered = figures_question(
        card.subjects, [labels[label] for label in dict.fromkeys([*chosen, *labels])], step.metrics
    )
    return card.model_copy(update={"questions": tuple(ordered if q is vague[0] else q for q in card.questions)})


def reword(findings: Prose, step: Step, voice: Voice, prompts: Prompts) -> Prose:
    """Each finding in the model's words, where they say what code's do and no more."""
    checker, sentences = step.checker(), list(findings.sentences)
    examples = [turn for example in prompts.reword_examples for turn in example]
    brief = fill(prompts.reword, request=step.card.request)
    with_figures = [n for n, s in enumerate(sentences) if s.refs and set(s.refs) <= checker.facts.by_id.keys()]
    for n in with_figures[:MAX_REWORDED]:
        finding, pattern = sentences[n], _pattern(sentences[n])
        reply = voice.ask(
            [*examples, finding.printed], _object("sentence", {"type": "string", "pattern": pattern}), brief
        )
        text = parse_json(reply, _Wording).sentence
        if not all(span.text in text for span in finding.spans if span.ref):
            raise UnusableReply("The sentence does not have the finding's figures.")
        worded = checker.read(text, by_model=True)
        if _is_faithful(worded, finding, checker) and not screen(worded, step.rules):
            sentences[n] = worded.sentences[0].model_copy(update={"block": finding.block, "style": finding.style})
    return Prose(sentences=tuple(sentences))


def _object(name: str, schema: dict[str, object]) -> dict[str, object]:
    return {
        "title": name,
        "type": "object",
        "properties": {name: schema},
        "required": [name],
        "additionalProperties": False,
    }


def _pattern(finding: Sentence) -> str:
    """Plain words around the finding's figures, in their order. Its dates and names are the only other digits."""

    def literal(text: str) -> str:
        return re.sub(r"([.$^()+*?|\[\]{}])", r"[\1]", text).replace("[^]", r"\^")

    prose = " ".join(span.text for span in finding.spans if not span.ref)
    numbered = dict.fromkeys(re.findall(r"[\w^.–-]*\d(?:[\w.–-]*\w)?", prose))
    words = "(" + "|".join(["[A-Za-z ,'&/-]", *map(literal, numbered)]) + ")"
    figures = [literal(span.text) for span in finding.spans if span.ref]
    return "^" + "".join(f"{words}{{3,110}}{figure}" for figure in figures) + f"{words}{{0,50}}[.]$"


def _is_faithful(worded: Prose, finding: Sentence, checker: Checker) -> bool:
    if len(worded.sentences) != 1 or worded.sentences[0].faults or worded.refs != finding.refs:
        return False
    new, old = worded.sentences[0].printed, finding.printed

    def said(text: str, kind: str) -> set[object]:
        return {mention.value for mention in checker.mentions(text) if mention.kind == kind}

    adds_nothing = all(said(new, kind) <= said(old, kind) for kind in ("stray", "hedge", "negation"))
    keeps_all = all(said(new, kind) == said(old, kind) for kind in ("entity", "period"))
    return adds_nothing and keeps_all and not _CAUSE.search(new.lower())
