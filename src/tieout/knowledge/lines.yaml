# The labels under which statements print each standard metric.
#
# Each is a regular expression for a whole label, after this is done to it: lower case; nothing in brackets;
# "&" as "and"; other punctuation as spaces. A label that needs its heading, such as a bare "Total", has it.
# The first expression that some row matches wins, with the first such row.
# `unless` drops a match when another row of the statement matches it, and `unless_later` when a later row does.

income:
  revenue:
    - total (net )?(operating )?(revenues?|sales)( net)?
    - total (net )?(revenues?|sales) net of interest expense
    - total (net )?(sales and (other )?(operating )?revenues?|revenues? and sales|net sales and revenues?)
    - revenues? net of interest expense
    - label: (net )?(operating )?(revenues?|sales)( net| to customers| from contracts with customers)?|sales and (other operating|services?) revenues?|net sales and revenues?|turnover
      unless: (net )?(other|services?|financial services) (operating )?(revenues?|sales)|membership fees?
    - total (net )?revenues? and other( income)?
    - 营业收入
    - 营业总收入
  cost_of_revenue:
    - total costs? of (net )?(revenues?|sales|goods sold|products sold|goods and services( sold)?|products and services( sold)?)
    - label: costs? of (net )?(revenues?|sales|goods sold|products sold|merchandise sold|goods and services( sold)?|products and services( sold)?)( (exclu|inclu).*)?|merchandise costs
      unless: costs? of (?!acqui).*
    - 营业成本
  gross_profit:
    - (total )?gross (profit|margin|income|loss)
    - 毛利润?
  research_development:
    - research (and )?development( and (related|engineering))?( expenses?| costs)?
    - 研发费用
  selling_general_administrative:
    - (total )?(selling|marketing) (general |marketing |informational )?and administrative( expenses?| costs)?
  operating_income:
    - (total )?operating (income|profit|earnings|loss)( loss)?
    - (total )?(income|earnings|profit|loss)( loss)? from operations
    - 营业利润
  interest_expense:
    - total interest expense
    - interest (and debt )?expense( net of (portion |amounts? )?capitalized( interest)?)?|finance costs
    - 利息费用
  pretax_income:
    - (?!.*before (interest|equity|other))(.* )?(income|earnings|profit|loss)( from continuing operations| from consolidated operations)? before (the )?(provision|benefit|income tax|tax).*
    - (income|earnings|profit|loss) before .* and (provision for )?income taxes
    - pre ?tax (income|earnings|profit|loss)
    - 利润总额
  income_tax:
    - total (provision for income taxes|income tax(es| expense| provision)?)
    - ((provision|benefit|expense) )+((for|from) )*(income taxes|taxes( on (income|earnings|loss))?)
    - income tax(es)?( expense| provision| benefit)*( (from|on) continuing operations)?|taxation|tax expense|taxes on (income|earnings)
    - 所得税费用
  # The parent's share, as in the SEC's data.
  net_income:
    - (consolidated )?(net (income|earnings|loss|profit)( loss)?|profit( for the (year|period))?) attributable to (?!.*(non ?controlling|minority|redeemable|participating|preferred|common|class [a-c]\b)).+
    - label: (consolidated )?net (income|earnings|loss|profit)( loss)?|(profit|loss) for the (financial )?(year|period)
      unless_later: (?!.*(before|including)).*(non ?controlling|minority) interests?.*
    - (consolidated )?net (income|earnings|loss|profit)( loss)? (attributable|applicable|available) to (?!.*(non ?controlling|minority|redeemable|participating|preferred|class [a-c]\b)).+
    - (owners|equity holders|shareholders) of the (parent|company).*
    - 归属于(母公司|上市公司)(所有者|股东)的净利润
    - label: 净利润
      unless: 少数股东损益
  # The group's, where minorities have a share of it.
  consolidated_net_income:
    - (consolidated )?net (income|earnings|loss|profit)( loss)?( (including|before|of consolidated|with).*)?|(profit|loss) for the (financial )?(year|period)
    - 净利润

balance:
  cash:
    - total cash and (cash )?equivalents
    - cash and (cash )?equivalents( at carrying value)?|cash
    - 货币资金
  short_term_investments:
    - (short term|current) (investments|marketable securities)|marketable securities( current)?|short term and other investments
    - 交易性金融资产
  accounts_receivable:
    - (total )?(trade )?(accounts |accounts and notes |notes and accounts )?receivables?( trade)? net( of .*)?
    - (trade )?(accounts |accounts and notes |notes and accounts )?receivables?( trade)?( less .*| net and other)?|trade and other receivables( net)?
    - 应收账款
  inventory:
    - total inventor(y|ies)( net)?
    - (merchandise )?inventor(y|ies) (net( of .*)?|(principally )?at .*)
    - (merchandise )?inventor(y|ies)
    - 存货
  current_assets:
    - total current assets
    - 流动资产合计
  net_ppe:
    - (total )?(net )?(property|plant|premises|land buildings)( plant| property| buildings| fixtures)? and equipment( at cost)? (net|less)( .*)?
    - property equipment and software net
    - (total )?net (property|plant)( plant| property)? and equipment|(total )?(property|properties|fixed assets) net
    - label: (total )?(property|premises|land buildings)( plant)? and equipment
      unless_later: (less )?(accumulated|allowances? for) depreciation.*
    - 固定资产(净额)?
  goodwill:
    - goodwill( net)?
    - 商誉
  total_assets:
    - total assets
    - 资产(总计|合计)
  accounts_payable:
    - (trade )?accounts payable( trade)?|trade payables|trade and other payables
    - 应付账款
  short_term_debt:
    - (short term (debt|borrowings)|debt (maturing|due) within one year|(loans and )?notes payable|loans payable)( (and|including) current .*)?
    - 短期借款
  current_long_term_debt:
    - current (portion|maturities|installments) of long term (debt|borrowings)|long term debt due within one year
  current_liabilities:
    - total current liabilities
    - 流动负债合计
  noncurrent_debt:
    - long term (debt|borrowings)( net)?( (excluding|less|net of) current .*| non ?current.*)?
    - 长期借款
  total_liabilities:
    - total liabilities
    - 负债(合计|总计)
  retained_earnings:
    - retained earnings|reinvested earnings
    - 未分配利润
  # The parent's share, where the statement prints it; else the whole.
  equity:
    - (total )?((stock|share)(holders|owners) )?equity attributable to (?!.*(non ?controlling|minority)).+
    - total (?!.*(liabilities|mezzanine|temporary|redeemable))(.+ )?(stock|share)(holders?|owners) (equity|deficit|investment)( deficit| equity)?
    - total (equity|deficit)|(stock|share)holders equity
    - 归属于(母公司|上市公司)(所有者|股东)的?权益合计
    - (所有者|股东)权益合计
  total_equity:
    - total (equity|deficit)
    - (所有者|股东)权益合计
  total_liabilities_and_equity:
    - total liabilities .*(equity|deficit|investment)|total equity and liabilities
    - 负债[和及与](所有者|股东)权益(总计|合计)

cash_flow:
  operating_cash_flow:
    - (total )?(net )?cash (flows? |inflows? )?((provided|used|generated|by|in|from|for) )*operating activities
    - label: (total )?(net )?cash (flows? )?((provided|used|generated|by|in|from|for) )+operations
      unless: net cash .*operating activities
    - 经营活动产生的现金流量净额
  investing_cash_flow:
    - (total )?(net )?cash (flows? |outflows? )?((provided|used|generated|by|in|from|for) )*investing( activities)?
    - 投资活动产生的现金流量净额
  financing_cash_flow:
    - (total )?(net )?cash (flows? |outflows? )?((provided|used|generated|by|in|from|for) )*financing( activities)?
    - 筹资活动产生的现金流量净额
  depreciation_amortization:
    - (total )?depreciation (depletion )?(and )?amorti[sz]ation( expenses?| and other| and accretion| and impairments?| of property.* intangibles?( assets)?)?
    - depreciation (of property )?.*and (other )?amorti[sz]ation(?! of)( including .*)?
    - depreciation and amorti[sz]ation of property.* and other
  capex:
    - (cash (used|paid) for )?capital (expenditures?|spending)( (including|net of) .*)?
    - (purchases? (of|related to)|additions to|payments? to acquire|payments? for( acquisitions? of| purchases? of)?|acquisitions? of|(capital )?expenditures for|investments? in|cash paid for) (property|plant|premises|land buildings|fixed assets)( plant| property)?( and)?( equipment)?( net| (including|excluding|net of|and software|and (other )?intangible|and capitalized).*)?
    - property( plant)? and equipment (additions|purchases)
    - 购建固定资产无形资产和其他长期资产所?支付的现金
  dividends_paid:
    - (total )?(common stock |common )?(cash )?dividends?( payments?)?( paid)?( (to|on) (?!.*(non ?controlling|minority|preferred)).*| common( and preferred| stock)?)?
    - (payments? (of|for)|cash paid for) (cash |common stock )?dividends( and dividend equivalents| on common stock| to (stock|share)holders)?
  share_repurchases:
    - (re)?purchases? of (common |treasury )(stock|shares)( for treasury)?|(common (stock|shares)|shares?) repurchase[ds]|treasury stock purchases
  stock_based_compensation:
    - (stock|share) based (compensation|payments?)( expense)?
