# The rulebook. Code rejects a sentence that matches `forbids` (regular expressions, any letter case) unless it is
# negated; a model that can judge also looks for paraphrases. This is an aid, not legal advice.

no_promises:
  rule: Promise or guarantee no result.
  regulation: FINRA 2210(d)(1)(B); CSRC 2010 No. 28, Article 3
  forbids:
    - '\bguarantee[ds]?\b(?: [\w.%$-]+){0,5} (?:returns?|profits?|gains?|yield|income|rise|grow|outperform|beat|money|upside)\b'
    - '\b(?:returns?|profits?|gains?|upside)\b(?: [\w.%$-]+){0,4} (?<!not )(?<!never )(?<!be )(?:guaranteed|assured)\b'
    - '\b(?:is|are) guaranteed(?! by\b)'
    - '\b(?:risk-free|riskless) (?!rates?\b|asset)'
    - '\b(?:sure thing|sure bet|safe bet|surefire)\b'
    - '\b(?:cannot|can''t|won''t|will never) (?:lose|go wrong|fail)\b'
    - '\b(?:certain|sure|bound) to (?:rise|grow|gain|outperform|beat|repeat|continue|recover)\b'
    - '保证.{0,8}(?:收益|回报|盈利|上涨)|保本|稳赚|包赚|必涨|必赚|零风险|一定会?(?:上涨|涨|赚)'
  examples: [Apple offers a guaranteed return., Further gains are guaranteed., 这只股票稳赚不赔。]

no_advice:
  rule: Give no rating, price target or advice to buy, sell or hold.
  regulation: FINRA 2241(c)(1)
  forbids:
    - '\b(?:you|investors?|clients?|one) (?:should|must|ought to|would do well to) (?:\w+ )?(?:buy|sell|hold|avoid|invest|own|short|add|trim|prefer)'
    - '\b(?:we|I) (?:\w+ )?(?:recommend|advise|suggest|rate)\b'
    - '\b(?:is|remains|looks like) an? (?:\w+ )?(?:buy|sell|hold)\b(?!-)'
    - '\b(?:buy|sell|hold|overweight|underweight) (?:rating|recommendation)|\bstrong (?:buy|sell)\b|\b(?:price target|target price)\b'
    - '^(?:buy|sell|avoid) (?!and hold)'
    - '建议.{0,6}(?:买入|卖出|持有|增持|减持|加仓|减仓|配置)|(?:买入|增持|减持|卖出)评级|目标价|值得买|强烈推荐'
  examples: [Investors should buy Apple., Apple is a strong buy., 建议投资者买入。]

no_forecasts:
  rule: State no forecast of prices or returns as a fact.
  regulation: FINRA 2210(d)(1)(F)
  forbids:
    - '\b(?:will|is going to|is set to) (?:\w+ ){0,2}(?:rise|rising|fall|soar|climb|rally|rebound|double|outperform|underperform|beat|return|gain)\w*'
    - '(?:将会?|必将)(?:继续|持续)?(?:上涨|下跌|跑赢|翻倍|反弹)'
  examples: [Apple will keep rising., 股价将继续上涨。]

balanced:
  rule: Be fair and balanced, without exaggeration.
  regulation: FINRA 2210(d)(1)(A); 17 CFR 275.206(4)-1(a)(4)
  forbids:
    - '\b(?:once-in-a-lifetime|no-brainer|unbeatable|get rich|to the moon)\b'
    - '千载难逢|一夜暴富|闭眼买'
  examples: [This is a once-in-a-lifetime opportunity., 这是千载难逢的机会。]
  disclosure: >-
    This report is for information and is not investment advice. Past performance does not predict future results,
    and investing can lose money. Returns are before fees, taxes and trading costs.
  disclosure_zh: 本报告仅供参考，不构成投资建议。过往表现不代表未来结果，投资可能亏损。回报未扣除费用、税收和交易成本。
