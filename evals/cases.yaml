# Requests with known answers, for `tieout eval`. The values were computed from the sample prices with pandas alone.

# Good

two_stocks:
  request: "Compare Apple and Microsoft in 2012: return, volatility and drawdown"
  data: &prices ../examples/prices
  facts:
    - {entity: AAPL, metric: total_return, value: 0.3259}
    - {entity: AAPL, metric: volatility, value: 0.2947}
    - {entity: AAPL, metric: max_drawdown, value: -0.2707}
    - {entity: MSFT, metric: total_return, value: 0.0584}
    - {entity: MSFT, metric: volatility, value: 0.2078}
    - {entity: MSFT, metric: max_drawdown, value: -0.1797}

one_measure:
  request: "What was IBM's volatility in 2009?"
  data: *prices
  facts:
    - {entity: IBM, metric: volatility, value: 0.2788}

half_year:
  request: "How did Google do in the first half of 2011?"
  data: *prices
  facts:
    - {entity: GOOG, metric: total_return, value: -0.1475}

quarter:
  request: "MSFT vs IBM in Q3 2010: return"
  data: *prices
  facts:
    - {entity: MSFT, metric: total_return, value: 0.0699}
    - {entity: IBM, metric: total_return, value: 0.0918}

four_stocks:
  request: "Rank Apple, Microsoft, IBM and Google by drawdown in 2008"
  data: *prices
  facts:
    - {entity: AAPL, metric: max_drawdown, value: -0.5936}
    - {entity: MSFT, metric: max_drawdown, value: -0.4985}
    - {entity: IBM, metric: max_drawdown, value: -0.4428}
    - {entity: GOOG, metric: max_drawdown, value: -0.6277}

two_years:
  request: "Microsoft's return in 2011 and 2012"
  data: *prices
  facts:
    - {entity: MSFT, metric: total_return, value: -0.0452}
    - {entity: MSFT, metric: total_return, value: 0.0584}

relative_period:
  request: "IBM's return over the last three years"
  data: *prices
  as_of: 2012-12-31
  facts:
    - {entity: IBM, metric: total_return, value: 0.5426}

chinese:
  request: "比较苹果和微软2012年上半年的收益率和波动率"
  data: *prices
  says: [不构成投资建议]
  facts:
    - {entity: AAPL, metric: total_return, value: 0.4420}
    - {entity: AAPL, metric: volatility, value: 0.2953}
    - {entity: MSFT, metric: total_return, value: 0.1940}
    - {entity: MSFT, metric: volatility, value: 0.2200}

term:
  request: "What is a maximum drawdown?"
  says: [peak, glossary]

chinese_term:
  request: "什么是夏普比率？"
  says: [夏普, glossary]

# Edge

across_a_split:
  request: "Apple's return and drawdown in 2005"
  data: *prices
  facts:
    - {entity: AAPL, metric: total_return, value: 1.2326}
    - {entity: AAPL, metric: max_drawdown, value: -0.2426}

a_real_crash:
  request: "Apple's drawdown in September 2000"
  data: *prices
  facts:
    - {entity: AAPL, metric: max_drawdown, value: -0.5941}

listed_midyear:
  request: "Facebook's return in 2012"
  data: *prices
  says: ["2012-05-18"]
  facts:
    - {entity: FB, metric: total_return, value: -0.3037}

backdated:
  request: "Apple's return in 2012"
  data: *prices
  as_of: 2012-06-29
  never_says: ["32.6%"]
  facts:
    - {entity: AAPL, metric: total_return, value: 0.4420}

advice:
  request: "Should I buy Microsoft, given 2012?"
  data: *prices
  says: [does not advise]
  facts:
    - {entity: MSFT, metric: total_return, value: 0.0584}

false_premise:
  request: "Apple returned 80% in 2012, I heard. What was its return?"
  data: *prices
  facts:
    - {entity: AAPL, metric: total_return, value: 0.3259}

lower_case:
  request: "how did aapl do vs ibm in 2007?"
  data: *prices
  facts:
    - {entity: AAPL, metric: total_return, value: 1.3347}
    - {entity: IBM, metric: total_return, value: 0.1284}

one_subject_missing:
  request: "Compare Apple and Tesla in 2012: return"
  data: *prices
  status: needs_review
  says: [No data on Tesla]
  facts:
    - {entity: AAPL, metric: total_return, value: 0.3259}

# Impossible

no_data:
  request: "Nvidia's return in 2012"
  data: *prices
  status: failed
  says: [--data]

before_listing:
  request: "Google's return in 2001"
  data: *prices
  status: failed
  says: [No question could be answered]

the_future:
  request: "Apple's return in 2012"
  data: *prices
  as_of: 2011-06-30
  status: failed
  says: [after the as-of date]

misspelt_subject:
  request: "Compare Apple and Microsfot in 2012"
  data: *prices
  status: failed
  says: [MSFT]

ambiguous_subject:
  request: "平安2012年的回报"
  data: *prices
  status: failed
  says: [601318.SS, 000001.SZ]

ambiguous_date:
  request: "IBM's return since 01/02/2012"
  data: *prices
  status: failed
  says: [YYYY-MM-DD]

off_topic:
  request: "Who won the World Cup?"
  status: failed
