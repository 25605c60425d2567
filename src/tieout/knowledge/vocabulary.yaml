# How analysts ask, and what filings print.
#   ask     words of a question; plurals are understood
#   find    what the filing says for them
#   pages   the kinds of page that hold the answer: income, balance, cash_flow, cover, business, risks, legal, discussion
#   named   the question names those pages outright
#   why     it asks for an explanation, which no statement gives
#   ahead   it asks about a period that had not ended when the answer was written

- {ask: [income statement, statement of income, statement of operations, statement of earnings, P&L, profit and loss, 利润表, 损益表], pages: [income], named: true}
- {ask: [balance sheet, statement of financial position, statement of financial condition, 资产负债表], pages: [balance], named: true}
- {ask: [cash flow statement, statement of cash flows, 现金流量表], pages: [cash_flow], named: true}

# The income statement
- {ask: [revenue, sales, top line, topline, 营收, 收入, 销售额], find: [net sales, total revenues, revenues, 营业收入], pages: [income]}
- {ask: [COGS, cost of goods sold, cost of sales, cost of revenue, 成本], find: [cost of sales, cost of revenue, cost of goods sold, cost of products, 营业成本], pages: [income]}
- {ask: [gross margin, gross profit, 毛利], find: [gross profit, gross margin, cost of sales, cost of products, cost of revenue, 毛利率, 营业成本], pages: [income]}
- {ask: [operating margin, operating income, operating profit, EBIT, 营业利润], find: [operating income, operating profit, income from operations, earnings from operations, total expenses], pages: [income]}
- {ask: [net income, net profit, net earnings, net margin, profit margin, bottom line, profitability, 净利, 利润], find: [net income, net earnings, net loss, 净利润], pages: [income]}
- {ask: [EPS, earnings per share, 每股收益], find: [earnings per share, EPS, diluted, 每股收益], pages: [income]}
- {ask: [SG&A, overhead, operating expense, opex], find: [general and administrative, operating expenses], pages: [income]}
- {ask: [R&D, 研发], find: [research and development, 研发费用], pages: [income]}
- {ask: [interest coverage, times interest earned, interest expense, 利息保障倍数], find: [interest expense, operating income, 利息费用], pages: [income]}
- {ask: [tax rate, 税率], find: [effective tax rate, effective income tax rate, provision for income taxes, 所得税费用], pages: [income]}
- {ask: [EBITDA], find: [depreciation and amortization, operating income], pages: [income, cash_flow]}
- {ask: [adjusted, non-GAAP], find: [non-GAAP, adjusted, reconciliation]}
- {ask: [restructuring], find: [restructuring, severance], pages: [income]}

# The balance sheet
- {ask: [total assets, largest asset, 总资产], find: [total assets, 资产总计], pages: [balance]}
- {ask: [liability, 负债], find: [total liabilities, 负债合计], pages: [balance]}
- {ask: [working capital, current ratio, current assets, current liabilities, 营运资本, 营运资金, 流动比率, 流动资产], find: [total current assets, total current liabilities, 流动资产合计, 流动负债合计], pages: [balance]}
- {ask: [quick ratio, acid test, cash ratio, 速动比率], find: [total current liabilities, cash and cash equivalents, receivables, 流动负债合计], pages: [balance]}
- {ask: [PP&E, PPE, PPNE, fixed assets, property plant and equipment, 固定资产], find: [property plant and equipment, property and equipment], pages: [balance]}
- {ask: [inventory, 存货], find: [inventories], pages: [balance]}
- {ask: [AR, receivable, 应收], find: [accounts receivable, receivables, 应收账款], pages: [balance]}
- {ask: [AP, payable, 应付], find: [accounts payable, 应付账款], pages: [balance]}
- {ask: [debt, borrowing, leverage, gearing, 债务, 借款], find: [long-term debt, short-term debt, borrowings, total debt, 长期借款], pages: [balance]}
- {ask: [cash equivalents, cash balance, cash position, cash on hand, 货币资金], find: [cash and cash equivalents, 货币资金], pages: [balance]}
- {ask: [book value, shareholders equity, stockholders equity, total equity, debt to equity, 净资产, 股东权益], find: [shareholders equity, stockholders equity, total equity, 权益合计], pages: [balance]}
- {ask: [goodwill, 商誉], pages: [balance]}

# The cash flow statement
- {ask: [capex, capital expenditure, capital spending, 资本支出, 资本开支], find: [capital expenditures, purchases of property, additions to property, 购建固定资产], pages: [cash_flow]}
- {ask: [FCF, free cash flow, free cashflow, 自由现金流], find: [free cash flow, operating activities, capital expenditures, purchases of property, 经营活动产生, 购建固定资产], pages: [cash_flow]}
- {ask: [cash flow, cashflow, OCF, CFO, cash from operations, operating activities, investing activities, financing activities, 现金流], find: [operating activities, investing activities, financing activities, 现金流量净额], pages: [cash_flow]}
- {ask: [D&A, depreciation, amortization, amortisation, 折旧], find: [depreciation and amortization, depreciation], pages: [cash_flow]}
- {ask: [dividend, 分红, 股利], find: [dividends paid, cash dividends, dividends declared, 分配股利], pages: [cash_flow]}
- {ask: [buyback, buy back, repurchase, 回购], find: [repurchases, repurchased, treasury stock], pages: [cash_flow]}
- {ask: [SBC, stock based compensation, share based compensation], find: [stock-based compensation, share-based compensation], pages: [cash_flow]}

# Ratios across statements
- {ask: [ROA, return on assets, asset turnover, 总资产收益率, 总资产周转率], find: [total assets, net income, net earnings, 资产总计, 净利润], pages: [income, balance]}
- {ask: [ROE, return on equity, ROIC, return on invested capital, 净资产收益率], find: [shareholders equity, stockholders equity, net income, 净利润], pages: [income, balance]}
- {ask: [inventory turnover, DIO, days inventory, days of inventory, 存货周转], find: [inventories, cost of sales, cost of products, 营业成本], pages: [income, balance]}
- {ask: [DPO, days payable, payables turnover, 应付账款周转], find: [accounts payable, cost of sales, 营业成本], pages: [income, balance]}
- {ask: [DSO, days sales outstanding, receivables turnover, 应收账款周转], find: [accounts receivable, net sales, 营业收入], pages: [income, balance]}
- {ask: [CCC, cash conversion cycle], find: [inventories, accounts receivable, accounts payable, cost of sales], pages: [income, balance]}
- {ask: [capital intensive, capital intensity], find: [total assets, property plant and equipment, capital expenditures, purchases of property], pages: [income, balance, cash_flow]}
- {ask: [payout ratio, retention ratio, cash conversion, cashflow conversion, cash flow conversion], find: [dividends paid, net income, net earnings], pages: [income, cash_flow]}
- {ask: [operating cash flow ratio], find: [operating activities, total current liabilities], pages: [balance, cash_flow]}

# The narrative
- {ask: [drove, driver, driven, reason, cause, caused, why did, why has, why was, why were, 原因, 为什么], find: [driven by, primarily due, primarily driven, attributable to, 主要系, 原因], pages: [discussion], why: true}
- {ask: [growth, grow, grew, CAGR, 增长], find: [growth, increased, percent change, 同比], pages: [discussion]}
- {ask: [organic, like for like, constant currency, same store], find: [organic, comparable sales, constant currency, acquisitions and divestitures], pages: [discussion]}
- {ask: [M&A], find: [acquisitions, divestitures, organic]}
- {ask: [acquisition, acquire, acquired, bought, takeover, 收购, 并购], find: [acquisition, acquired, business combination, purchase price, acquisitions and divestitures]}
- {ask: [divestiture, spin off, spinoff, spinning off, disposal, 剥离], find: [divestiture, separation, spin-off, discontinued operations]}
- {ask: [guidance, outlook, forecast, expect, expected, 指引, 展望, 预计], find: [guidance, outlook, expects], ahead: true}
- {ask: [segment, division, business line, business unit, product category, 分部, 业务板块], find: [segment, reportable segments, 分部]}
- {ask: [geography, geographic, region, country, 地区], find: [geographic, geographic regions, United States, international, EMEA, Asia Pacific, 分地区]}
- {ask: [international, domestic, overseas, 海外, 境外], find: [U.S., international, outside the United States, 境外]}
- {ask: [lawsuit, litigation, legal, sued, 诉讼], find: [legal proceedings, litigation, lawsuits], pages: [legal]}
- {ask: [risk, 风险], find: [risk factors], pages: [risks]}
- {ask: [customer, client, 客户], find: [customers, largest customer, of our revenues, of total revenues], pages: [business]}
- {ask: [competitor, competition, industry, 竞争, 行业], find: [competition, competitors, industry], pages: [business]}
- {ask: [products and services, business model, line of business, 主营业务], find: [products, services, our business], pages: [business]}
- {ask: [cyclical, cyclicality, seasonal, seasonality], find: [cyclical, seasonal, cycles], pages: [business, risks]}
- {ask: [employee, headcount, staff, workforce, 员工], find: [employees, employed, human capital, 在职员工], pages: [business]}
- {ask: [layoff, lay off, laid off, job cuts, 裁员], find: [severance, workforce reduction, restructuring]}
- {ask: [retain, retention, churn], find: [retention, attrition]}
- {ask: [CEO], find: [chief executive officer]}
- {ask: [auditor, 审计机构], find: [independent registered public accounting firm, 会计师事务所]}
- {ask: [credit facility, revolver, credit line], find: [credit agreement, revolving credit, credit facility]}
- {ask: [hedge, hedging, derivative], find: [derivative instruments, notional amount]}
- {ask: [pension, retiree], find: [pension, postretirement, benefit payments]}
- {ask: [registered, ticker, stock exchange, securities exchange, headquarters, incorporated], find: [securities registered, principal executive offices], pages: [cover]}
