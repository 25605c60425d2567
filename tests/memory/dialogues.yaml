# Each turn is: what the user says, then the subjects and periods that its card must have.
another_year:
  - ["Compare Apple and Microsoft in 2012: return", AAPL MSFT, "2012"]
  - ["And in 2011?", AAPL MSFT, "2011"]
add_a_company:
  - ["Apple's volatility in 2010", AAPL, "2010"]
  - [Now add IBM, AAPL IBM, "2010"]
  - ["What about Google instead of Apple?", GOOG IBM, "2010"]
drop_a_company:
  - ["Rank Apple, IBM and Google by drawdown in 2008", AAPL IBM GOOG, "2008"]
  - [Drop IBM, AAPL GOOG, "2008"]
part_of_the_year:
  - ["How did Microsoft do in 2009?", MSFT, "2009"]
  - [Just the second half, MSFT, H2 2009]
  - ["And the year before?", MSFT, H2 2008]
another_measure:
  - ["IBM and Google in Q3 2010: return", IBM GOOG, Q3 2010]
  - ["Which was riskier?", IBM GOOG, Q3 2010]
  - [Compare that with Q4, IBM GOOG, Q3 2010; Q4 2010]
a_fresh_start:
  - ["Apple's return in 2012", AAPL, "2012"]
  - ["Compare IBM and Google in 2007", IBM GOOG, "2007"]
  - ["What is a maximum drawdown?", "", ""]
  - ["And 2006?", IBM GOOG, "2006"]
那微软呢:
  - [苹果2012年的回报是多少？, AAPL, "2012"]
  - [那微软呢？, MSFT, "2012"]
换年份:
  - [比较苹果和谷歌2010年的波动率, AAPL GOOG, "2010"]
  - [2011年上半年呢？, AAPL GOOG, H1 2011]
  - [再加上IBM, AAPL GOOG IBM, H1 2011]
换公司:
  - [微软和IBM在2008年的最大回撤, MSFT IBM, "2008"]
  - [把IBM换成谷歌, MSFT GOOG, "2008"]
  - [去掉微软，看前一年, GOOG, "2007"]
two_languages:
  - ["Apple's return in 2009", AAPL, "2009"]
  - [那它的波动率呢？, AAPL, "2009"]
