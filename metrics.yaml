# The measures that requests and memos speak of, and the words for them.
#   words      the first English and first Chinese ones are its labels; plurals are understood
#   tool       the tool that code calls when a request names it
#   any_of     a loose word: the first of these that the data has answers it
#   all_of     a request that uses the word asks for each of these
#   change     it is a change, so "rose" and "fell" must agree with its sign
#   growth     the measure that says how much this one changed
#   earlier    the measure that it is a later reading of
#   magnitude  its sign may be left out, and "larger" means further from zero
#   relative   it is taken against a benchmark, which needs no figure of its own
#   better     higher or lower

return:
  words: [return, returned, returning, performance, performed, performer, 回报, 回报率, 收益率, 收益, 涨跌幅, 表现]
  any_of: [total_return, price_return]
total_return:
  words: [total return, total shareholder return, dividend-adjusted return, total-return, 总回报, 总回报率, 总收益, 总收益率]
  tool: price_history
  change: true
  better: higher
price_return:
  words: [price return, price change, price appreciation, price gain, price-only return, 价格回报, 价格回报率, 价格收益率, 股价涨跌幅]
  tool: price_history
  change: true
  better: higher
volatility:
  words: [volatility, annualised volatility, annualized volatility, volatilities, volatile, vol, standard deviation, 波动率, 年化波动率, 波动性, 波动]
  tool: price_history
  better: lower
max_drawdown:
  words: [maximum drawdown, max drawdown, drawdown, draw-down, peak-to-trough, peak to trough, 最大回撤, 回撤, 最大跌幅]
  tool: price_history
  magnitude: true
  better: lower
risk:
  words: [risk, risky, 风险]
  any_of: [volatility, max_drawdown]
  all_of: [volatility, max_drawdown]
price:
  words: [price, share price, stock price, close, closed, closing price, traded, trades, trading at, 股价, 价格, 收盘价, 收于, 报收]
  any_of: [last_close, last_price, first_close]
  growth: return
first_close:
  words: [starting close, first close, starting price, start price, opening price, started, began, 期初收盘价, 期初股价]
  tool: price_history
last_close:
  words: [last close, final close, ending price, end price, year-end price, ending close, 期末收盘价, 期末股价]
  tool: price_history
  earlier: first_close
quote:
  words: [quote, latest price, current price, 最新价, 现价, 报价]
  any_of: [last_price, last_close]
last_price: {words: [last price, 最新成交价], tool: quote}
previous_close: {words: [previous close, 前收盘价], tool: quote}
day_change: {words: [change on the day, daily change, 当日涨跌幅], tool: quote, change: true}
quote_delay: {words: [quote delay, 行情延迟]}
high_52_week: {words: [52-week high, 52周最高价], tool: company_profile}
low_52_week: {words: [52-week low, 52周最低价], tool: company_profile}
employees: {words: [number of employees, employees, headcount, 员工人数], tool: company_profile}

revenue: {words: [revenue, sales, net sales, net revenue, operating revenue, net operating revenue, top line, top-line, topline, 营业收入, 营收, 收入, 销售额], tool: financials, growth: revenue_growth, better: higher}
cost_of_revenue: {words: [cost of revenue, cost of sales, cost of goods sold, cost of products sold, cost of goods, COGS, 营业成本, 销售成本], tool: financials}
gross_profit: {words: [gross profit, 毛利, 毛利润], tool: financials, better: higher}
operating_income: {words: [operating income, operating profit, operating earnings, income from operations, 营业利润], tool: financials, better: higher}
net_income:
  words: [net income, net profit, net earnings, earnings, profit, bottom line, net income attributable to shareholders,
    net earnings attributable to shareholders, net income attributable to stockholders, net income attributable to the company,
    归母净利润, 净利润, 净利, 利润, 归属于母公司股东的净利润, 归属于上市公司股东的净利润]
  tool: financials
  growth: net_income_growth
  better: higher
eps_diluted: {words: [diluted EPS, EPS, earnings per share, diluted earnings per share, 稀释每股收益, 每股收益], tool: financials, better: higher}
total_assets: {words: [total assets, 总资产, 资产总计, 资产总额], tool: financials}
current_assets: {words: [current assets, total current assets, 流动资产], tool: financials}
current_liabilities: {words: [current liabilities, total current liabilities, 流动负债], tool: financials}
inventory: {words: [inventory, inventories, merchandise inventory, merchandise inventories, net inventory, 存货], tool: financials}
accounts_payable: {words: [accounts payable, payables, trade payables, 应付账款], tool: financials}
net_ppe:
  words: [net PP&E, PP&E, PPE, net PPE, PPNE, net PPNE, "property, plant and equipment", "property, plant, and equipment",
    "net property, plant and equipment", "net property, plant, and equipment", property plant and equipment,
    property and equipment, net property and equipment, fixed assets, net fixed assets, 固定资产净额, 固定资产]
  tool: financials
operating_cash_flow:
  words: [operating cash flow, cash from operations, cash flow from operations, cash flow from operating activities,
    cash from operating activities, net cash from operating activities, cash provided by operating activities,
    net cash provided by operating activities, cash flows from operating activities, cash flows from operations, OCF,
    经营活动现金流, 经营现金流, 经营性现金流, 经营活动现金流量净额, 经营活动产生的现金流量净额]
  tool: financials
  better: higher
depreciation_amortization: {words: [depreciation and amortization, depreciation and amortisation, depreciation & amortization, depreciation and amortization expense, D&A, 折旧与摊销, 折旧和摊销], tool: financials}
capex: {words: [capital expenditure, capex, capital spending, purchases of property and equipment, "purchases of property, plant and equipment", purchases of PP&E, 资本支出, 资本开支], tool: financials}
dividends_paid: {words: [dividends paid, cash dividends, cash dividends paid, dividend payments, in dividends, 已付股息, 现金分红], tool: financials}
shares: {words: [shares outstanding, share count, outstanding shares, 总股本, 股本], tool: financials}
cash: {words: [cash, cash and cash equivalents, cash & cash equivalents, cash and equivalents, 现金及现金等价物, 现金, 货币资金], tool: financials}
debt: {words: [debt, total debt, borrowings, 有息负债, 债务], tool: financials}
equity: {words: ["shareholders' equity", "stockholders' equity", shareholders equity, stockholders equity, "shareholder's equity", total equity, book value, 股东权益, 净资产], tool: financials}
free_cash_flow: {words: [free cash flow, FCF, free cashflow, 自由现金流], tool: financials, better: higher}
research_development: {words: [R&D expense, R&D, research and development, research and development expense, R&D spending, 研发费用], tool: financials}
selling_general_administrative:
  words: [SG&A expense, SG&A, "selling, general and administrative expense", "selling, general and administrative",
    "selling, general, and administrative expense", 销售及管理费用]
  tool: financials
interest_expense: {words: [interest expense, 利息费用, 利息支出], tool: financials}
pretax_income: {words: [pre-tax income, pretax income, pre-tax profit, income before income taxes, income before taxes, profit before tax, earnings before taxes, 利润总额, 税前利润], tool: financials, better: higher}
income_tax: {words: [income tax expense, income tax, income taxes, tax expense, provision for income taxes, income tax provision, 所得税费用, 所得税], tool: financials}
eps_basic: {words: [basic EPS, basic earnings per share, 基本每股收益], tool: financials, better: higher}
short_term_investments: {words: [short-term investments, short term investments, 短期投资, 交易性金融资产], tool: financials}
accounts_receivable: {words: [accounts receivable, receivables, net accounts receivable, net receivables, trade receivables, net AR, 应收账款], tool: financials}
goodwill: {words: [goodwill, 商誉], tool: financials}
short_term_debt: {words: [short-term debt, short term debt, 短期借款]}
current_long_term_debt: {words: [current portion of long-term debt, current long-term debt, 一年内到期的长期借款]}
noncurrent_debt: {words: [long-term debt, long term debt, non-current debt, 长期借款], tool: financials}
total_liabilities: {words: [total liabilities, 总负债, 负债合计, 负债总额], tool: financials}
retained_earnings: {words: [retained earnings, 未分配利润], tool: financials}
investing_cash_flow: {words: [investing cash flow, cash flow from investing activities, cash from investing activities, 投资活动现金流, 投资活动产生的现金流量净额], tool: financials}
financing_cash_flow: {words: [financing cash flow, cash flow from financing activities, cash from financing activities, 筹资活动现金流, 筹资活动产生的现金流量净额], tool: financials}
share_repurchases: {words: [share repurchases, share repurchase, stock repurchase, share buyback, stock buyback, buyback, 股份回购, 回购金额], tool: financials}
stock_based_compensation: {words: [stock-based compensation, share-based compensation, stock based compensation, stock-based compensation expense, 股份支付费用], tool: financials}

revenue_growth: {words: [revenue growth, sales growth, 营收增速, 营收增长率, 收入增速], tool: financials, change: true, better: higher}
net_income_growth: {words: [net income growth, earnings growth, profit growth, 归母净利润增速, 净利润增速, 净利润增长率], tool: financials, change: true, better: higher}
margin: {words: [margin, profitability, profitable, 利润率, 盈利能力], any_of: [operating_margin, net_margin, gross_margin]}
gross_margin: {words: [gross margin, gross profit margin, 毛利率], tool: financials, better: higher}
operating_margin: {words: [operating margin, operating income margin, operating profit margin, 营业利润率], tool: financials, better: higher}
net_margin: {words: [net margin, net profit margin, net income margin, profit margin, 净利率, 净利润率], tool: financials, better: higher}
pe_ratio: {words: [P/E, P/E ratio, PE ratio, price-to-earnings, price to earnings, 市盈率], tool: financials}
ev_to_ebitda: {words: [EV/EBITDA, 企业价值倍数], tool: financials}
fcf_yield: {words: [free cash flow yield, FCF yield, 自由现金流收益率], tool: financials}
dividend_yield: {words: [dividend yield, 股息率, 股息收益率], tool: financials}
market_cap: {words: [market capitalisation, market capitalization, market cap, market value, 市值], tool: financials}
enterprise_value: {words: [enterprise value, 企业价值], tool: financials}
ebitda: {words: [EBITDA, 息税折旧摊销前利润], tool: financials, better: higher}
current_ratio: {words: [current ratio, working capital ratio, 流动比率], tool: financials}
debt_to_equity: {words: [debt-to-equity ratio, debt to equity, debt-to-equity, 产权比率], tool: financials}
return_on_equity: {words: [return on equity, ROE, 净资产收益率], tool: financials, better: higher}
return_on_assets: {words: [return on assets, ROA, return on total assets, 总资产收益率, 资产回报率, 资产收益率], tool: financials, better: higher}
effective_tax_rate: {words: [effective tax rate, effective income tax rate, 实际税率, 有效税率], tool: financials}
interest_coverage: {words: [interest coverage ratio, interest coverage, interest cover, times interest earned, 利息保障倍数], tool: financials, better: higher}
payout_ratio: {words: [dividend payout ratio, payout ratio, dividend payout, 股利支付率, 派息率, 分红率], tool: financials}
retention_ratio: {words: [retention ratio, earnings retention ratio, plowback ratio, 留存收益率, 利润留存率], tool: financials}
working_capital: {words: [net working capital, working capital, NWC, 营运资本, 净营运资本, 营运资金], tool: financials}
quick_ratio: {words: [quick ratio, acid-test ratio, acid test ratio, 速动比率], tool: financials}
operating_cash_flow_ratio: {words: [operating cash flow ratio, 现金流量比率], tool: financials}
asset_turnover: {words: [asset turnover, total asset turnover, 总资产周转率, 资产周转率], tool: financials, better: higher}
fixed_asset_turnover: {words: [fixed asset turnover, fixed-asset turnover, PP&E turnover, 固定资产周转率], tool: financials, better: higher}
inventory_turnover: {words: [inventory turnover, inventory turns, 存货周转率, 存货周转次数], tool: financials, better: higher}
receivables_turnover: {words: [receivables turnover, accounts receivable turnover, 应收账款周转率], tool: financials, better: higher}
payables_turnover: {words: [payables turnover, accounts payable turnover, 应付账款周转率], tool: financials}
days_inventory: {words: [days inventory outstanding, DIO, inventory days, days of inventory, days in inventory, days sales of inventory, 存货周转天数], tool: financials}
days_sales: {words: [days sales outstanding, DSO, receivable days, 应收账款周转天数], tool: financials}
days_payable: {words: [days payable outstanding, days payables outstanding, DPO, payable days, 应付账款周转天数], tool: financials}
cash_conversion_cycle: {words: [cash conversion cycle, CCC, 现金转换周期, 现金循环周期, 现金周期], tool: financials}
valuation: {words: [valuation, 估值], any_of: [pe_ratio, ev_to_ebitda, market_cap]}
fundamentals: {words: [fundamentals, earnings review, financials, financial results, 基本面, 财务状况, 业绩], all_of: [revenue, revenue_growth, net_income, operating_margin, free_cash_flow]}
revenue_ttm: {words: [trailing twelve-month revenue, trailing revenue, TTM revenue, revenue (TTM), 过去十二个月营业收入], tool: financials}
operating_income_ttm: {words: [trailing twelve-month operating income, trailing operating income, TTM operating income, operating income (TTM), 过去十二个月营业利润], tool: financials}
net_income_ttm: {words: [trailing twelve-month net income, trailing net income, TTM net income, net income (TTM), 过去十二个月归母净利润, 过去十二个月净利润], tool: financials}
eps_diluted_ttm: {words: [trailing twelve-month EPS, trailing EPS, TTM EPS, EPS (TTM), 过去十二个月每股收益], tool: financials}
operating_cash_flow_ttm: {words: [trailing twelve-month operating cash flow, trailing operating cash flow, TTM operating cash flow, operating cash flow (TTM), 过去十二个月经营现金流], tool: financials}
free_cash_flow_ttm: {words: [trailing twelve-month free cash flow, trailing free cash flow, TTM free cash flow, free cash flow (TTM), 过去十二个月自由现金流], tool: financials}
ebitda_ttm: {words: [trailing twelve-month EBITDA, trailing EBITDA, TTM EBITDA, EBITDA (TTM), 过去十二个月息税折旧摊销前利润], tool: financials}
capex_ttm: {words: [trailing twelve-month capex, trailing capex, TTM capex, capex (TTM), 过去十二个月资本支出], tool: financials}

annual_return: {words: [annualised return, annualized return, CAGR, 年化收益率, 年化回报], tool: risk_measures, change: true, better: higher}
sharpe: {words: [Sharpe ratio, Sharpe, 夏普比率, 夏普], tool: risk_measures, better: higher}
sortino: {words: [Sortino ratio, Sortino, 索提诺比率], tool: risk_measures, better: higher}
calmar: {words: [Calmar ratio, Calmar, 卡玛比率], tool: risk_measures, better: higher}
value_at_risk: {words: [value at risk, value-at-risk, VaR, 在险价值, 风险价值], tool: risk_measures, magnitude: true, better: lower}
expected_shortfall: {words: [expected shortfall, CVaR, conditional value at risk, 预期损失, 条件风险价值], tool: risk_measures, magnitude: true, better: lower}
beta: {words: [beta, 贝塔, 贝塔系数], tool: relative_measures, relative: true}
alpha: {words: [alpha, "Jensen's alpha", 阿尔法], tool: relative_measures, relative: true, change: true, better: higher}
correlation: {words: [correlation, correlated, 相关系数, 相关性], tool: relative_measures, relative: true}
tracking_error: {words: [tracking error, 跟踪误差], tool: relative_measures, relative: true}
information_ratio: {words: [information ratio, 信息比率], tool: relative_measures, relative: true, better: higher}

# Of backtests, their tests and factor screens.
gross_return: {words: [gross return, return before costs, 扣费前回报], change: true, better: higher}
benchmark_return: {words: [buy-and-hold return, benchmark return, 买入持有回报], change: true, better: higher}
turnover: {words: [yearly turnover, portfolio turnover, 年换手率]}
trades: {words: [number of trades, trade count, 交易次数]}
time_in_market: {words: [time in the market, 持仓时间占比]}
return_contribution: {words: [contribution to return, return contribution, 收益贡献], change: true}
risk_contribution: {words: [contribution to risk, risk contribution, 风险贡献]}
annual_excess_return: {words: [annual excess return, 年化超额收益], change: true, better: higher}
t_statistic: {words: [t-statistic, t-stat, t统计量]}
p_value: {words: [p-value, p值]}
wald_p_value: {words: [Wald p-value for being the same as holding, Wald p-value, 与买入持有无异的Wald检验p值]}
interval_low: {words: [lower bootstrap bound, 自助法区间下限]}
interval_high: {words: [upper bootstrap bound, 自助法区间上限]}
deflated_sharpe: {words: [deflated Sharpe ratio, deflated Sharpe, 紧缩夏普比率], better: higher}
trials: {words: [number of trials, 试验次数]}
sensitivity_low: {words: [lowest excess return under nearby settings, 邻近设定下的最低超额收益]}
sensitivity_high: {words: [highest excess return under nearby settings, 邻近设定下的最高超额收益]}
rank_ic: {words: [mean rank IC, rank IC, information coefficient, 平均秩IC], better: higher}
quantile_spread: {words: [yearly quantile spread, quantile spread, 年化分位收益差], better: higher}
net_spread: {words: [spread after costs, net spread, 扣费后收益差], better: higher}
top_return: {words: [top-quantile return, 最高组回报], change: true}
bottom_return: {words: [bottom-quantile return, 最低组回报], change: true}
universe_return: {words: [universe return, 股票池回报], change: true}
universe_size: {words: [number of symbols, 证券数量]}
time_in_top: {words: [time in the top quantile, 入选最高组的比例]}
figures_tied: {words: [number of figures that tie out, 核对一致的数字个数]}
figures_contradicted: {words: [number that the data contradicts, 与数据不符的数字个数]}
figures_untraced: {words: [number that could not be traced, 无法追溯的数字个数]}
bars_a_year: {words: [bars a year, 每年K线数]}

# No built-in tool gives these. Knowing them keeps another figure from passing under their name.
return_on_capital: {words: [return on capital, return on invested capital, ROIC, 投入资本回报率], better: higher}
excess_return: {words: [excess return, risk-adjusted return, 超额收益], change: true, better: higher}
cash_flow: {words: [cash flow, 现金流], any_of: [operating_cash_flow, free_cash_flow]}
market_share: {words: [market share, 市场份额]}
price_target: {words: [price target, target price, 目标价]}
