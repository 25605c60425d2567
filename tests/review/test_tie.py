import pytest
from hypothesis import given
from hypothesis import strategies as st

TRUE = """
Apple returned 32.6% in 2012 and Microsoft returned 5.8%.
Apple returned [F4] and Microsoft [F10].
Apple's total return was 32.6% [F4], against 5.8% [F10] for Microsoft.
Apple beat Microsoft in 2012, with a total return of [F4] against [F10].
Apple beat Microsoft, 32.6% to 5.8%.
Apple beat Microsoft with a 32.6% return.
Apple (32.6%) outperformed Microsoft (5.8%) on total return.
Apple and Microsoft returned 32.6% and 5.8%, respectively.
Total returns were 32.6% and 5.8% for Apple and Microsoft respectively.
Returns were 32.6% for Apple and 5.8% for Microsoft.
Microsoft's volatility and maximum drawdown were 20.8% and 18.2%.
Microsoft returned -4.5% and 5.8% in 2011 and 2012.
Microsoft fell 4.5% in 2011 and rose 5.8% in 2012.
Microsoft lost [F16] in 2011.
Apple rose 33%, while Microsoft gained only 5.84 percent.
Apple was more volatile than Microsoft ([F5] vs [F11]).
Apple was also the riskier stock, with volatility of 29.5% versus 20.8%.
Apple's higher return came with higher volatility and a deeper drawdown.
Microsoft was the calmer of the two [F11][F5].
Microsoft lagged Apple but had the shallower maximum drawdown, at [F12] against Apple's [F6].
Microsoft did not beat Apple.
Microsoft was outperformed by Apple.
Apple had the highest return and the worst drawdown.
Apple's worst drawdown was 27.3%.
Apple fell 27.3% from its peak.
Apple's drawdown of 27.3% ran from 2012-09-19 to 2012-12-27.
Apple's price rose from $405.00 to $532.17.
Apple's shares rose from [F1] to [F2], a price return of [F3].
Apple closed at $532.17 on December 31, 2012.
Apple started the year at $405 and ended it at $532.17.
Apple returned 32.6%. Its volatility was 29.5%.
Apple returned 32.6%. Microsoft managed 5.8%.
At 32.6%, Apple's total return was higher than Microsoft's 5.8%.
Both stocks rose in 2012.
Apple's drawdown was deeper than Microsoft's, with a drawdown of -27.3% compared to -18.2% for Microsoft.
Apple beat Microsoft by 26.8 percentage points.
The gap in total return was [F19].
Apple, a member of the S&P 500, returned 32.6% and Microsoft 5.8%, as neither a 10-K nor a 200-day average shows.
Apple returned 32.6% in 2012, a year that includes Q3 2012.
Despite a weak Q4 2012, Apple returned 32.6%.
This memo does not use the 10-K, Q3 2012 results, the 200-day moving average or the S&P 500.
Microsoft's volatility fell to 20.8% in 2012.
Microsoft's return was higher in 2012 than in 2011.
Apple, unlike Microsoft, returned 32.6%.
Apple beat Microsoft, which returned 5.8%.
Including dividends, Apple gained 32.6%.
Apple's price return was 31.4% and its total return 32.6%, so dividends added little.
Microsoft's volatility eased to [F11] in 2012 from [F17] the year before.
Microsoft swung from a loss of [F16] in 2011 to a gain of [F10] in 2012.
Microsoft held up in 2011, though its drawdown widened from [F18] to [F12] in 2012.
Microsoft's volatility fell by 2.6 percentage points in 2012.
Apple's volatility was 1.4 times Microsoft's.
Apple's price rose by nearly a third.
Apple's total return was [F4] and Microsoft's [F10], so the former led by [F19].
两者的总回报分别为[F4]和[F10]，前者领先[F19]。
Prices can fall as well as rise.
Volatility is annualised over 252 trading days [P1].
Apple delivered a stellar total return of 32.6% with annualised volatility of 29.5% and a maximum drawdown of -27.3%.
2012年苹果的总回报为32.6%，微软为5.8%。
苹果和微软的总回报分别为[F4]和[F10]。
苹果跑赢微软，但波动率更高（29.5%对20.8%）。
苹果的波动率比微软高。
微软2011年下跌4.5%，2012年上涨5.8%。
苹果的最大回撤为[F6]，深于微软的[F12]。
苹果上涨百分之三十二点六。
与微软相比，苹果的总回报更高，达到３２．６％。
"""

FALSE = """
Apple closed at $610.25.
Apple returned 32.7%.
Apple returned 3**5**.6%.
Apple returned fifty percent.
Apple's price doubled.
Apple closed at 1999.
Apple closed at €532.17.
Apple closed at $532.17 million.
Apple closed at $405.00.
Apple returned [F99].
Microsoft returned 32.6%.
Microsoft returned [F4].
Microsoft returned 32.6% [F4].
Apple returned 5.8% and Microsoft 32.6%.
Apple and Microsoft returned 5.8% and 32.6%, respectively.
Apple and Microsoft returned 32.6%.
Both returned 32.6%.
Returns were 5.8% for Apple and 32.6% for Microsoft.
Apple beat Microsoft with a 5.8% return.
Apple's volatility was 32.6%.
Apple's volatility was [F4].
Apple's total return was 31.4%.
Apple's revenue rose 32.6%.
Apple's headcount rose 32.6%.
Apple's churn was 32.6%.
Apple has a 32.6% market share.
Apple returned 32.6% and its churn was 32.6%.
Apple employs 532.17 people.
Apple returned 32.6% in 2011.
In 2011, Apple returned [F4].
Apple returned 32.6% in Q3 2012.
Apple returned 32.6% last year.
Apple currently trades at $532.17.
Microsoft fell 4.5%.
Microsoft returned 4.5% in 2011.
Microsoft rose 4.5% in 2011.
Microsoft rose [F16] in 2011.
Microsoft rose in 2011.
Apple returned -32.6%.
Apple fell 32.6%.
Apple fell in 2012.
Apple posted a loss of 32.6%.
Apple fell 27.3%.
Apple's price fell from $532.17 to $405.00.
Apple's volatility rose to 29.5%.
Microsoft's volatility rose to 20.8% in 2012.
Neither stock rose.
Apple's volatility was higher, with a difference of 29.5%.
Apple beat Microsoft by 32.6%.
Apple returned 32.6% more than Microsoft.
Microsoft beat Apple.
Microsoft beat Apple, 5.8% to 32.6%.
Microsoft's 5.8% return beat Apple's 32.6%.
Apple did not beat Microsoft.
Apple was beaten by Microsoft.
Apple was less volatile than Microsoft.
Microsoft had the deeper drawdown.
Microsoft had the best return.
Microsoft was the winner.
Microsoft was riskier.
Apple beat the S&P 500.
Apple beat Samsung.
IBM returned 32.6%.
Acme returned 32.6%.
Apple returned 32.6%. Samsung's return was 32.6%.
Apple returned 32.6%. Samsung also returned [F4].
Apple returned 32.6%. Its volatility was 20.8%.
Samsung rose strongly.
The return was 32.6%.
Apple's volatility may be 40% [P1].
Apple returned 32.6 percentage points more than Microsoft.
Microsoft's volatility rose from [F17] to [F11].
Microsoft's drawdown narrowed from [F18] to [F12].
Microsoft's volatility rose by 2.6 percentage points in 2012.
Apple's price rose from [F2] to [F1].
Microsoft's drawdown ([F12]) was deeper than Apple's ([F6]).
The gap in total return was [F19] in Microsoft's favour.
Apple's price rose from $532.17 to [F2].
Apple's total return was [F4] and Microsoft's [F10], so the latter led by [F19].
Microsoft's volatility was 1.4 times Apple's.
Apple returned 32.6% a month.
Apple returned [F4] over five years.
Apple's shares peaked at $532.17.
Boeing returned [F4].
Microsoft's volatility worsened from [F17] to [F11].
Microsoft was ahead by [F19].
微软的总回报为32.6%。
苹果下跌32.6%。
微软跑赢苹果。
微软的波动率比苹果高。
苹果和微软的总回报分别为5.8%和32.6%。
苹果2011年上涨32.6%。
苹果上涨五成。
苹果上涨32.6%。三星上涨32.6%。
苹果的员工人数增长32.6%。
"""


def faults(checker, text):
    return [str(fault) for sentence in checker.read(text).sentences for fault in sentence.faults]


@pytest.mark.parametrize("text", TRUE.strip().splitlines())
def test_true_sentences_pass(checker, text):
    assert faults(checker, text) == []


@pytest.mark.parametrize("text", FALSE.strip().splitlines())
def test_false_sentences_are_rejected(checker, text):
    assert faults(checker, text)


def test_a_rejection_names_the_sentence_the_reason_and_the_fact_that_would_serve(checker):
    [fault] = faults(checker, "Apple did well. Microsoft returned 32.6%.")
    assert fault.startswith("“Microsoft returned 32.6%.” 32.6% is not about Microsoft: it is [F4] Apple total return")
    assert "[F10] Microsoft total return 2012 = 5.8%" in fault


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Apple returned [F4].", "Apple returned 32.6%."),
        ("Apple returned 33% [F4] in 2012.", "Apple returned 33% in 2012."),
        (
            "In 2011 Microsoft's total return lost ground with [F16].",
            "In 2011 Microsoft's total return lost ground with -4.5%.",
        ),
        ("Microsoft lost [F16] in 2011.", "Microsoft lost 4.5% in 2011."),
        ("Microsoft returned [F16] in 2011.", "Microsoft returned -4.5% in 2011."),
        ("Apple had the higher return [F4, F10].", "Apple had the higher return (Apple 32.6%; Microsoft 5.8%)."),
        ("Apple did well [F4].", "Apple did well (total return 32.6%)."),
        ("Microsoft came in at [F17].", "Microsoft came in at 23.4% (volatility, 2011)."),
        ("Apple returned [F3].", "Apple returned 31.4% (price return)."),
        ("Apple returned 31.4%.", "Apple returned 31.4% (price return)."),
        ("The runner-up returned [F10].", "The runner-up returned 5.8% (Microsoft)."),
        ("Apple returned [F4] and Microsoft [F10].", "Apple returned 32.6% and Microsoft 5.8%."),
        (
            "Apple fell [F6] from peak to trough, against [F12] for Microsoft.",
            "Apple fell 27.3% from peak to trough, against 18.2% for Microsoft.",
        ),
        ("See ![a](http://localhost/a.png) [this](http://localhost).", "See a this."),
    ],
)
def test_code_prints_the_values(checker, written, printed):
    [sentence] = checker.read(written).sentences
    assert (sentence.printed, sentence.faults) == (printed, ())


def test_a_table_keeps_its_rule_when_written_back(checker):
    table = "| Stock | Return |\n| --- | --- |\n| Apple | [F4] |"
    assert checker.read(f"Returns:\n\n{table}\n\nDone.").markdown(values=False) == f"Returns:\n\n{table}\n\nDone."


def test_tables_lists_and_headings_lend_their_labels(checker):
    table = "| | Return | Volatility |\n|-|-|-|\n| Apple | {} | 29.5% |\n| {} | [F10] | 20.8% |"
    assert not faults(checker, table.format("32.6%", "Microsoft"))
    assert len(faults(checker, table.format("29.5%", "Microsoft"))) == 1
    assert len(faults(checker, table.format("32.6%", "Samsung"))) == 2
    assert not faults(checker, "## Microsoft\n- Return: 5.8%\n\nVolatility:\n- Apple: 29.5%\n- Microsoft: [F11]")
    assert faults(checker, "## Apple in 2011\n- Return: 32.6%")
    assert faults(checker, "# Apple returned 50%")


@given(st.integers(0, 9999), st.sampled_from(["{}%", "{} percent", "**{}%**", "{}％"]))
def test_only_the_true_value_ties(checker, hundredths, form):
    written = form.format(f"{hundredths / 100:.2f}")
    assert bool(faults(checker, f"Apple's total return was {written}.")) == (hundredths != 3259)


@given(st.lists(st.sampled_from([*TRUE.split(), "|", "\n", "#", "“", "”", "²", "[F1,", "-"]), max_size=30))
def test_any_text_can_be_read_and_every_cited_id_is_real(checker, words):
    assert set(checker.read(" ".join(words)).refs) <= {*checker.facts.by_id, *checker.passages}
