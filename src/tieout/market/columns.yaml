# What vendors call each column. Case, spaces, punctuation and a unit in brackets do not count.
# Where a table has several names of one column, the earliest here wins.
date: [date, trade date, trading date, trading day, price date, nav date, observation date, datum, handelstag,
  日期, 交易日期, 交易日, 净值日期, datetime, date time, timestamp, exchange date, dates, month, week, monat, day, tag, 月份,
  time, zeit, 时间, 交易时间, period, as of, as of date]
symbol: [symbol, ticker, ticker symbol, ts code, code, stock code, tic, 代码, 股票代码, 证券代码, 基金代码, kürzel, ric,
  isin, wkn, instrument, security, stock, asset]
name: [name, company, company name, security name, 名称, 股票名称, 股票简称, 证券名称, 证券简称, 公司, 公司名称,
  unternehmen, wertpapier, bezeichnung]
close: [close, close last, closing price, close price, closing, px last, schluss, schlusskurs, schlußkurs, 收盘, 收盘价,
  今收, last, last price, price, zuletzt, letzter, letzter kurs, kurs, preis, 最新价, 价格, nav, 单位净值, settle,
  settlement, prc]
adj_close: [adj close, adjusted close, adjusted, close adj, adj price, adjusted price, adjusted close price,
  adjusted closing price, total return index, bereinigter schlusskurs, adj schluss, adj schlusskurs,
  berichtigter kurs, 复权价, 复权收盘价, 后复权价, 后复权收盘价, 复权净值, 复权单位净值, 调整后收盘价]
factor: [adj factor, 复权因子]
open: [open, open price, opening price, px open, eröffnung, eröffn, eröffnungskurs, erster, 开盘, 开盘价, 今开]
high: [high, high price, px high, hoch, tageshoch, höchstkurs, 最高, 最高价, 高]
low: [low, low price, px low, tief, tagestief, tiefstkurs, 最低, 最低价, 低]
volume: [volume, vol, px volume, total traded quantity, shares traded, volumen, stücke, 成交量, 交易量]
dividend: [dividends, dividend, dividend amount, div cash, ex dividend, dividende, dividenden, 分红, 股息, 每股分红]
split: [stock splits, splits, split, split ratio, split coefficient, split factor, aktiensplit, 拆股]
currency: [currency, ccy, currency code, währung, 币种, 货币]

# Columns of a price table that are not prices, and so not a symbol's.
other: [change, chg, pct chg, return, returns, amount, turnover, index, id, 涨跌幅, 涨跌额, 成交额, 换手率, 振幅, umsatz]

# Tables of the user's own estimates and holdings.
metric: [metric, measure, item, assumption, kennzahl, 指标, 项目]
value: [value, estimate, forecast, wert, schätzung, 数值, 值, 预测值, 估计值]
unit: [unit, units of measure, einheit, 单位]
year: [year, fiscal year, fy, jahr, geschäftsjahr, 年份, 年度, 财年]
shares_held: [shares, shares held, quantity, qty, position, holding, stück, stückzahl, anzahl, 持股数, 持股数量, 持仓, 持仓数量, 数量, 股数]
weight: [weight, allocation, portfolio weight, gewicht, gewichtung, anteil, 权重, 仓位]
cost_basis: [cost basis, cost, average cost, purchase price, einstandskurs, kaufkurs, 成本, 成本价]
target_price: [target price, price target, kursziel, 目标价]
