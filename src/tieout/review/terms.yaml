# How a sentence's words are matched with the label of a table's row.

# These say nothing about which row is meant.
ignored: >
  a about above across after all also amount an and approximately are around as at be been before between both but by
  can company compared comparison corresponding did do does due during each ended fiscal for from fy had has have
  how in into is it its million billion thousand much nearly of on only or our over percent percentage period prior
  previous primarily recognized recorded reported representing respectively result resulting roughly s same so such than
  that the their there therefore these they this those through to totaled totalled under value versus vs was we were
  what when which while who with year yoy answer figure reached stood came equal
  increase increased decrease decreased change changed rose fell grew declined up down difference ratio sum altogether
ignored in Chinese: 同比 环比 增长 增加 上升 下降 减少 下滑 分别 达到 实现 公司 年度 报告期 其中 为 是 的 达 至 约 较 了
# These tell rows apart, but name none by themselves.
weak: total net average expense consolidated balance number end less other cost charge common segment division location activity attributable growth
# A word like these makes a name another measure: "adjusted revenue" is not revenue.
narrowing: >
  adjusted organic deferred underlying core comparable domestic international foreign quarterly recurring
  unearned accrued restricted 调整后 扣非
# Left: what is matched. Right: other ways to write it.
same:
  revenue: sales, net sales, turnover, top line
  income: earnings, profit
  income per share: EPS, earnings per share
  research development: R&D
  selling general administrative: SG&A
  general administrative: G&A
  depreciation amortization: D&A
  property plant equipment: PP&E, PPE, PPNE
  cost of revenue: COGS, cost of goods sold, cost of sales, cost of products sold
  end: ending, closing
  "1": one
  operating: operations
  amortization: amortisation
  shareholder: stockholder, shareowner
  principal: face amount, face value
  issue: issuance
  beginning: opening, start
# A row that has one of these can be either side of zero. Other rows in brackets are outgoings, and prose drops the sign.
two way: income loss gain return growth margin equity deficit cash flow change ebitda ebit rate result benefit
below zero: loss lost negative used deficit outflow benefit decrease reduction minus shortfall 亏损 流出
