"""The desk's documents."""

from datetime import date

from tieout import Context, DataError, Evidence, tool
from tieout.language import say
from tieout.review import find_figures


@tool
def search_knowledge(ctx: Context, query: str, k: int = 5) -> Evidence:
    """Passages from the desk's filings, notes, glossary and rules. Name the company and the year in the query.

    Not for prices.
    """
    if passages := ctx.knowledge.search(query, k, as_of=ctx.as_of):
        undated = ctx.knowledge.undated() if ctx.as_of < date.today() else set()
        notes = [
            say(
                f"{file} shows no date, so it may have been written after {ctx.as_of}.",
                f"{file} 未注明日期，可能写于 {ctx.as_of} 之后。",
            )
            for file in sorted(undated.intersection(passage.file for passage in passages))
        ]
        return Evidence(passages=passages, notes=notes)
    return Evidence(
        gaps=[say("Nothing in the desk's documents bears on the question.", "知识库的文档中没有与该问题相关的内容。")],
        notes=[
            say(f"{unread.file} could not be read: {unread.cause}.", f"无法读取 {unread.file}：{unread.cause}。")
            for unread in ctx.knowledge.unread()
        ],
    )


@tool
def quote_figure(ctx: Context, passage: str, quote: str, figure: str, label: str) -> Evidence:
    """Make a fact of a figure in a passage, such as P1. `quote` is its exact sentence or table row, `figure` its digits
    as printed, and `label` the quote's own words for it. Code reads the scale and sign from the page.
    """
    if not (found := next((each for each in ctx.evidence.passages if each.id == passage.strip("[]")), None)):
        raise DataError("there is no such passage. Give an id from search_knowledge, such as P1.")
    return ctx.knowledge.quote(found, quote, figure, label, find_figures)
