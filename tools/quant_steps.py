"""What code does at each step of the backtest and factor_screen crews, before any model."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from tieout import Card, DataError, Evidence, Objection, Period, Prose, RunError, Step, check
from tieout.card import Names, Question
from tieout.language import say
from tieout.periods import find_periods
from tieout.quant.findings import Findings
from tieout.quant.reading import read_factor, read_rule
from tieout.quant.strategy import COST_BPS, check_cost
from tieout.quant.trials import holdout_start, trial_count
from tieout.quant.wording import Idea, between_lists
from tieout.request import read_request
from tieout.review.sentences import split
from tieout.words import blank

from .checks import card_matches_request

Reader = Callable[[str, int, Names], Idea]
SETTINGS = ("cost_bps", "rebalance")  # that --input may give either crew
_AGAINST = re.compile(
    r"\b(?:beat|outperform|than|hold|against|compar|with\b|vs\b|versus)|跑赢|战胜|优于|持有|比", re.IGNORECASE
)
_RISK = re.compile(r"drawdown|risk|volatil|sharpe|sortino|回撤|风险|波动|夏普", re.IGNORECASE)


def backtest_card(step: Step) -> Card:
    """The card, with the out-of-sample period set from the data's dates alone."""
    step.refuse_other_inputs("rule", "short_rule", "code", "weights", "holdout", "trials", *SETTINGS)
    card, data = _claim_card(step, read_rule)
    if not card.subjects:
        raise RunError(say("Name the security to test the rule on.", "请指明要在哪只证券上检验该规则。"))
    if _AGAINST.search(_between_subjects(card, read_rule(card.request, 252, Names(card.subjects)))):
        english = "A rule is tested against holding its own securities, not another. Ask about one at a time."
        raise RunError(say(english, "规则只能与持有其自身标的相比较，不能与其他证券比较。请分开提问。"))
    start = holdout_start(data.start, data.end)
    if written := step.inputs.get("holdout"):
        start = next((period.start for _, _, period in find_periods(written, card.as_of)), data.start)
        if not data.start < start < data.end:
            english = f"holdout must be a date or year between {data.start} and {data.end}."
            raise RunError(say(english, f"holdout 须是 {data.start} 与 {data.end} 之间的日期或年份。"))
    return card.model_copy(update={"holdout": Period(start=start, end=card.periods[0].end)})


def screen_card(step: Step) -> Card:
    step.refuse_other_inputs("factor", "trials", *SETTINGS)
    return _claim_card(step, read_factor)[0]


def _claim_card(step: Step, read: Reader) -> tuple[Card, Period]:
    """The card, and the dates that the data has within its period."""
    request = step.card.request
    idea = read(request, 252, Names(step.known))
    try:
        trial_count(step.inputs.get("trials", 1))
        check_cost(cost := float(step.inputs.get("cost_bps", idea.options.get("cost_bps", COST_BPS))))
    except ValueError:
        raise RunError(say("cost_bps must be a number.", "cost_bps 须为数字。")) from None
    except DataError as error:
        raise RunError(str(error)) from error
    card = read_request(idea.rest, step.card.as_of, step.metrics, step.known, step.search, ())
    if len(card.periods) > 1:
        english = "Give one period. To choose where the out-of-sample part of it starts, add --input holdout=DATE."
        raise RunError(say(english, "请只给出一个期间。如需指定样本外的起点，请加上 --input holdout=日期。"))
    found = step.call("price_span", symbols=_symbols(card), **_dates(card))
    span = next((fact for fact in found.facts if fact.start and fact.end), None)
    if not (span and span.start and span.end):
        raise RunError(" ".join(found.gaps))
    data, question = Period(start=span.start, end=span.end), Question(text=request, needs="figures")
    return card.model_copy(
        update={"request": request, "periods": card.periods or (data,), "questions": (question,), "cost_bps": cost}
    ), data


def _between_subjects(card: Card, idea: Idea) -> str:
    text = unicodedata.normalize("NFKC", card.request)
    return between_lists(text, list(Names(card.subjects).find(idea.rest)))


def _symbols(card: Card) -> str:
    return ",".join(subject.symbol for subject in card.subjects)


def _dates(card: Card) -> dict[str, Any]:
    return {name: getattr(period, name) for period in card.periods for name in ("start", "end")}


def _idea(step: Step, read: Reader, *inputs: str) -> Idea:
    """What --input gives, else what code reads in the request if that is the whole of its rule."""
    card, per_year = step.card, next(int(fact.value) for fact in step.evidence.facts if fact.metric == "bars_a_year")
    idea = read(card.request, per_year, Names(card.subjects))
    if given := {name: step.inputs[name] for name in inputs if name in step.inputs}:
        idea.arguments = given | idea.options
    elif idea.unread(period[:2] for period in find_periods(idea.rest, card.as_of)) or _between_subjects(card, idea):
        idea.arguments = {}
    if idea.arguments:
        idea.arguments |= {name: step.inputs[name] for name in (*SETTINGS, "weights") if name in step.inputs}
        idea.arguments["reason"] = say("It is what the request asks about.", "这是用户请求所问的内容。")
    return idea


def try_rule(step: Step) -> str:
    """The request's own rule, on each subject or on their portfolio."""
    idea, card = _idea(step, read_rule, "rule", "short_rule", "code"), step.card
    if not (arguments := {name: value for name, value in idea.arguments.items() if name != "against"}):
        return ""
    is_portfolio = (
        idea.is_portfolio or "weights" in arguments or re.search(r"rank|percentile", arguments.get("rule", ""))
    )
    symbols = [_symbols(card)] if is_portfolio else [subject.symbol for subject in card.subjects]
    step.call_all([("backtest", {"symbol": symbol} | arguments | _dates(card)) for symbol in symbols])
    return _tried(step)


def try_factor(step: Step) -> str:
    if arguments := _idea(step, read_factor, "factor").arguments:
        step.call("factor_screen", symbols=_symbols(step.card), **arguments, **_dates(step.card))
    return _tried(step)


def _tried(step: Step) -> str:
    return "\n".join(f"- {method.entity}: `{next(iter(method.terms.values()))}`" for method in step.evidence.methods)


def test_trials(step: Step) -> str:
    """Every rule that was tried, now on the whole period. None can be dropped for having done badly."""
    _require_trials(
        step,
        say(
            "Code could not read the whole rule from the request. It reads moving-average crossovers, a price above "
            "its average, momentum, RSI levels and breakouts. Write the rule out, as in --input 'rule=sma(50) > "
            "sma(200)', or choose a model that can call tools.",
            "代码无法从请求中完整读出规则。它能识别均线金叉、股价高于均线、动量、RSI 阈值和突破。"
            "请直接写出规则，如 --input 'rule=sma(50) > sma(200)'，或改用能调用工具的模型。",
        ),
    )
    if _RISK.search(step.card.request):
        english = "The verdict is on return alone. The table compares risk, but no claim about risk was tested."
        step.add(Evidence(gaps=[say(english, "结论只针对收益。表中比较了风险，但未检验关于风险的论断。")]))
    settings = {"against": read_rule(step.card.request).options.get("against", "holding")} | _dates(step.card)
    step.call_all([("hypothesis_test", method.arguments | settings) for method in step.evidence.methods])
    return _memo(step)


def report_screens(step: Step) -> str:
    _require_trials(
        step,
        say(
            "Code could not read the whole factor from the request. It reads momentum, reversal and volatility, and "
            "factors come from prices alone. Write it out, as in --input 'factor=momentum(252)', or choose a model "
            "that can call tools.",
            "代码无法从请求中完整读出因子。它能识别动量、反转和波动率，且因子只能由价格计算。"
            "请直接写出因子，如 --input 'factor=momentum(252)'，或改用能调用工具的模型。",
        ),
    )
    return _memo(step)


def _require_trials(step: Step, otherwise: str) -> None:
    if not step.evidence.methods:
        raise RunError(" ".join(step.evidence.gaps) or otherwise)


def _memo(step: Step) -> str:
    if step.card.said and "trials" not in step.inputs:
        english = "Trials in earlier turns are not counted. If there were any, give the total with --input trials=N."
        step.add(Evidence(gaps=[say(english, "此前各轮对话中的试验未计入。如有，请用 --input trials=N 给出总次数。")]))
    if memo := Findings(step.evidence, step.metrics).memo():
        return memo
    raise RunError(" ".join(step.evidence.gaps))


@check
def card_keeps_claim(step: Step, card: Card) -> list[Objection]:
    """The card's one question is the request itself, and its criteria add no figure or company."""
    # A rule's own words, such as "next year's returns", must not be read again as a period.
    future = [
        (start, end) for start, end, period in find_periods(card.request, card.as_of) if period.start > card.as_of
    ]
    request = blank(card.request, future).replace("\0", " ")
    undated = {"request": request, "subjects": (), "questions": (Question(text=request, needs="figures"),)}
    objections = card_matches_request(step, card.model_copy(update=undated))
    if card.questions != (Question(text=card.request, needs="figures"),):
        summary = say("the card did not match the request", "任务卡与请求不符")
        objections.append(Objection(summary=summary, reason="Keep code's question as it is."))
    return objections


@check
def keeps_verdicts(step: Step, memo: Prose) -> list[Objection]:
    """The memo gives code's verdict on each thing that was tested, and no verdict or comment of its own."""
    return against_verdicts(step, memo)


def against_verdicts(step: Step, memo: Prose, more: str = "") -> list[Objection]:
    """`more` is whatever else code wrote for the memo."""
    findings = Findings(step.evidence, step.metrics)
    verdicts = [findings.verdict(method) for method in (*findings.tests, *findings.screens)]
    own = {sentence.text for sentence in split(f"{more}\n\n{findings.memo(is_headed=True)}")}
    summary = say("the memo added a comment to the verdicts", "备忘录在检验结论之外添加了评述")
    return changed_verdicts(memo, verdicts, r"(?:not )?supported\b|不?支持[：:]") + [
        Objection(summary=summary, reason="Add no sentence or heading that cites no fact.", sentence=sentence.text)
        for sentence in memo.sentences
        if not sentence.refs and sentence.text not in own and re.search(r"\w", sentence.text)
    ]


def changed_verdicts(memo: Prose, verdicts: list[str], opening: str) -> list[Objection]:
    """For each verdict that is missing, and each other sentence that opens like one."""
    written = [sentence.text for sentence in memo.sentences]
    summary = say("the memo did not keep a verdict", "备忘录未保留检验结论")
    lost = [f"Keep this sentence word for word: {verdict}" for verdict in verdicts if verdict not in written]
    added = [text for text in written if re.match(opening, text, re.IGNORECASE) and text not in verdicts]
    return [
        *(Objection(summary=summary, reason=reason) for reason in lost),
        *(Objection(summary=summary, reason="This is not code's verdict.", sentence=text) for text in added),
    ]
