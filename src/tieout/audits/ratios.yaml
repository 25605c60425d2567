# How texts speak of the statements' ratios, which market/ratios.yaml works out.
# `also` has other conventions, any of which ties, as formulas of evidence/formula.py.
working_capital: {words: [working capital, net working capital, 营运资本, 营运资金]}
quick_ratio:
  words: [quick ratio, acid-test ratio, 速动比率]
  also: {formula: (current_assets - inventory) / current_liabilities, unit: x}
operating_cash_flow_ratio: {words: [operating cash flow ratio]}
asset_turnover: {words: [asset turnover, asset turnover ratio, total asset turnover, 总资产周转率]}
fixed_asset_turnover: {words: [fixed asset turnover, fixed asset turnover ratio, fixed-asset turnover, 固定资产周转率]}
inventory_turnover: {words: [inventory turnover, inventory turnover ratio, inventory turns, 存货周转率]}
receivables_turnover: {words: [receivables turnover, receivables turnover ratio, accounts receivable turnover, 应收账款周转率]}
days_inventory: {words: [days inventory outstanding, days of inventory, inventory days, DIO, 存货周转天数]}
days_sales: {words: [days sales outstanding, receivable days, DSO, 应收账款周转天数]}
days_payable:
  words: [days payable outstanding, days payables outstanding, payable days, DPO, 应付账款周转天数]
  also: # over purchases
    formula: 365 * average(accounts_payable, prior(accounts_payable)) / (cost_of_revenue + inventory - prior(inventory))
    unit: days
cash_conversion_cycle:
  words: [cash conversion cycle, CCC, 现金周转期]
  also: {formula: days_inventory + days_sales - days_payable_, unit: days}
ebitda_margin: {words: [EBITDA margin, EBITDA % margin], also: {formula: ebitda / revenue, unit: fraction}}
fcf_margin: {words: [free cash flow margin, FCF margin], also: {formula: free_cash_flow / revenue, unit: fraction}}
payout_ratio: {words: [payout ratio, dividend payout ratio, 股息支付率, 分红率]}
retention_ratio: {words: [retention ratio, 留存比率]}
effective_tax_rate: {words: [effective tax rate, effective income tax rate, 实际税率]}
interest_coverage: {words: [interest coverage, interest coverage ratio, interest cover, 利息保障倍数]}
