"""The desk's documents."""

from tieout import Context, Evidence, tool
from tieout.language import say


@tool
def search_knowledge(ctx: Context, query: str, k: int = 5) -> Evidence:
    """Passages from the desk's filings, notes, glossary and rules. Name the company and the year in the query.

    Not for prices. For a line of a financial statement, try `financials` first.
    """
    if passages := ctx.knowledge.search(query, k, as_of=ctx.as_of):
        return Evidence(passages=passages)
    return Evidence(
        gaps=[say("Nothing in the desk's documents bears on the question.", "知识库的文档中没有与该问题相关的内容。")],
        notes=[
            say(f"{unread.file} could not be read: {unread.cause}.", f"无法读取 {unread.file}：{unread.cause}。")
            for unread in ctx.knowledge.unread()
        ],
    )
