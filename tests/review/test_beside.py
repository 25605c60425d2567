"""A true value, with words beside it that make it something else."""

import pytest

TRUE = r"""
苹果在市场上涨[F4]。
The period is twelve months.
苹果股价从2011年末的[F1]升至2012年末的[F2]。
Apple's annualised daily volatility was [F5].
Apple beat the market's expectations, and returned [F4].
Apple's one-year return was 32.6%.
Apple posted a double-digit return in 2012.
Microsoft posted a single-digit return in 2012.
苹果的回报率是微软的5.6倍。
Apple's volatility of [F5] was about 1.4 times Microsoft's [F11], and its maximum drawdown reached [F6].
Apple's price return of [F3] was 1.2 percentage points below its total return.
Apple's drawdown began in September 2012.
Microsoft finished 2012 at [F8], 4.3% below where it stood at the end of 2010.
Microsoft returned a negative [F16] in 2011.
| | Close ($) |\n|---|---|\n| Apple | 532.17 |
| | Decline in 2011 |\n|---|---|\n| Microsoft | 4.5% |
"""
FALSE = r"""
苹果的市盈率为十二。
苹果股价从2009年末的[F1]升至2012年末的[F2]。
Apple had a volatility of [F4] with dividends included.
Apple returned 32.6%, while the Nasdaq returned 31.4%.
Apple returned 32.6%, while the market rose 31.4%.
Apple's suppliers returned 32.6%.
Apple returned 32.6%, while the Nasdaq returned 32.6%.
Apple returned 32.6%, while the sector returned 33%.
Microsoft returned 5.8%, while the market rose 3%.
Microsoft returned 5.8%, versus 2.9% for its peers.
Apple returned [F4], while the Nasdaq returned [F3].
Apple was strong. The market rose 31.4%.
苹果上涨32.6%，大盘上涨31.4%。
Apple's bonds returned 32.6%.
苹果的回报率是微软的两倍。
苹果的回报率是微软的2倍。
Apple returned -[F4].
Apple closed at [F2] billion.
苹果收于[F2]亿。
Apple returned [F4]%.
Apple returned [F4] basis points.
Apple closed at €[F2].
Apple closed at [F2] million.
Apple returned minus [F4].
Apple returned −[F4].
Apple's total return was -[F4].
| | Close ($m) | Shares |\n|---|---|---|\n| Apple | 532.17 | 2000 |
| | Loss |\n|---|---|\n| Apple | 32.6% |
| | Return |\n|---|---|\n| Apple | ▼32.6% |
| | Close (€) |\n|---|---|\n| Apple | 532.17 |
| | Close ($bn) |\n|---|---|\n| Apple | 532.17 |
| | Decline |\n|---|---|\n| Apple | [F4] |
| | 跌幅 |\n|---|---|\n| 苹果 | 32.6% |
Apple returned 32.6% in a single day.
Apple has returned 32.6% since its IPO.
Apple returned 32.6% after inflation.
Apple's daily volatility was 29.5%.
Apple's implied volatility was 29.5%.
苹果的股息收益率为32.6%。
苹果月均回报率为32.6%。
苹果股价最高达到532.17美元。
苹果的股息收益率为[F4]。
苹果日均回报率为32.6%。
苹果单日上涨32.6%。
苹果上市以来上涨32.6%。
Apple's monthly return was 32.6%.
Apple's weekly volatility was [F5].
Apple's expected return is 32.6%.
Apple's five-year return was 32.6%.
Apple returned [F4] in a single day.
| | Monthly return |\n|---|---|\n| Apple | 32.6% |
Apple closed at 532.17 Canadian dollars.
Apple returned 32.6% in euros.
Apple closed at 532.17 Australian dollars.
Apple closed at 532.17 pesos.
Apple's beta is one.
Apple sold 2000 iPhones a minute.
Apple had a 45-day losing streak.
Apple's drawdown lasted nine months.
Apple returned half as much as Microsoft.
Microsoft posted a double-digit return in 2012.
Apple posted triple-digit gains.
Apple's return was in the single digits.
苹果连续十四个交易日上涨。
微软录得两位数回报。
Apple has 2000 stores.
Apple was a ten-bagger.
Apple rose in nine months out of twelve.
Apple's P/E was nine.
Apple's return was half of Microsoft's.
Apple was half as volatile as Microsoft.
Apple returned 32.6%, and so did Microsoft.
Apple did not return 32.6%.
Apple returned [F4], and so did Microsoft.
苹果上涨32.6%，微软也是如此。
Apple's drawdown began in March 2012.
Apple's drawdown bottomed in June 2012.
Microsoft trounced Apple in 2012.
Microsoft came out on top.
Microsoft ended 2012 in the red.
微软完胜苹果。
Apple's price return of [F3] was 1.2 percentage points above its total return.
Microsoft finished 2012 at [F8], 4.3% above where it stood at the end of 2010.
Apple split 2 for 1 in 2012.
"""


def faults(checker, text):
    return [str(fault) for sentence in checker.read(text.replace("\\n", "\n")).sentences for fault in sentence.faults]


@pytest.mark.parametrize("text", TRUE.strip().splitlines())
def test_true_sentences_pass(checker, text):
    assert faults(checker, text) == []


@pytest.mark.parametrize("text", FALSE.strip().splitlines())
def test_false_sentences_are_rejected(checker, text):
    assert faults(checker, text)


def test_a_direction_stops_at_a_colon_and_at_the_next_verb(checker):
    assert faults(checker, "微软的波动率下降：收盘价由[F7]升至[F8]。") == []
    assert faults(checker, "Apple climbed from [F1] to [F2] as Microsoft rose from [F7] to [F8].") == []
    assert faults(checker, "Apple climbed from [F1] to [F2] as Microsoft fell from [F7] to [F8].")
