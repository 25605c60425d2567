# The words around the measures in a question about statements, by kind. Each kind is one text, parted by commas.
# Letter case and a plural "s" do not matter, and the longest phrase wins, here or in a desk's metrics.yaml.

# Arithmetic.
"+": plus, 加, 加上
"-": minus, less, 减, 减去
"*": times, multiplied by, 乘, 乘以
divided: divided by, 除以
share: >-
  as a % of, as % of, % of, as a percentage of, as percentage of, as a percent of, as percent of, as a share of,
  as a proportion of, as a fraction of, 占
to: to, over, 与, 对
margin: margin, 率

# Over several years.
average: average, avg, mean, on average, 平均, 平均值, 均值, 年均
change: >-
  change, changed, increase, increased, decrease, decreased, decline, declined, rise, rose, risen, fall, fell, fallen,
  drop, dropped, go up, go down, went up, went down, improve, improved, improving, 变化, 变动, 增加, 减少, 下降, 上升, 增长额
growth: growth, growth rate, grow, grew, grown, growing, shrink, shrank, 增长, 增长率, 增速, 增幅, 变化率, 变动率, 降幅
cagr: >-
  cagr, compound annual growth rate, compounded annual growth rate, compound annual growth, compound growth rate,
  compound annual rate, annualized growth, annualised growth, 复合增长率, 复合增速, 年复合增长率, 年均复合增长率, 复合年增长率,
  复合年均增长率, 年均复合增速, 年复合增速
yearly: >-
  year-over-year, year over year, year-on-year, year on year, yoy, y/y, each year, every year, annual, annually, yearly,
  同比, 每年, 各年, 逐年
earlier: >-
  prior year, previous year, year before, year earlier, preceding year, prior-year, prior fiscal year,
  previous fiscal year, 上年, 上一年, 上年同期
opening: beginning, opening, start, starting, beginning-of-year, 期初, 年初
closing: close of, ending, closing, year-end, year end, end, period-end, end-of-year, 期末, 年末, 年底, 末
percent: percent, percentage, per cent, percentage terms, 百分比, 百分数
amount: usd, dollar, rmb, million, billion, thousand, absolute, 美元, 万元, 亿元, 百万, 人民币

# Definitions. A `maybe` is one only if a formula follows.
defined: >-
  defined as, defined here as, defined by, calculated as, computed as, measured as, taken as, given by, definition,
  formula, 定义为, 的定义是, 的定义为, 定义是, 计算公式为, 的计算公式为, 计算公式是, 的计算公式是, 公式为, 是指, 等于
define: define, defining
maybe: as, is, means, meaning, i.e, that is, equals, being, 即
using: >-
  use, using, based on, assume, assuming, treat, treating, calculated on, calculated with, calculated from,
  按, 按照, 使用, 假设, 采用, 基于

# A sentence with one of these adds to what is asked. Another that only names a measure says how to work it out.
also: also, too, as well, in addition, additionally, 也, 还, 另外, 同时

# Where one thing that is asked ends.
and: and, or, as well as, along with, together with, 和, 及, 以及, 还有, 并
versus: vs, versus, compared to, compared with, against, than, relative to, 相比, 较, 比
break: because, so that, so i, so we, as i, as we, since i, since we, for my, for our, but, where, thanks, 因为, 其中

source: >-
  balance sheet, statement of financial position, income statement, statement of income, statements of income,
  statement of operations, statements of operations, statement of earnings, statements of earnings, earnings statement,
  p&l, p&l statement, profit and loss statement, profit and loss account, cash flow statement, statement of cash flow,
  statements of cash flow, cashflow statement, financial statement, line item, equity analyst, equities analyst,
  equity research, credit analyst, 资产负债表, 利润表, 现金流量表, 损益表, 财务报表
# A clause with one of these is about the answer, not about the measure.
manner: >-
  answer, respond, response, reply, cite, citing, citation, page, source, keep, brief, briefly, concise, sentence, bullet,
  table, format, decimal, round, rounded, if, known as, formerly, ticker, nyse, nasdaq, thank you, asap, 回答, 页码, 出处, 谢谢
filing: 10-k, 10k, 10-q, 10q, 20-f, annual report, filing, earnings release, earnings report, 年报, 年度报告, 财报

# Anywhere in a request, these mean that the statement's own line may not be what is wanted.
narrowing: >-
  adjusted, non-gaap, pro forma, organic, organically, constant currency, constant-currency, excluding, exclude, excludes,
  ex, net of, add back, adding back, segment, division, region, geography, per share, per-share, per employee, guidance,
  forecast, expected, expect, projected, outlook, restated, normalized, normalised, underlying, sequential, sequentially,
  qoq, quarter-over-quarter, quarter over quarter, defined, parent only, standalone, continuing operations,
  discontinued, numerator, denominator, 分子, 分母, 调整后, 经调整, 扣非, 扣除, 剔除, 不含, 不包括, 分部, 地区, 区, 每股, 预计, 预测, 指引, 环比, 母公司, 海外, 境外, 国内, 定义
# Beside a measure, so do these everyday words.
qualifying: >-
  per, other, including, include, without, except, before, after, next, will, would, quarter, quarterly, month, monthly,
  half, interim, trailing, ttm, ltm, ytd, cumulative, combined, sum, difference, share, portion, part, peer, market,
  dividend, equity, asset, investment, yield, day, turn, not, due, estimate, 合计, 累计, 之和, 差额, 季度, 非

# What may stand next to a measure and leave it as it is.
filler: >-
  a, an, the, of, in, on, at, for, from, by, with, within, during, between, through, across, about, as of, as at, its, it,
  they, them, their, this, that, these, those, both, each, respective, respectively, what, what's, whats, which, how, much, many, big,
  large, high, low, was, were, are, be, been, did, do, does, has, have, had, can, could, you, me, i, we, my, our, please,
  kindly, tell, give, show, shown, get, find, fetch, pull, look up, work out, calculate, compute, determine, state, stated,
  provide, provided, extract, list, report, reported, record, recorded, disclose, disclosed, post, posted, book, booked,
  generate, generated, earn, earned, make, made, bring in, brought in, spend, spent, pay, paid, pay out, paid out, hold,
  held, carry, carried, owe, owed, incur, incurred, achieve, achieved, deliver, delivered, compare, comparison, summarise,
  summarize, analyse, analyze, review, check, know, need, want, like, wondering, curious, total, overall, consolidated,
  company, company's, group, unadjusted, gaap, as reported, actual, exact, exactly, roughly, approximately, amount, figure,
  number, value, level, balance, ratio, rate, metric, result, trend, history, fiscal, year, full-year, full year, period,
  ended, latest, most recent, higher, lower, highest, lowest, larger, bigger, better, more, just, only, again, here,
  unit, terms, according to, information, data, details, primarily, clearly, plainly, come to, came to, come in, stand,
  stood, look, performance, perform, performed, slide, deck, presentation, model, memo, client, boss, meeting, outflow,
  shareholder, stockholder, inc, corp, corporation, co, ltd, plc,
  的, 是, 为, 有, 在, 了, 多少, 是多少, 请, 请问, 帮我, 计算, 查询, 一下, 总额, 金额, 余额, 比例, 比率, 比重, 之比, 比值, 根据, 合并, 公司,
  区间, 从, 到, 至, 之间, 期间, 分别, 如何, 支付, 花了, 截至, 年度, 财年, 全年, 总, 吗, 呢

# Short for a line, in a request that is plainly about statements.
short:
  total_assets: assets, 资产
  total_liabilities: liabilities, 负债
  equity: equity, 权益
  dividends_paid: dividends, 股息, 分红, 股利
