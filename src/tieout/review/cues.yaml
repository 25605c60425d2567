# The words by which a sentence says that something moved, or was more or less than something else.
# Each value is a list of phrases, with commas between them. The longest phrase wins, and plurals are understood.

up: >
  rose, rise, risen, rising, gain, gained, gaining, climb, climbed, climbing, grew, grow, grown, growing, increase,
  increased, increasing, jump, jumped, surge, surged, soared, rally, rallied, advanced, appreciated, expanded, up,
  positive, made money, in the black, ended higher, closed higher, finished higher, moved higher, rocketed, widened, incremental,
  上涨, 涨, 涨幅, 上升, 增长, 增加, 攀升, 走高, 提高, 提升, 升至, 增至, 回升, 为正, 正回报, 正收益
down: >
  fell, fall, fallen, falling, lost, lose, loss, losses, losing, drop, dropped, dropping, decline, declined, declining,
  decrease, decreased, decreasing, reduction, slid, slide, slipped, sank, sunk, plunge, plunged, plummeted, tumbled,
  slump, slumped, crashed, collapsed, dipped, retreated, shed, shrank, shrink, shrunk, contracted, depreciated, down, negative, eased,
  narrowed, in the red, tanked, cratered, ended lower, closed lower, finished lower, moved lower,
  下跌, 跌, 跌幅, 下降, 下滑, 减少, 走低, 下挫, 亏损, 缩水, 回落, 降至, 降低, 降幅, 为负, 负回报, 负收益
either way: >
  improved, worsened, deteriorated, 改善, 恶化, growth, change, changed, moved, movement, increase / (decrease), increase/(decrease), increase (decrease),
  increase/ (decrease), increase/decrease, increase / decrease, increase or decrease, (decrease) increase,
  增速, 增幅, 增长率, 变动, 变化, 增减

comparisons:
  - more: >
      beat, beating, outperform, outperformed, outperforming, outpaced, outpacing, outran, outdid, outgained, outshone,
      bested, trounced, eclipsed, outstripped, came out on top, 完胜, ahead of, came out ahead, winner, won, 跑赢, 优于, 好于, 强于, 领先, 领先于, 胜过, 战胜
    less: >
      lag, lagged, lagging, lagged behind, trail, trailed, underperform, underperformed, underperforming, laggard,
      fell behind, fell short of, lost to, beaten by, outperformed by, outpaced by, 跑输, 落后, 落后于, 逊于, 不及, 不如, 弱于
    merit: true
    verb: true
  - {more: "led, leading, ahead, 超越", less: "behind, trailing", merit: true, verb: true, needs_object: true}
  - {more: "better, stronger, 更好, 较好, 更优, 更强, 更佳", less: "worse, weaker, poorer, 更差, 较差, 更弱", merit: true}
  - {more: "best, strongest, 最好, 最佳, 最强", less: "worst, weakest, 最差, 最弱", merit: true, superlative: true}
  - more: exceeded, exceed, exceeding, surpassed, topped, above, dwarfed, 高于, 大于, 超过, 深于, 多于
    less: below, exceeded by, surpassed by, 低于, 小于, 浅于, 少于
    verb: true
    needs_object: true
  - more: >
      higher, greater, larger, bigger, more, deeper, steeper, wider, sharper, faster, further,
      更高, 较高, 更大, 较大, 更深, 较深, 更多
    less: lower, smaller, less, shallower, milder, narrower, slower, 更低, 较低, 更小, 较小, 更浅, 较浅, 更少
  - {more: "高, 大, 深, 多, 高出", less: "低, 小, 浅, 少", needs_object: true}
  - more: highest, greatest, largest, biggest, most, deepest, steepest, 最高, 最大, 最深
    less: lowest, smallest, least, shallowest, mildest, 最低, 最小, 最浅
    superlative: true
  - {more: "riskier, bumpier, choppier", less: "calmer, steadier, smoother, safer, more stable, 更稳, 更平稳", metric: risk}
  - {more: "riskiest, bumpiest", less: "calmest, steadiest, safest, 最稳", metric: risk, superlative: true}

kinds:
  link: than, versus, vs, against, unlike, compared with, compared to, relative to, 比, 相比, 相较, 相较于, 相对于, 对比
  all: both, each, all, either, the two, 两者, 二者, 两只, 两家, 均, 都
  none: neither
  former: the former, 前者
  latter: the latter, 后者
  negation: not, never, didn't, wasn't, weren't, failed to, 没有, 并未, 未能, 未, 不
  # After these, a direction or a comparison is not said of the whole period as a fact.
  hedge: >
    can, cannot, can't, could, may, might, would, if, whether, at times, sometimes, briefly, no evidence, not say, not show,
    not mean, not imply, 可能, 如果, 是否, 有时, 无法, 不能, 不代表, 不意味
  card period: the full year, full-year, the whole year, for the year, over the year, the full period, the whole period, 全年, 整个期间
  year before: >
    the year before, a year earlier, a year ago, previous year, the previous year, prior year, the prior year, prior-year,
    the previous fiscal year, the prior fiscal year, the preceding year, 上一年, 前一年, 上年, 上一财年, 上财年, 前一财年, 上年同期
  year after: the following year, the next year, a year later, the year after, 次年, 下一年
  now: today, currently, now, at present, 目前, 当前, 现在
  # Phrases that contain a cue and are none.
  filler: >
    make up, made up, makes up, ended up, up to, hold up, held up, holding up, holds up, keep up, kept up, add up,
    adds up, sum up, show up, shows up, showed up, set up, line up, lines up, catch up, caught up, ups and downs,
    up and down, broken down, break down, breaks down, comes down to, came down to, not only, at least, at most,
    most of, for the most part, more or less, what is more, no more, rather than, other than, for the year ended,
    returned to, gains and losses, gains or losses,
    比较, 比率, 比例, 同比, 环比, 占比, 平均, 均线, 不过, 不同, 不仅, 未来, 相比之下, 大幅, 小幅, 大约, 大致, 多少, 高点, 低点, 涨跌, 抗跌

# Words that can stand between a name and its figure without starting a new statement.
connectives: >
  a, an, the, its, their, s, of, at, to, from, by, in, for, on, over, during, with, and, or, as, was, were, is, are, has,
  had, have, been, stood, came, ran, reached, reaching, hit, totaled, totalled, amounted, about, around, approximately,
  roughly, nearly, almost, only, just, also, still, even, slightly, far, much, well, same, year, ended, respectively,
  为, 是, 达, 到, 至, 的, 了, 则, 仅, 约, 也, 仍, 和, 与, 及, 分, 别, 从, 由, 在, 只, 有, 对, 而

# Words that ask for arithmetic on the facts.
operations:
  average: average, averaged, averaging, mean, 平均, 均值
  sum: total, totaled, totalled, sum, combined, together, altogether, aggregate, cumulative, plus, 合计, 总计, 共计, 之和, 总和
  difference: difference, gap, spread, minus, how much more, how much less, exceeded, 差额, 之差, 相差, 差距
  ratio: >
    ratio, proportion, percentage, percent of, % of, share of, fraction of, portion of, accounted for,
    represented, representing, made up, constitute, times, divided by, 占, 占比, 比例, 比率, 比重
  relative: >
    percentage change, percent change, % change, percentage increase, percent increase, % increase, percentage decrease,
    percent decrease, % decrease, growth rate, percentage growth, percentage difference, 增长率, 增幅, 变动率
  compound: CAGR, compound annual, compounded, 复合增长率, 复合增速, 年均增长率
# A figure beside one of these is not offered as what happened, so the evidence cannot contradict it.
unreported: >
  expect, expected, expects, forecast, guidance, outlook, target, estimate, estimated, project, projected, consensus,
  budget, plan, will, would, could, may, might, if, assume, assuming, excluding, except, pro forma, constant currency,
  not, 预计, 预期, 目标, 假设, 如果

# At the start of a sentence any word has a capital. These, and words that end like them, are not taken for companies.
common endings: s, ing, ly, ty, ence, ance, tion, sion, ment, ity, ness, ship, ure, age, ery, ic, ive, ful, ous, th, ed, nd, um
common words: >
  capital, cost, damage, efficiency, income, output, outlay, payout, picture, rebound, reward, scale, size, story, swing,
  volume, wealth, yield, downside, upside, pain, ride, shortfall, buyback, coverage, pace, steady, robust, heavy, rapid

# Words that make a value something other than the fact that it would otherwise be.
beside:
  outsiders: >
    market, sector, industry, peer, peer group, rival, competitor, supplier, bond, index, benchmark, average stock,
    nasdaq, dow, s&p, gold, treasuries, 大盘, 市场, 行业, 板块, 同行, 指数, 基准, 债券, 纳指, 道指
  # Directly before a return, a risk or a price.
  other kinds: >
    daily, weekly, monthly, one-day, intraday, implied, expected, projected, real, inflation-adjusted, after-tax,
    日均, 周均, 月均, 单日, 单周, 单月, 隐含, 预期
  # Anywhere in its clause.
  other terms: >
    in a single day, in a single session, in a single week, in a single month, in one day, overnight, after inflation,
    in real terms, after tax, since its ipo, since listing, since it listed, since inception, 上市以来, 扣除通胀
