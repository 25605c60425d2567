# Where each statement figure is found: US GAAP and IFRS tags in SEC company facts, and Yahoo's names.
# The first tag that a filing uses wins, so a newer or wider tag comes before the one that it replaced.
# `part: true` marks a figure that is shown only as an input of another. Costs and payments are positive.
revenue:
  us-gaap: [Revenues, RevenuesNetOfInterestExpense, RevenueFromContractWithCustomerExcludingAssessedTax,
    RevenueFromContractWithCustomerIncludingAssessedTax, SalesRevenueNet, RegulatedAndUnregulatedOperatingRevenue,
    SalesRevenueGoodsNet+SalesRevenueServicesNet, SalesRevenueGoodsNet, SalesRevenueServicesNet]
  ifrs-full: [Revenue, RevenueFromContractsWithCustomers, RevenueFromSaleOfGoods]
  yahoo: [TotalRevenue]
cost_of_revenue:
  us-gaap: [CostOfRevenue, CostOfGoodsAndServicesSold, CostOfGoodsSold+CostOfServices, CostOfGoodsSold, CostOfServices]
  ifrs-full: [CostOfSales]
  yahoo: [CostOfRevenue]
gross_profit: {us-gaap: [GrossProfit], ifrs-full: [GrossProfit], yahoo: [GrossProfit]}
operating_income:
  us-gaap: [OperatingIncomeLoss]
  ifrs-full: [ProfitLossFromOperatingActivities]
  yahoo: [TotalOperatingIncomeAsReported, OperatingIncome]
research_development:
  us-gaap: [ResearchAndDevelopmentExpense, ResearchAndDevelopmentExpenseExcludingAcquiredInProcessCost]
  ifrs-full: [ResearchAndDevelopmentExpense]
  yahoo: [ResearchAndDevelopment]
selling_general_administrative:
  us-gaap: [SellingGeneralAndAdministrativeExpense]
  ifrs-full: [SellingGeneralAndAdministrativeExpense]
  yahoo: [SellingGeneralAndAdministration]
interest_expense:
  us-gaap: [InterestExpense, InterestExpenseNonoperating]
  ifrs-full: [InterestExpense, FinanceCosts]
  yahoo: [InterestExpense]
pretax_income:
  us-gaap: [IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest,
    IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments]
  ifrs-full: [ProfitLossBeforeTax]
  yahoo: [PretaxIncome]
income_tax:
  us-gaap: [IncomeTaxExpenseBenefit]
  ifrs-full: [IncomeTaxExpenseContinuingOperations]
  yahoo: [TaxProvision]
net_income:
  us-gaap: [NetIncomeLoss, NetIncomeLossAvailableToCommonStockholdersBasic, ProfitLoss]
  ifrs-full: [ProfitLossAttributableToOwnersOfParent, ProfitLoss]
  yahoo: [NetIncome, NetIncomeCommonStockholders]
eps_diluted:
  us-gaap: [EarningsPerShareDiluted, EarningsPerShareBasicAndDiluted]
  ifrs-full: [DilutedEarningsLossPerShare, BasicAndDilutedEarningsLossPerShare]
  yahoo: [DilutedEPS]
diluted_shares:
  part: true
  us-gaap: [WeightedAverageNumberOfDilutedSharesOutstanding, WeightedAverageNumberOfShareOutstandingBasicAndDiluted]
  ifrs-full: [AdjustedWeightedAverageShares]
  yahoo: [DilutedAverageShares]
operating_cash_flow:
  us-gaap: [NetCashProvidedByUsedInOperatingActivities, NetCashProvidedByUsedInOperatingActivitiesContinuingOperations]
  ifrs-full: [CashFlowsFromUsedInOperatingActivities, CashFlowsFromUsedInOperations]
  yahoo: [OperatingCashFlow]
depreciation_amortization:
  us-gaap: [DepreciationDepletionAndAmortization, DepreciationAmortizationAndAccretionNet, DepreciationAndAmortization,
    Depreciation+AmortizationOfIntangibleAssets]
  ifrs-full: [AdjustmentsForDepreciationAndAmortisationExpense, DepreciationAndAmortisationExpense]
  yahoo: [DepreciationAndAmortization, DepreciationAmortizationDepletion, ReconciledDepreciation]
capex:
  us-gaap: [PaymentsToAcquirePropertyPlantAndEquipment, PaymentsToAcquireProductiveAssets]
  ifrs-full: [PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities,
    PurchaseOfPropertyPlantAndEquipmentIntangibleAssetsOtherThanGoodwillInvestmentPropertyAndOtherNoncurrentAssets]
  yahoo: [CapitalExpenditure]
dividends_paid:
  us-gaap: [PaymentsOfDividendsCommonStock, PaymentsOfDividends, PaymentsOfOrdinaryDividends]
  ifrs-full: [DividendsPaidToEquityHoldersOfParentClassifiedAsFinancingActivities,
    DividendsPaidClassifiedAsFinancingActivities]
  yahoo: [CashDividendsPaid]

# Balances
total_assets: {balance: true, us-gaap: [Assets], ifrs-full: [Assets], yahoo: [TotalAssets]}
current_assets: {balance: true, us-gaap: [AssetsCurrent], ifrs-full: [CurrentAssets], yahoo: [CurrentAssets]}
current_liabilities:
  {balance: true, us-gaap: [LiabilitiesCurrent], ifrs-full: [CurrentLiabilities], yahoo: [CurrentLiabilities]}
total_liabilities:
  {balance: true, us-gaap: [Liabilities], ifrs-full: [Liabilities], yahoo: [TotalLiabilitiesNetMinorityInterest]}
short_term_investments:
  balance: true
  us-gaap: [ShortTermInvestments, MarketableSecuritiesCurrent, AvailableForSaleSecuritiesDebtSecuritiesCurrent]
  yahoo: [OtherShortTermInvestments]
accounts_receivable:
  balance: true
  us-gaap: [AccountsReceivableNetCurrent, ReceivablesNetCurrent]
  ifrs-full: [CurrentTradeReceivables, TradeAndOtherCurrentReceivables]
  yahoo: [AccountsReceivable]
inventory:
  balance: true
  us-gaap: [InventoryNet, InventoryNetOfAllowancesCustomerAdvancesAndProgressBillings, RetailRelatedInventoryMerchandise]
  ifrs-full: [Inventories]
  yahoo: [Inventory]
accounts_payable:
  balance: true
  us-gaap: [AccountsPayableCurrent, AccountsPayableTradeCurrent]
  ifrs-full: [TradeAndOtherCurrentPayablesToTradeSuppliers, TradeAndOtherCurrentPayables]
  yahoo: [AccountsPayable]
net_ppe:
  balance: true
  us-gaap: [PropertyPlantAndEquipmentNet,
    PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAfterAccumulatedDepreciationAndAmortization]
  ifrs-full: [PropertyPlantAndEquipment]
  yahoo: [NetPPE]
cash:
  balance: true
  us-gaap: [CashAndCashEquivalentsAtCarryingValue, Cash]
  ifrs-full: [CashAndCashEquivalents]
  yahoo: [CashAndCashEquivalents]
equity:
  balance: true
  us-gaap: [StockholdersEquity, StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest]
  ifrs-full: [EquityAttributableToOwnersOfParent, Equity]
  yahoo: [StockholdersEquity]
shares:
  balance: true
  us-gaap: [CommonStockSharesOutstanding]
  ifrs-full: [NumberOfSharesOutstanding]
  dei: [EntityCommonStockSharesOutstanding]
  yahoo: [OrdinarySharesNumber]
debt: {balance: true, ifrs-full: [Borrowings], yahoo: [TotalDebt]}
noncurrent_debt:
  balance: true
  part: true
  us-gaap: [LongTermDebtNoncurrent, LongTermDebtAndCapitalLeaseObligations]
current_debt: {balance: true, part: true, us-gaap: [DebtCurrent]}
current_long_term_debt:
  balance: true
  part: true
  us-gaap: [LongTermDebtCurrent, LongTermDebtAndCapitalLeaseObligationsCurrent]
long_term_debt: {balance: true, part: true, us-gaap: [LongTermDebt]}
short_term_debt: {balance: true, part: true, us-gaap: [ShortTermBorrowings, CommercialPaper]}
