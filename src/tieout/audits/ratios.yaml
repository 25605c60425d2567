# Ratios that a text may state and that no tool reports. Where analysts differ, each convention is listed.
# The formulas are those of evidence/formula.py, over a fiscal year's statements.
working_capital:
  words: [working capital, net working capital, 营运资本, 营运资金]
  formulas: [current_assets - current_liabilities]
quick_ratio:
  words: [quick ratio, acid-test ratio, 速动比率]
  unit: x
  formulas:
    - (cash + short_term_investments + accounts_receivable) / current_liabilities
    - (current_assets - inventory) / current_liabilities
operating_cash_flow_ratio:
  words: [operating cash flow ratio]
  unit: x
  formulas: [operating_cash_flow / current_liabilities]
return_on_assets:
  words: [return on assets, ROA, 总资产收益率]
  unit: fraction
  formulas: ["net_income / average(total_assets, prior(total_assets))"]
asset_turnover:
  words: [asset turnover, asset turnover ratio, total asset turnover, 总资产周转率]
  unit: x
  formulas: ["revenue / average(total_assets, prior(total_assets))"]
fixed_asset_turnover:
  words: [fixed asset turnover, fixed asset turnover ratio, fixed-asset turnover, 固定资产周转率]
  unit: x
  formulas: ["revenue / average(net_ppe, prior(net_ppe))"]
inventory_turnover:
  words: [inventory turnover, inventory turnover ratio, inventory turns, 存货周转率]
  unit: x
  formulas: ["cost_of_revenue / average(inventory, prior(inventory))"]
receivables_turnover:
  words: [receivables turnover, receivables turnover ratio, accounts receivable turnover, 应收账款周转率]
  unit: x
  formulas: ["revenue / average(accounts_receivable, prior(accounts_receivable))"]
days_inventory:
  words: [days inventory outstanding, days of inventory, inventory days, DIO, 存货周转天数]
  unit: days
  formulas: ["365 * average(inventory, prior(inventory)) / cost_of_revenue"]
days_sales:
  words: [days sales outstanding, receivable days, DSO, 应收账款周转天数]
  unit: days
  formulas: ["365 * average(accounts_receivable, prior(accounts_receivable)) / revenue"]
days_payable:
  words: [days payable outstanding, days payables outstanding, payable days, DPO, 应付账款周转天数]
  unit: days
  formulas:
    - 365 * average(accounts_payable, prior(accounts_payable)) / (cost_of_revenue + inventory - prior(inventory))
    - 365 * average(accounts_payable, prior(accounts_payable)) / cost_of_revenue
cash_conversion_cycle:
  words: [cash conversion cycle, CCC, 现金周转期]
  unit: days
  formulas: [days_inventory + days_sales - days_payable]
ebitda_margin:
  words: [EBITDA margin, EBITDA % margin]
  unit: fraction
  formulas: [ebitda / revenue]
fcf_margin:
  words: [free cash flow margin, FCF margin]
  unit: fraction
  formulas: [free_cash_flow / revenue]
payout_ratio:
  words: [payout ratio, dividend payout ratio, 股息支付率, 分红率]
  unit: fraction
  formulas: [dividends_paid / net_income]
retention_ratio:
  words: [retention ratio, 留存比率]
  unit: fraction
  formulas: [(net_income - dividends_paid) / net_income]
effective_tax_rate:
  words: [effective tax rate, effective income tax rate, 实际税率]
  unit: fraction
  formulas: [income_tax / pretax_income]
interest_coverage:
  words: [interest coverage, interest coverage ratio, interest cover, 利息保障倍数]
  unit: x
  formulas: [operating_income / interest_expense]
