# Figures that follow from others, in the order they are worked out. A figure that the source reports is kept.
#   formula   one, or several: the first whose inputs all exist is used (see evidence/formula.py)
#   unit      how a plain number reads: fraction, x or days
#   positive  it has no meaning unless this is above zero
#   annual    it is stated only for a whole year
balance:
  debt:
    formula:
      - noncurrent_debt + current_debt
      - noncurrent_debt + current_long_term_debt + short_term_debt
      - noncurrent_debt + current_long_term_debt
      - long_term_debt + short_term_debt
      - long_term_debt
      - noncurrent_debt + short_term_debt
      - noncurrent_debt

statement:
  gross_profit: {formula: revenue - cost_of_revenue}
  free_cash_flow: {formula: operating_cash_flow - capex}
  ebitda: {formula: operating_income + depreciation_amortization}
  revenue_growth: {formula: revenue / prior(revenue) - 1, unit: fraction, positive: prior(revenue)}
  net_income_growth:
    formula: net_income / prior(net_income) - 1
    unit: fraction
    positive: min(net_income, prior(net_income))
  gross_margin: {formula: gross_profit / revenue, unit: fraction, positive: revenue}
  operating_margin: {formula: operating_income / revenue, unit: fraction, positive: revenue}
  net_margin: {formula: net_income / revenue, unit: fraction, positive: revenue}
  current_ratio: {formula: current_assets / current_liabilities, unit: x}
  debt_to_equity: {formula: debt / equity, unit: x, positive: equity}
  return_on_equity:
    formula: net_income / average(equity, prior(equity))
    unit: fraction
    positive: min(equity, prior(equity))
    annual: true
  return_on_assets: {formula: "net_income / average(total_assets, prior(total_assets))", unit: fraction, annual: true}
  effective_tax_rate: {formula: income_tax / pretax_income, unit: fraction, positive: pretax_income}
  interest_coverage: {formula: operating_income / interest_expense, unit: x}
  payout_ratio: {formula: dividends_paid / net_income, unit: fraction, positive: net_income}
  retention_ratio: {formula: 1 - payout_ratio, unit: fraction}
  working_capital: {formula: current_assets - current_liabilities}
  quick_ratio:
    formula:
      - (cash + short_term_investments + accounts_receivable) / current_liabilities
      - (cash + accounts_receivable) / current_liabilities
    unit: x
  operating_cash_flow_ratio: {formula: operating_cash_flow / current_liabilities, unit: x, annual: true}
  asset_turnover: {formula: "revenue / average(total_assets, prior(total_assets))", unit: x, annual: true}
  fixed_asset_turnover: {formula: "revenue / average(net_ppe, prior(net_ppe))", unit: x, annual: true}
  inventory_turnover: {formula: "cost_of_revenue / average(inventory, prior(inventory))", unit: x, annual: true}
  receivables_turnover:
    {formula: "revenue / average(accounts_receivable, prior(accounts_receivable))", unit: x, annual: true}
  payables_turnover:
    {formula: "cost_of_revenue / average(accounts_payable, prior(accounts_payable))", unit: x, annual: true}
  days_inventory: {formula: 365 / inventory_turnover, unit: days}
  days_sales: {formula: 365 / receivables_turnover, unit: days}
  days_payable: {formula: 365 / payables_turnover, unit: days}
  cash_conversion_cycle: {formula: days_inventory + days_sales - days_payable, unit: days}

trailing:
  free_cash_flow_ttm: {formula: operating_cash_flow_ttm - capex_ttm}
  ebitda_ttm: {formula: operating_income_ttm + depreciation_amortization_ttm}

# These need a price. Shares and EPS are first put on the price's share basis.
valuation:
  market_cap: {formula: [last_price * shares, last_price * diluted_shares]}
  enterprise_value: {formula: market_cap + debt - cash}
  pe_ratio: {formula: last_price / eps_diluted_ttm, unit: x, positive: eps_diluted_ttm}
  ev_to_ebitda: {formula: enterprise_value / ebitda_ttm, unit: x, positive: ebitda_ttm}
  fcf_yield: {formula: free_cash_flow_ttm / market_cap, unit: fraction}
  dividend_yield: {formula: dividends_paid_ttm / market_cap, unit: fraction}
