"""The words by which a sentence says that something moved, or was more or less than something else."""

from dataclasses import dataclass

from tieout.words import Lexicon


@dataclass(frozen=True)
class Comparison:
    sense: int  # +1 for more, -1 for less
    merit: bool = False  # better or worse, rather than larger or smaller
    metric: str | None = None  # the measure that the word implies
    verb: bool = False  # what it is compared with follows directly
    needs_object: bool = False  # otherwise the word has other uses: "above its average"
    superlative: bool = False


def _each(words: str, kind: str, value: object = None) -> dict[str, tuple[str, object]]:
    return {word.strip(): (kind, value) for word in words.split(",")}


def _compare(
    more: str, less: str, merit: bool = False, metric: str | None = None, **how: bool
) -> dict[str, tuple[str, object]]:
    return _each(more, "comparison", Comparison(1, merit, metric, **how)) | _each(
        less, "comparison", Comparison(-1, merit, metric, **how)
    )


CUES = Lexicon(
    _each(
        "rose, rise, risen, rising, gain, gained, gaining, climb, climbed, climbing, grew, grow, grown, growing, "
        "growth,"
        "increase, increased, increasing, jump, jumped, surge, surged, soared, rally, rallied, advanced, appreciated,"
        "expanded, up, positive, made money, ended higher, closed higher, finished higher, moved higher, rocketed,"
        "上涨, 涨, 涨幅, 上升, 增长, 增加, 攀升, 走高, 提高, 提升, 升至, 为正, 正回报, 正收益",
        "direction",
        1,
    )
    | _each(
        "fell, fall, fallen, falling, lost, lose, loss, losses, losing, drop, dropped, dropping, decline, declined,"
        "declining, decrease, decreased, slid, slide, slipped, sank, sunk, plunge, plunged, plummeted, tumbled, slump,"
        "slumped, crashed, collapsed, dipped, retreated, shed, shrank, contracted, depreciated, down, negative,"
        "ended lower, closed lower, finished lower, moved lower,"
        "下跌, 跌, 跌幅, 下降, 下滑, 减少, 走低, 下挫, 亏损, 缩水, 回落, 降至, 为负, 负回报, 负收益",
        "direction",
        -1,
    )
    | _compare(
        "beat, beating, outperform, outperformed, outperforming, outpaced, outpacing, outran, outdid, outgained,"
        "outshone, bested, ahead of, came out ahead, winner, won, 跑赢, 优于, 好于, 强于, 领先, 领先于, 胜过, 战胜",
        "lag, lagged, lagging, lagged behind, trail, trailed, underperform, underperformed, underperforming, laggard,"
        "fell behind, fell short of, lost to, beaten by, outperformed by, outpaced by, 跑输, 落后, 落后于, 逊于, "
        "不及, 不如, 弱于",
        merit=True,
        verb=True,
    )
    | _compare("led, leading, 超越", "behind, trailing", merit=True, verb=True, needs_object=True)
    | _compare("better, stronger, 更好, 较好, 更优, 更强, 更佳", "worse, weaker, poorer, 更差, 较差, 更弱", merit=True)
    | _compare("best, strongest, 最好, 最佳, 最强", "worst, weakest, 最差, 最弱", merit=True, superlative=True)
    | _compare(
        "exceeded, exceed, exceeding, surpassed, topped, above, dwarfed, 高于, 大于, 超过, 深于, 多于",
        "below, exceeded by, surpassed by, 低于, 小于, 浅于, 少于",
        verb=True,
        needs_object=True,
    )
    | _compare(
        "higher, greater, larger, bigger, more, deeper, steeper, wider, sharper, faster, further, 更高, 较高, 更大, "
        "较大, 更深, 较深, 更多",
        "lower, smaller, less, shallower, milder, narrower, slower, 更低, 较低, 更小, 较小, 更浅, 较浅, 更少",
    )
    | _compare("高, 大, 深, 多", "低, 小, 浅, 少", needs_object=True)
    | _compare(
        "highest, greatest, largest, biggest, most, deepest, steepest, 最高, 最大, 最深",
        "lowest, smallest, least, shallowest, mildest, 最低, 最小, 最浅",
        superlative=True,
    )
    | _compare(
        "riskier, bumpier, choppier", "calmer, steadier, smoother, safer, more stable, 更稳, 更平稳", metric="risk"
    )
    | _each(
        "than, versus, vs, against, unlike, compared with, compared to, relative to, 比, 相比, 相较, 相较于, 相对于, "
        "对比",
        "link",
    )
    | _each("both, each, all, either, the two, 两者, 二者, 两只, 两家, 均, 都", "all")
    | _each("neither", "none")
    | _each("not, never, didn't, wasn't, weren't, failed to, 没有, 并未, 未能, 未, 不", "negation")
    | _each("can, could, may, might, would, if, whether, 可能, 如果, 是否", "hedge")
    | _each(
        "the full year, full-year, the whole year, for the year, over the year, the same period, 全年, 同期",
        "card period",
    )
    | _each("the year before, a year earlier, the previous year, the prior year, 上一年, 前一年, 上年", "year before")
    | _each("today, currently, now, at present, 目前, 当前, 现在", "now")
    # Phrases that contain a cue and are none.
    | _each(
        "make up, made up, makes up, ended up, up to, broken down, not only, at least, at most, 比较, 比率, 比例, "
        "同比, 环比,"
        "平均, 均线, 不过, 不同, 未来, 相比之下, 大幅, 小幅, 大约, 多少, 高点, 低点",
        "filler",
    )
)
