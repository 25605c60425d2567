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
