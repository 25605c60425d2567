"""The report as one HTML file that needs no script and fetches nothing."""

from functools import cache
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from tieout.evidence.display import show
from tieout.evidence.prose import Prose, Sentence
from tieout.language import say, speaking
from tieout.report.charts import charts
from tieout.report.excerpts import excerpts, marked
from tieout.report.report import Report, dates, headings, place


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("tieout.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(say=say, show=show, dates=dates, place=place, runs_of=_runs_of)
    environment.globals.update(excerpts=excerpts, marked=marked)
    return environment


def to_html(report: Report) -> str:
    with speaking(report.card.language):
        facts, passages = report.cited()
        page = templates().get_template("report.html")
        return page.render(report=report, facts=facts, passages=passages, charts=charts(report), titles=headings())


def _runs_of(prose: Prose) -> list[tuple[str, list[list[Sentence]]]]:
    """Neighbouring blocks of one style together: a list's items, a table's rows."""
    return [(style, list(blocks)) for style, blocks in groupby(prose.blocks(), lambda block: block[0].style)]
