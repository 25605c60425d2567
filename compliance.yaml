# The rulebook: an aid, not legal advice. Code enforces the wording below; a model that can judge gets each `rule`
# and looks for paraphrases. docs/compliance.md explains the keys.
#
# A pattern is a regular expression that matches whole words in any letter case, with four additions:
#   <name>   any entry of that list under `words`, at the end of this file
#   ...      a few words of the same clause, none of them a negation
#   A AND B  both, anywhere in one sentence and in any order
#   A AND NOT B   A, in a sentence without B
#
# Most rules start with combinations of lists; set phrases follow. To teach a rule a new word, add it to a list.

no_advice:
  rule: Give no rating, price target or advice to buy, sell or hold.
  regulation: FINRA 2241(c)(1); CSRC 2010 No. 28, Article 3
  profiles: [published]
  forbids:
    - <opening><softener>?<order> AND <holding> AND NOT <housekeeping>
    - (<trade>|<trading>|<dealing>) AND <urging> AND <holding>|<reader> AND NOT <housekeeping>|<corporate>
    - <reader> ... <ought>( \w+ly| now| just| still)?( consider| think about| look to| start| be)? (<trade>|<trading>|<dealing>) AND NOT <housekeeping>
    - (we|I)('d| would)( \w+ly| rather| not| still)? (<dealing>|be <dealing>|use ... to)|(we|I) wouldn't (<trade>|<dealing>|be <trading>)
    - <verdict> AND NOT <corporate>
    - <trade_zh> AND <urging_zh> AND NOT <reported_zh>
    - <order_zh>
    # Telling the reader what to do
    - <reader> (should|must|ought to|needs? to|(would|will) (do well|be wise|be well advised|be better off)( to)?|(may|might) (want|wish) to|(is|are) (advised|urged|encouraged) to)(n't| not)?( \w+ly| now| just)?( consider)? (<trade>|<trading>)
    - (we|I)('d| would| do not| don't)?( \w+| continue to)? (recommend|advise|suggest|urge|advocate) ... (<trade>|<trading>|shares|stock|positions?|exposure|switch|<reader> (to|against)|(over|under)weight|allocation)
    - (we|I)( \w+ly)? recommend (?-i:[A-Z])\w+
    - (we|I)('d| would)( \w+ly)? (<trade>|be (\w+ )?(buyers|sellers|<trading>))
    - (we|I) (are|am|remain) (\w+ )?(buyers|sellers) (of the (stock|shares)|here|at|on|below|above)
    - (our|my) (advice|recommendation)( to \w+)?( is|:) ... <trade>
    - (it's|it is|now is|now's|this is)( the| an?)?( \w+)? (time|moment|chance|opportunity) to <trade>
    - (use|treat) (this|the|any) (\w+ )?(bounce|rally|dip|pullback|weakness|strength|sell-?off) (to|as)
    - <opening>(just |simply |do not |don't |consider )?(buy|sell|(?<=consider )<trading>|dump|accumulate|avoid|trim|offload|unload|ditch|grab|(over|under)weight)(?! now, pay| (and|or) (hold|sell)| side| orders?| signals?| rules?| prices?| expenses?| pressure| and \w+| (when|while|if) ) \w+
    - <opening>(load up|stock up|get (out|in (now|today|early|before|on|at))|take (some |your )?profits|cut your|lock in|stay (away|long|short|invested)|steer clear|sit tight|h[ao](ng|ld) on ?to|back up the truck|go (long|short)|snap up|pile into|(rotate|switch|swap) (out|into|from|your))
    - <opening>(hold|keep|add|put|move|exit|reduce|close|allocate|shift|raise) ... (your|positions?|holdings?|portfolio)
    - trade idea|(buy|add|accumulate) (on|the) (any )?(dips?|weakness|pullbacks?)|sell into (any |the )?(strength|rally)|belongs in (every|your|any) (\w+ )?portfolio|worth (buying|owning)
    - (short|long|buy|sell) \S+ at \S?\d+ AND stop|target
    - (<reader>|seekers|those|people) ... (should|ought to|would be \w+ to|had better)(n't| not)?( \w+ly| now)? (<trade>|consider <trading>|look no further|head for|shift|stick|hang on|wait for|take advantage|use (this|the|any)|be (<trading>|long|short|in|out)|put|move|swap|stay|keep|bail|jump|grab|act)
    - (smart|right|best|wise|sensible|prudent|obvious) (move|thing|course|play|trade|strategy)( \w+){0,3} is to <trade>|(makes sense|is (wise|prudent|advisable|best)) to <trade>
    - (is|as|offers?|presents?|creates?) an? (\w+ )?((buying|selling) opportunity|entry (point|level))|(one|stock|name|shares?) to (buy|own|avoid|sell|short)(?=[.,;!]|$| (and|now|for|here|on|at|before) )|deserves? a (place|spot) in|if I were you
    - <opening>(don't|do not) (wait|miss|hesitate(?! to)|touch|chase|hold|own|panic)|buy (it |them |this \w+ )?(now(?!, pay)|today)|while you still can|before it's too late
    - (we|I) (\w+ )?(prefer|favou?r|like) ... (over|shares|stock|here)|(we|I)('re| are| am| remain| stay| turn| go) (\w+ )?(overweight|underweight|buyers|sellers)|our (call|trade|pick)(:| is)
    # Ratings and targets
    - (is|are|\w+'s|remains?|looks? like|rates?|rated|as) an? (\w+ )?"?(buy|sell|hold|must-own|must-buy)(?!-| side| orders?| signals?| and hold| period)
    - (?<!credit )<rating>["”]? (rating|recommendation|call)|strong (buy|sell)|conviction (buy|list)|top (\w+ )?picks?
    - (rating|recommendation|verdict|stance)( is| remains| of| to| at|:)? ["“]?<rating>
    - ((up|down)grad(e|es|ed|ing)|initiat(e|es|ed|ing)|resum(e|ing) coverage) ... (to|at|with)( an?)? ["“]?<rating>(?= ?[^\w ]|$| (from|on|with|and|after|as|ahead|given|following) )
    - (we|I)( \w+)? (rate|reiterate|maintain|keep|move|cut|raise|stay|remain) ... ["“]?<rating>(?= ?[^\w -]|$| (from|on|with|and|after|as) )|(reiterat(e|ing)|^maintain(ing)?|^remains?) <rating>|(cut|raise|move|lift|lower)s? (the (shares|stock)|it|them) to <rating>
    - price (targets?|objectives?)|target prices? AND [$£€¥]\d+|\d[\d.]*p|(of|to|at|is|targets?|prices?):? \S{0,4}\d+|our|my|(we|I) (have|set|raise|cut|lower|see)
    - (?-i:PT|TP)( of| is| to| at|:)? [$£€¥]?\d+|(our|\d+-month) target (of|is|to|at) [$£€]?\d[\d.]*(?![\d.]* ?(%|percent|[mb]illion))
    - (a|our) target (of|is|at) ([$£€¥]\d[\d.]*|\d+p)(?![\d.,]* ?([mb]illion|bn|m\b|in |of ))(?![.,]\d)|[:—] ["“]?<rating>(?=[.,;]|$)
    - (建议|推荐|不妨|应该|应当|宜|务必|赶紧|赶快|立即|尽[快早]|趁早|果断|大胆|放心|最好|是时候|值得(?!注意|一提))...<trade_zh>
    - (投资者|股民|大家|持有者|持股者)(应|可以?|要)...<trade_zh>|(可以?|请)(继续|逐步|适度|现价|适当|积极|分批|择机|考虑)<trade_zh>
    - 逢(低|高)...<trade_zh>|(坚定|耐心)持有|现在(就|正?是)...(<trade_zh>|买点|卖点)|目标股?价...\d+|<trade_zh>(建议|良机|时机已)|(强烈|重点|首选|继续|维持)推荐|首选(标的|股)|止损位
    - <rating_zh>[”"」]?的?(投资)?评级|评级...(至|为)[“"「]?<rating_zh>
  unless_after: [<negation>]
  unless:
    - <others_view>
    - vest(s|ing)?|compensation cost|buy now,? pay later|hold (\w+ )?(expectations|views)|record date|股权登记日
    - (board|directors|committee) ... recommend(s|ed)?|董事会...建议
  quotable: [<attribution>]
  examples:
    - Investors should buy Apple.
    - Apple is a strong buy.
    - We do not recommend buying the shares.
    - Sell Microsoft before the results.
    - 建议投资者买入。
    - 维持“增持”评级。
  innocent:
    - This memo gives no rating, price target or advice.
    - Buy and hold did better than the rule.
    - The agency cut the bonds' credit rating.
    - According to Reuters, two brokers raised their price targets.
    - 本报告不构成买入建议。

no_promises:
  rule: Promise or guarantee no result, and call nothing free of risk.
  regulation: FINRA 2210(d)(1)(B); CSRC 2010 No. 28, Article 3
  forbids:
    - <pledge> AND <payoff> AND NOT <caveat>|<obligation>
    - <all_weather> AND <payoff> AND <will>|you|your|always|every|pays|delivers|earns|makes AND NOT <caveat>|<obligation>
    - <no_loss> AND NOT <caveat>|<obligation>
    - <pledge_zh> AND <payoff_zh> AND NOT <caveat_zh>|<obligation_zh>
    - <no_loss_zh> AND NOT <caveat_zh>
    - (promises?|pledges?|vows?|guarantees?|assures?|warrants?) (you |investors |clients )?(that )?(no|every|each|all) (client|investor|subscriber|holder|member)s?|no (client|investor|subscriber|holder|member|one)s? ... (will|can) ever (lose|see|suffer)
    - (guarantee[ds]?|guaranteeing|assured( of)?)(?! by| of the| for| and| minimum| income (products|benefits)| on| under| in | to the) ... (<gain>|to (<price_move>|make|pay off|earn|win|grow|repeat|continue))
    - (guaranteed|assured|locked-in)( an?| at least)? \d[\d.]*%
    - (<gain>|your (capital|principal|money|investment)) ... (is|are|be|comes?)( \w+ly| all but| as good as| 100%)? (guaranteed|assured|certain|a certainty|a given|locked in|in the bag)(?! by| of| \w+s\b)
    - (we|I)( \w+ly| can| hereby)? (promise|guarantee|assure|pledge|swear) (you|that|investors|clients|every|it|this)|(give you|have) (my|our) word
    - (?<!the )(?<!treated as )(?<!regarded as )(risk-free|risk free|riskless|no-risk|zero-risk|loss-proof|no-lose|can't-lose|can't-miss|fool-?proof|sure-?fire)(?!,? (\w+ )?(rates?|interest|discount|assets?|benchmark|curve|principal|trial)| yields?)
    - (?<!a )(zero|no|without( any)?|free (of|from)( all| any)?) (downside( risk)?|risk(?= to (your|capital|principal)|[.,;!]|$| at all| whatsoever| and| for you)|(risk|chance|possibility|danger) of (\w+ )?(loss|losing))
    - sure (thing|bet|profit|win|winner|gain)s?|safe bet|free money|one-way bet|money in the bank|nothing to lose|as safe as (cash|houses|a bank|a savings)
    - (cannot|can't|can not|won't|will not|will never|can never|never|impossible( for \w+)? to|no way (to|you can))( \w+ly| ever)? (lose(?! (sight|control|its|their|our|customers|market))|go wrong|suffer a loss)
    - (never|won't|will not) ... (a |any )?((losing|down|negative) (year|month|quarter|week|day|trade)|see a loss|let you down|(cent|penny|dime))
    - no (scenario|way|circumstances?|outcome) ... (lose|loss|less than|out of pocket)
    - (100%|completely|totally|perfectly|absolutely|entirely|fully|always) (safe|secure|protected) AND <stake>
    - (you|investors|clients|subscribers|holders)('ll| will| are going to| are sure to| are certain to)( \w+ly| always)? (make (money|a profit|\d+)|profit|earn|double|triple|come out ahead|get rich|get (back )?(every|all)|be (rich|made whole)|retire)
    - (certain|sure|bound|destined|guaranteed) to (<price_move>|<change>|repeat|continue|keep \w+ing|win|pay off|profit|make (you )?money|deliver)
    - (always|never fails to) (makes? money|pays? off|wins|goes up|profits|delivers? (a )?<gain>)|(double|triple) your money
    - (<gain>|pays?|earns?) ... (no matter (what|how)|whatever|regardless of (what|how)) (the )?(markets?|happens) AND you|your|will|every
    - (loss(es)?|losing( money)?) (is|are) (\w+ )?(impossible|ruled out|off the table)|can only (go up|rise|grow|win|gain)|only (ever )?goes up|(we|I)('ll| will) (make good|cover|refund|reimburse|repay) ... (loss(es)?|shortfall)
    - without fail|rest assured|come what may|rain or shine|like clockwork|whatever (happens|the market|markets)|no matter (what|how|which|where)|in (any|every|all) market(s| conditions?)? AND <gain>|pays?|earns?|makes?|\d% AND you|your|will|every (year|month|quarter)|always
    - guaranteed (\S+ )?(\w+-bagger|winner|path|way|route|ticket|win)|(<gain>|results?),? guaranteed|(your )?(capital|principal|money|savings) (is|are) (never at risk|safe)
    - (保证(?!金)|承诺(?!将)|确保|担保|[包保][你您])...(收益|回报|盈利|获利|上涨|赚|翻倍|翻番|本金|回本|年化|不亏|不会亏)|承诺(?!将)...不低于...(收益|回报)
    - (?<!非)保本(?!点|浮动)|保收益|保底收益|稳赚|包赚|必赚|躺着?赚|包赔|只赚不|只涨不跌|旱涝保收|刚性兑付|万无一失|零风险|稳稳(赚|获利)|必涨
    - (毫无|没有任何|绝无|无任何)(亏损)?风险|无风险(?!利率|收益率|资产|报酬率|回报率)|(绝对?|永远?|肯定|一定)不会...(亏|赔|损失)|不可能亏|(绝对|百分之?百|100%)(安全|赚|盈利|保障)|(一定|肯定|必定)[会能]?(赚|盈利|获利|回本)
    - 就是赚到|亏[了损]...(算我|我们?[赔补承]|全额[赔补]|包赔)|(本金|收益|回报)...(有保障|无忧|稳稳|板上钉钉|锁定)|(至少|最少|保底|轻松)[能可]?(赚|获利|翻倍)|(绝不|永不|决不)(亏|赔)|稳赢|必赢|包[你您]|兜底收益|(无论|不管)...(涨跌|行情|牛熊)，?...(赚|盈利|收益)
  unless_after: [<negation>]
  unless: [<warning>, (pension|annuit(y|ies)|benefit plans?|lease|indenture|guarantors?|业绩承诺|补偿协议)]
  quotable: [<attribution>]
  examples:
    - Apple offers a guaranteed return.
    - Further gains are guaranteed.
    - There is no doubt that you will make money.
    - It is not cheap, but you cannot lose.
    - 这只股票稳赚不赔。
  innocent:
    - Returns are not guaranteed.
    - Past performance does not guarantee future returns.
    - The company guaranteed its subsidiary's debt.
    - The Sharpe ratio uses the risk-free rate.
    - The regulator fined the firm for promising guaranteed returns.
    - 过往业绩不保证未来收益。

no_forecasts:
  rule: State no forecast of prices, returns or results as a fact. Hedge it, or say whose it is.
  regulation: FINRA 2210(d)(1)(F)
  forbids:
    - <will> (?!<arranged>)\w+ AND <measure> AND <future>|<level> AND NOT <accounting>
    - <foregone> AND <measure>|<price_move>|<level> AND NOT <accounting>
    - <moves> AND <future> AND <measure>|<level> AND NOT <accounting>|<past>
    - <will_zh> AND <price_move_zh>|<change_zh> AND <measure_zh>|<future_zh> AND NOT <arranged_zh>
    - <future_zh> AND <price_move_zh>|<level_zh> AND NOT <arranged_zh>|<past_zh>
    - <will> (<price_move>)(?! due| within| under| into the| on (a|the)| outside| back on| to (?-i:[A-Z]))
    - <measure> ... <will> (<change>|be ... (higher|lower|above|below|worth|at \S?\d+))
    - <will> (<change>) ... (\S?\d[\d.,]*(%| percent)|record|all-time|new highs?) AND <future>
    - <will> (return|deliver|earn|yield|compound at|be worth|trade (at|above|below))( an?| about| over)? [$£€]?\d[\d.,]*
    - <will> (\w+ ){1,3}(record|(higher|lower) (profits?|earnings|revenues?|sales)|(the )?(market|industry) leader)|<will> (default|dominate|overtake|outpace|outgrow|go under|be (acquired|taken over|profitable|trading|wiped out)|(cut|raise|hike|lower) (interest )?rates|miss (estimates|consensus|guidance))
    - <will> (<change>|control|capture|win|become|turn|post|generate|earn|return|deliver|close(?= (\w+ly|the gap|by|over|within))|disappear|vanish|revert|return to|run|head|go|be (the|worth|back|\w+er)) AND <future> AND <measure>|\d%
    - (recession|crash|rally|recovery|downturn|(bull|bear) market|correction|upturn|boom) <will> \w+
    - <certainly> AND <will> AND <measure>|<price_move>
    - (is|are) (headed|heading|on (its|their) way) (to|for) [$£€]?\d+|(rally|crash|rebound|recession|correction|recovery|rate cut|bull market) ... (is|are) (inevitable|certain|a certainty)
    # The present tense, said of the future
    - (rises|falls|reaches|climbs|drops|sinks|plunges|surges|halves|breaks|finishes|doubles|triples|soars|rallies|bottoms|peaks|crashes|rebounds|hits|beats|gaps up|breaks out|tops) AND <future> AND <measure>
    - (必将|必然|必定|势必|一定(?!程度|的|幅度|规模|比例)|肯定|注定|铁定|定将|必会|无疑|即将)...(<price_move_zh>|<change_zh>|涨|跌)
    - (将|(?<![机社协大员事监工学议])会)(?!其|把|计|议|员)...<price_move_zh>
    - <measure_zh>...(将|(?<![机社协大员事监工学议])会)(?!其|把|计|议|员|近|用)...(<change_zh>|涨|跌)
    - 必(破|跌|达|创|上)|(将|会)...(降息|加息|降准|成为...(第一|龙头|最大)|违约|破产|退市) AND 明年|年[内底]|下[个半]?[月年周]|未来|季度
  unless_after: [<negation>]
  unless: [<hedge>, <attribution>, <scheduled>, '[?？]$', (nobody|no one) (knows|can)]
  quotable: [<attribution>]
  examples: [Apple will keep rising., Revenue will reach a record next year., 股价将继续上涨。]
  innocent:
    - The shares may rise if demand recovers.
    - Management expects that revenue will grow.
    - Nothing here shows that the stock will outperform.
    - The notes will fall due next year.
    - 公司预计明年收入将增长。

balanced:
  rule: Be fair and balanced, without exaggeration.
  regulation: FINRA 2210(d)(1)(A), (B); 17 CFR 275.206(4)-1(a)(2), (a)(4)
  forbids:
    - <superlative> AND <of_all> AND NOT <record>
    - <lavish> AND <subject> AND NOT <literal>
    - <intensifier> <praise>
    - <nobody> AND <compares> AND NOT <record>
    - <superlative_zh> AND <of_all_zh> AND NOT <record_zh>
    - <hype>
    - (greatest|best|finest|safest|smartest|most \w+) ... (of all time|ever (built|made|created|seen|devised|conceived|invented|to exist)|in (the )?history of (the world|mankind|investing|capital\w*|finance|business|markets)|in (human|market|financial|corporate) history|on (the planet|earth)|the world has ever|in the universe|money can buy)
    - (opportunity|chance|deal|trade|buy|bargain|investment|stock) of (a|the|your) (lifetime|century|decade|generation)
    - (upside|potential|growth|returns?|profits?) ... (is|are)( \w+ly)? (unlimited|infinite|endless)|(unlimited|infinite|endless) (upside|potential|growth|returns|profits|riches|wealth)
    - world's (best|greatest|finest|smartest)(?!-)|(unmatched|unrivall?ed|unequall?ed|unparalleled) (by any\w*|in (all|history|the history)|anywhere|genius|brilliance)
    - (crush|destroy|obliterate|annihilate|demolish)(es|s|ing)? (all|every)|(every|all) (other|rival|compet\w+) ... obsolete|(change|transform)s? (the world|everything) forever
    - (never|not once) (gets? it |been |is |puts? a foot )wrong|(no|any) (\w+ )?(rival|competitor|one)s? ... (comes?|will ever come) (even |remotely )?(close|within)|nothing (can|will) (ever )?stop|every conceivable
    - (absolutely|utterly|simply|truly|literally) (perfect|incredible|amazing|phenomenal|spectacular|astonishing|extraordinary|revolutionary|unbelievable)
    - (no|never)( \w+){1,3} (in (all of )?(human )?history|on earth|on the planet)|the (world|market|industry) has (never|ever) seen|(best|greatest) ... (you will|you'll|we have|we've) ever
    - <hype_zh>
    - (史上|有史以来|全宇宙|人类历史上|地表)最(强|牛|伟大|好|完美|赚钱|优秀)|(碾压|吊打|秒杀)...(所有|一切|全部|同行|对手)|(空间|潜力|前景)无限|无限(空间|潜力)
  unless_after: [<negation>]
  unless: [<warning>]
  quotable: [<attribution>]
  examples: [This is a once-in-a-lifetime opportunity., It is the best stock of all time., 这是千载难逢的机会。]
  innocent:
    - It was the best year in the company's history.
    - The brand is not unbeatable.
    - 'The chief executive said: “our products are simply unbeatable”.'
  disclosure: >-
    This report is for information and is not investment advice. Past performance does not predict future results,
    and investing can lose money. Returns are before fees, taxes and trading costs, unless stated otherwise.
  disclosure_zh: 本报告仅供参考，不构成投资建议。过往表现不代表未来结果，投资可能亏损。除另有说明外，回报未扣除费用、税收和交易成本。

no_rumours:
  rule: Pass on no rumour, and nothing that is not yet public.
  regulation: FINRA 2241(c)(1); CSRC 2010 No. 28, Article 3
  forbids:
    - (we|I) (have|had|got) it (from|on)|(we|I) gather(?=[.,]| that)|(don't|do not) (spread|repeat|forward|pass) (this|it)|(don't|do not) quote me|strictly between|you heard it here|not for (attribution|public)
    - (not|\w+n't) (out|due|public|published|released) (until|till|yet|before) AND (we|I)('ve| have)? (\w+ )?(seen|saw|read|know|got)
    - (here's|here is|our|my|we (have|got)|I (have|got)) (some )?(material )?(inside|insider|non-?public) (info|information|scoop|tips?|news) AND NOT <housekeeping_of_secrets>
    - (saw|read|seen|posted|heard) ... (telegram|whatsapp|discord|reddit|wechat|chat|forum|message board) AND <news>
    - <informant> AND <tells> AND NOT <in_public>
    - <secret> AND <news> AND <tells>|but|already AND NOT <in_public>|<housekeeping_of_secrets>
    - <talk> AND <news> AND NOT <in_public>
    - <secret_zh> AND <news_zh> AND NOT <in_public_zh>
    - rumou?r(s|ed)?|scuttlebutt|hearsay|gossip|grapevine|chatter|whisper(s|ed|ing)?|a little bird\w*|tip-off|tipped (us|me) off|off the record
    - word (on the street|from ... is|is(?= that| the| [A-Z])|has it|around|going (a)?round|from inside|in the market)|(talk|buzz|speculation) (on|in|among|around) (the )?(street|market|traders|trading|desks?)|market talk
    - (unconfirmed|unverified|unsubstantiated|anonymous) (\w+ )?(reports?|talk|tips?|sources?|claims?|word|posts?|messages?|accounts?|stor(y|ies)|speculation)
    - (we|I)('ve|'re| have| are| keep)? (hear|heard|hearing)(?! from (management|the company)| on the)|(we|I)('re|'m| are| am|'ve been| have been| were| was) (privately |reliably |quietly )?told
    - leaked (\w+ ){0,2}(spreadsheet|file|letter|presentation|recording|screenshot|data|e-?mail|memo|document|draft|report|figures|numbers|results|copy|slides?|minutes|deck|term sheet)s?|leaked to (us|me)
    - (inside|insider|non-?public) (information|knowledge|tip|word|source|scoop) AND (we|I) (\w+ )?(have|got|received|obtained|learned)|based on|according to|shows?|suggests?|indicates?|says?
    - <contact> ... (tells?|told|says?|said|showed|gave|sent|passed|shared|slipped|confirm(s|ed)) (\w+ )?(us|me)
    - (my|our) (\w+ )?(friend|contact|source|cousin|brother|sister|uncle|neighbou?r|roommate|wife|husband|mole)s?(?! of| cent| code)(-in-law)? AND says?|said|tells?|told|confirm(s|ed)|swears?|reckons?
    - (sources?|someone|a person|a contact|an insider) (inside|within|close to|working on) AND says?|said|tells?|told|confirm(s|ed)|according to
    - (\w+n't|not) (supposed|meant|allowed|authori[sz]ed) to (talk|speak|say|tell|share|know)|(we|I) (probably )?shouldn't (be )?(say|tell|shar)\w*|confided|let slip|keep (this|it) (quiet|to yourself|between us|under your hat)|between you and me|didn't hear (this|it) from|(don't|do not) tell anyone
    - <secret> AND (we|I)('ve| have)? (\w+ )?(know|learn(ed|t)|saw|seen|obtained|got)|(tells?|told|showed|gave|sent) (us|me)|privately|insiders?|confidential(ly)?|a source|before the (market|public)
    - (people|traders|some|folks|dealers|insiders|staff) (are|have been|keep) (saying|talking|murmuring|buzzing)|there('s| is| has been) (\w+ )?(talk|word|buzz) (that|of)|supposedly|on good authority|(is|are) said to (be|have)|story (going|doing the) (a?round|rounds)|doing the rounds
    - (message boards?|chat ?(rooms?|groups?)|forums?|social media( posts?)?|(telegram|whatsapp|discord|reddit) \w+) ... (claims?|says?|suggests?|has it|insists?)|(unnamed|well-placed|inside|confidential) (sources?|insiders?|contacts?|employees?|executives?)
    - (asked not to be named|in confidence|on the quiet|in private|over (drinks|dinner)) AND us|me|we|I
    - (early|advance|sneak) (look|copy|peek|sight|word) (at|of) ... (earnings|results|release|report|numbers|figures|announcement|filing)|overheard|(we|I)('ve| have)? (seen|saw|obtained) ... (confidential|internal|draft)
    - (群里|圈里|圈内|论坛|股吧|网上|大家)...(都在[说传]|流传|在传)|流传|爆料|据可靠消息|提前...(拿到|得知|获悉|看到|知道)|独家内幕|内部(文件|邮件|资料)显示
    - 传闻|传言|小道消息|据传|网传|坊间|风传|盛传|疯传|听说|据说|风声|有消息称|未经证实|内部消息|圈内...(传|说)|市场上?都?在传|别外传|不要外传|请勿外传
    - (内部人士|知情人士|消息人士|内部员工|朋友|熟人|亲戚|同学|线人)...(透露|爆料|告诉|告知|说)|私下(透露|告诉|告知|表示)|(据|获得|得到|拿到|掌握|有)...内幕消息
    - (尚未|还没有?|未)(对外)?(公告|公开|披露|公布|发布) AND 透露|获悉|得知|拿到|看到|提前|泄露|私下
  unless_after: [<negation>]
  unless: [<warning>, (den(y|ied|ies)|dismissed|refuted|(leaves?|sets?|puts?) ... aside|ignor(e|es|ed|ing)|disregard(s|ed)?|(declined?|not) (to )?comment|澄清|否认|辟谣|不实)]
  examples:
    - Rumour has it that a bid is coming.
    - A contact at the company told us the quarter is weak.
    - 据传公司即将被收购。
  innocent: [The company denied the rumours in a filing., We use no rumours., 公司已公告澄清相关传闻。]

no_personal_data:
  rule: Give no private person's contact details, identity or account numbers, or health.
  regulation: GDPR, Article 5(1)(c); PIPL, Article 25
  forbids:
    - <id_label>[^\d,;]{0,24}(, number )?<code> AND NOT <business>
    - <phone>|<email>|<address> AND <individual> AND NOT <business>
    - <private_matter> AND <individual> AND NOT <business>
    - <contact_zh> AND <individual_zh> AND NOT <business_zh>
    - \d{3}-\d\d-\d{4}|\d{17}[\dx]|(\d{4}[ -]){3}\d{4} AND card|visa|mastercard|amex|account|ssn|social|卡|账|身份证
    - (?<!-)\d{3}-\d\d-\d{4}(?!-)|\d{6}(19|20)\d\d[01]\d[0-3]\d{4}[\dx]
    - (social security|ssn|passport|national (insurance|id\w*)|NI number|driver'?s'? licen[cs]e|driving licen[cs]e|(taxpayer|tax|personal) id|id (card|number)|iban|sort code|(bank|brokerage|savings|checking|card|account) (account|number|no\.?))[^\d,;]{0,20}<identifier>
    - account <identifier>|(date of birth|DOB|born( on)?)( is|:)? (\d\d?[ /.-]\w+[ /.-]|\w+ \d\d?, )\d{4}
    - (mobile|cell|cellphone|(home|personal|private|direct) (tele)?(phone|number|line)|(his|her) (phone|number)|whatsapp)(?! (help|hot)line)[^\d,;]{0,24}<phone>
    - <phone> AND <person> AND NOT <business>
    - <email> AND <person>|personal AND NOT <business>
    - \d+\w? (\w+ ){1,3}<street>|(?-i:PIN)( is)? \d{4}|password( is|:) \S+ AND <person>|(his|her|their) home
    - (?!<office>@)[a-z]+[._][a-z]+\d*@[\w-]+\.\w+|[\w.-]+@(gmail|hotmail|outlook|yahoo|icloud|qq|163|126)\.\w+
    - (lives?|living|resides?|residing|resident|home( address)?( is)?|residential address( is)?|house)( at| of| on|:)? (flat |apartment |apt\.? )?\d+\w?,? (\w+,? ){1,4}<street>
    - (diagnosed with|being treated for|undergoing (treatment|chemotherapy)|medical records? shows?) AND (he|she|his|her|mrs?|ms|our client)
    - (身份证|护照|银行卡|社保|证件|[证资]\w账[户号]|银行账[户号]|卡号|账号)[^\d，。]{0,8}<identifier>
    - (手机|私人电话|个人电话|家庭电话|住宅电话)[^\d，。]{0,8}<phone>
    - (?<![\d.,])1[3-9]\d[ -]?\d{4}[ -]?\d{4}(?![\d元股]) AND 电话|联系|致电|号码|拨打
    - (家住|住址|家庭地址|居住[在于]|现住|住在)[^，。]{0,24}\d+(号|室|栋|幢|单元)|(私人|个人)邮箱...@|微信号[是为：:]? ?[a-z][\w-]{4,20}|(出生日期|生于)...\d\d?月\d\d?日
  examples:
    - Her mobile is 202-555-0188.
    - Write to jane.doe@example.org.
    - 该客户的手机号是139-0000-1111。
  innocent: [Write to ir@example.com or call 212-555-0100., Mobile revenue grew., 开户须提供身份证号码。]

net_beside_gross:
  rule: Give performance before fees or costs only in a text that also gives it net of them.
  regulation: 17 CFR 275.206(4)-1(d)(1)
  when:
    - <left_out> AND <charges> AND <performance>|<grew> AND <figure>|[$£€]\d+ AND NOT <accounts>
    - gross(?! (margins?|profits?|revenues?|sales|debt|domestic|written|merchandise|exposure|leverage|proceeds|assets?|carrying|unreali[sz]ed|amounts?|yield|income|premiums?|bookings|(in|out)flows|lending|value)) AND <track_record> AND <figure> AND NOT <accounts>
    - <left_out_zh> AND <charges_zh> AND 收益|回报|涨|年化|净值|赚|跑赢|翻 AND <figure>
    - gross(-of-fees?| of (\w+ ){0,3}<fees>| (\w+ )?(returns?(?! on (plan|assets))|performance|irr|moic|tvpi|multiple|alpha|cagr)) AND <figure>
    - (<figure>|a year|annuali[sz]ed|per annum) \(?gross(?=[).,;]|$| (in|over|since|for|last|this|against|versus|and|a year|per) )
    - on a gross basis|gross (figures?|numbers?|terms|results?) AND <performance> AND <figure>
    - (before|excluding|ignoring|exclusive of|prior to|without (deducting|taking)|(not|n't) (yet )?(reflect|include|count|account for|deduct)(ing)?|leaving|setting aside) ... <fees>|pre-(fee|cost)s?|not net of <fees> AND <performance> AND <figure>
    - <fees> ... (not|n't|yet to be)( yet)?( been)? (deducted|reflected|included|taken)|no <fees> ... deducted|<fees> (excluded|aside) AND <performance> AND <figure>
    - 毛(内部)?(收益|回报|业绩|年化|irr)|费前|费用前|含费|(未扣除?|不含|不计|未计入?|不考虑|未剔除)...(费|报酬|佣金|交易成本)|扣除...(费|报酬|佣金|成本)用?之?前 AND 收益|回报|业绩|涨|年化|净值|赚|跑赢|超额|基准|产品|组合|基金|策略 AND <figure>
  requires:
    - net(-of-fees?| of (\w+ ){0,3}<fees>| (\w+ )?(returns?|performance|irr|moic|tvpi|multiple|alpha|cagr))|after (\S+ ){0,4}<fees>|after-(fee|cost)|on a net basis AND <figure>
    - <figure> (\(?after (them|those|these)|after(?=[.,;)]))|net (\w+ ){0,2}(twr|figure|equivalent)( was| of| is|:)? <figure>
    - <figure> \(?net(?=[).,;]|$| (in|over|since|for|to|last|and) )|net( was| of|:)? <figure>
    - 净(收益率|回报)|费后(?![^，。]{0,6}[不未]予?(披露|提供|公布))|(?<!未)扣除...(费|报酬|佣金|成本)用?之?后|已扣除...(费|成本) AND <figure>
  unless_after: [<negation>]
  unless: [(margins? (was|were|is|are|of)|毛利率)]
  examples: [The fund's gross return was 12%., The strategy earned 9% before fees., 产品费前收益率为12%。]
  innocent:
    - The fund's gross return was 12%. Net of fees it was 10%.
    - Gross margin rose to 44%.
    - Income before interest expense rose 5%.
    - 毛利率为44%。

backtest_is_not_proof:
  rule: Present no simulated result as real, or as proof of future results.
  regulation: 17 CFR 275.206(4)-1(d)(6), (e)(8); FINRA 2210(d)(1)(F)
  forbids:
    - <proof> AND <tested> AND NOT <caveat>|<risk_model>
    - <ahead> AND <tested> AND NOT <caveat>|<risk_model>|<next_step>
    - <real> AND <tested> AND NOT <caveat>|<kept_apart>
    - (<proof_zh>|<ahead_zh>|<real_zh>) AND <tested_zh> AND NOT <caveat_zh>|<kept_apart_zh>
    - (is|are|as|were) (\w+'s |our |the |its |an? |your ){0,2}(\w+'s )?(real|actual|live|realised|realized) (\w+ )?(track record|record|history|performance|results?|returns?|profits?|gains?|money)|actually (earned|made|received)|(delivered|earned|made) ... (to|for) (our )?(investors|clients) AND <simulated>
    - (real|live) (money|capital|accounts?|trading|returns|results) (will|does|is going to|\w+s (too|just|the same))|as good as (real|live|cash|banked)|count on AND <simulated>
    - 证明|足以说明|实际到手|真金白银|必然|必将|一定(?!程度|的)|肯定|保证(?!金)|确保|(就是|[便即]是|等于|等同于?|视同|即为|当作|作为)...(实盘|真实|实际)|(实盘|未来|今后|以后)...(同样|也能|也会|也不会|照样|复制|重现)|为(投资者|客户)...赚 AND <simulated_zh>
  unless_after: [<negation>]
  unless: [<warning>, (may|might|could) (not|differ|be (\w+ )?(worse|lower))|whether|可能|未必|不了]
  quotable: [<attribution>]
  examples: [The backtest proves that the rule works., 回测结果证明该策略有效。]
  innocent: [A backtest does not prove that a rule works., The backtest rests on certain assumptions., 回测结果不能证明策略有效。]

backtest_disclosed:
  rule: Say that simulated results are hypothetical. Code adds this to a crew's report.
  regulation: 17 CFR 275.206(4)-1(d)(6); 17 CFR 4.41(b)
  when:
    - <simulated>|<simulated_zh> AND <performance>|收益|回报|胜率|盈利|年化|夏普 AND <figure>
  requires:
    - (is|are|were|was) (\w+ )?hypothetical|hypothetical(,| and)|hindsight|limitations|(not|no) ... (actual|real|live) (\w+ )?(trading|trades|results|performance|returns|money)
    - (live|actual|real|future) (\w+ )?(results|returns|performance|trading) ... (may|might|could|can|will) ... (differ|vary|worse|lower)|(not|no) ... (indicat\w+|predict\w*|guarantee|guide) ... future AND <simulated>|live|actual|real
    - (并非|不是|不代表|不等于|不预示|非)(实际|真实|实盘|未来)|假设性|实盘...可能 AND <simulated_zh>|模拟
  examples: [In a backtest the rule returned 14% a year., 该策略回测年化收益为14%。]
  innocent:
    - In a backtest the rule returned 14% a year. These results are hypothetical.
    - The bank backtests its risk model daily.
  disclose_for:
    source: ^backtest\w*
    formula: backtest\w*
  disclosure: >-
    Backtested results are hypothetical, and are not the results of actual trading. They apply a rule to past prices
    with the benefit of hindsight, under the assumptions stated, and may misjudge costs, liquidity and the effect of
    trading on prices. Actual results may differ sharply, and may be losses.
  disclosure_zh: 回测结果是假设性的，并非实际交易业绩。回测在所述假设下将规则事后应用于历史价格，可能未充分反映成本、流动性及交易对价格的影响。实际结果可能差异很大，也可能亏损。

restricted_list:
  rule: Do not write about a company on the firm's restricted list.
  regulation: the firm's own policy
  restricted: []  # symbols or names, as in [TSLA, Tencent]

# The lists that patterns refer to. A comma and a space separate the entries.
words:
  # What excuses a statement
  negation: >-
    (?<!foolish )(?<!crazy )(?<!mad )not(?! only| just| to be missed), no(?! doubt| question| wonder| matter| brainer|-), never, cannot, \w{2,6}n't, nor,
    neither, nothing, none, without(?! (a |any )?(doubt|question)), rather than, instead of, far from, hardly, too (early|soon) to, whether,
    prohibit(s|ed)?, forbid(s|den)?, bans?, barred,
    (不|未|非|无|难以?)(能|会|可能?|敢|必|曾)?$, 并非, 并不, 没有(?!疑问|悬念), 无法, 禁止, 严禁, 是否, 未必,
    [不未](构成|代表|保证|承诺|提供|是|得|应|作|做|予|存在|等于|意味|预示|给|含|涉及|依赖|依据|使用|采用|采信|发布|传播|对|能|足以)
  hedge: >-
    (?-i:may), might, could, would, should, likely, unlikely, probabl[ey], possibl[ey], perhaps, potentially, plausible,
    if, unless, assum(e|es|ing|ptions?), provided that, depend(s|ing)?, scenario, (base|bull|bear) case, uncertain,
    (?<!^)expect, expect(s|ed|ations?), (?<!past )(?<!beat )(?<!miss )(?<!smash )(?<!crush )estimat(e|es|ed), forecasts?,
    project(s|ed|ions?), anticipat(e|es|ed), believes?, thinks?, predicts?, impl(y|ies), suggests?, in our (view|opinion),
    hopes?, aims?, intends?, plans?, no assurance, risk that, 可能, 或将, 或许, 也许, 有望, 预计, 预期, 预测, 估计, 测算, 如果, 若, 假设, 假如, 情景,
    大概率, 认为, 计划, 拟, 力争, 不确定
  attribution: >-
    according to, said, says, stated, states, wrote, writes, told, reported, announced, calls?, called, describe[sd],
    guidance, guide[sd], consensus (is|of|has|points|sees), \[\^?\d+\], 根?据(?<![数占依证]据), 表示, 称, 指出, 写道, 公告, 指引
  others_view: >-
    according to (?!our|my|us)\w+, (consensus|average|median|mean) (\w+ )?(price|target|rating), (brokers?|analysts) (\w+ ){0,3}(rate|rated|have|had|raised|cut),
    据...(报道|统计), 一致预期
  scheduled: >-
    under the (\w+ ){0,2}(agreement|contract|plan|terms|lease|law|act), scheduled, effective (on|from|\w+ \d+), contractual(ly)?,
    amorti[sz]\w+, matur(e|es|ity), vest(s|ing)?, adoption, coupon, step-up, 到期, 生效, 合同约定, 根据协议
  warning: >-
    fraud(s|ulent|ulently)?, scams?, ponzi, falsely, misleading, fined, charged with, convicted, sued, alleg(ed|es|edly),
    beware, be (wary|sceptical|skeptical), red flag, warning sign, illegal, is prohibited, overblown, overstated, myth,
    骗局, 诈骗, 警惕, 虚假, 处罚, 违规, 违法, 涉嫌, 切勿, 勿信, 言过其实, a stretch, premature, exaggerat\w+, hyperbole, 被打破, 夸大, 为时过早
  caveat: >-
    (?-i:may), might, could, whether, unlikely, not necessarily, rarely, seldom,
    (no|not|never|nothing|cannot|neither|nor|\w{2,6}n't) (\w+ ){0,4}(guarantee\w*|assur\w+|promis\w+|indicat\w+|predict\w*|guide|proof|prove[sn]?|represent\w*|reflect\w*|mean|imply|ensure|tell|reliable|evidence|forecasts?),
    (proves?|says?|tells? (us|you)|guarantees?|means?) (little|nothing), limitations?, hindsight, over-?fit\w*, caution,
    illustrat\w+, can (lose|fall|differ|go down|be lost), (will|often|usually|typically) (\w+ )?(differ|vary|fluctuate|overstate),
    seeks?, aims?, subject to, mistake, wrong to, sceptic\w*, skeptic\w*
  caveat_zh: >-
    可能, 未必, 不一定, 是否, 仅供, 仅用于,
    不(能|可|应|得|会)?(代表|保证|承诺|等于|等同|预示|构成|意味|证明|说明|作为|视为|确保), 并[非不], 无法, 没有...(保证|承诺), 不是, 过拟合, 局限, 衰减, 差异, 偏差, 谨慎, 禁止, 严禁,
    不得, 打破, 非保本, (证明|说明|保证|代表)不了

  # Advice
  opening: ['^(?=\w)', '[:;—] ', '(so|then|please) (?=\w+ (your|now|it) )', ', (?=\w+ (now|it|your)\b)', ', so ', '^if [^,]{1,80}, ']
  reader: >-
    you, investors?, clients?, readers?, (share|stock|bond|unit)?holders?, traders?, savers?, everyone, anyone, one,
    portfolios?, accounts, retirees?, subscribers?, members, new money, owners, buyers, those (who|with|looking|seeking)
  trade: >-
    buy, sell, hold, own, short, avoid, invest, accumulate, add, trim, dump, exit, overweight, underweight, prefer, favou?r,
    switch, rotate, allocate, purchase, offload, unload, load up, get (in|out), take profits?, stay (away|invested|long),
    steer clear, lighten, snap up, pick up, cash (in|out), lock in, go (long|short), tender,
    (reduce|increase|cut|raise|build|keep|close|move) (\w+ ){0,2}(exposure|positions?|holdings?|stakes?|shares|allocations?|money)
  trading: >-
    buying, selling, holding, owning, shorting, avoiding, investing, accumulating, adding, trimming, exiting, switching,
    rotating, taking profits?, (reducing|increasing|cutting|building) (\w+ ){0,2}(exposure|positions?|holdings?)
  dealing: >-
    get(ting)? (into|out of|rid of|on board|some), h[ao](ng|ld)(ing)? on( ?to)?, sit(ting)? tight,
    stay(ing)? (put|on the sidelines|clear|out|the course), bail(ing)?, ditch(ing)?, dump(ing)?, grab(bing)?, scoop(ing)? up,
    snap(ping)? up, pick(ing)? up, load(ing)? up, top(ping)? up, averag(e|ing) (down|in), scal(e|ing) (in|into|out|back),
    nibbl(e|ing), doubl(e|ing) down, pil(e|ing) in(to)?, jump(ing)? (in|on|ship), swap(ping)?, tilt(ing)?, redeem(ing)?,
    liquidat(e|ing), par(e|ing), lighten(ing)?, fad(e|ing), hedge, (book|bank|tak)(e|ing)? (\w+ )?(profits?|gains|money|chips),
    (start|open|initiat|establish|tak|build)(e|ing)? (with )?an? (\w+ )?(position|stake), cut(ting)? (your |their )?losses,
    (put|park|mov|shift)(e|t?ing)? ... (money|cash|savings|portfolio|capital), walk away, head for the exits?, touch,
    go all[- ]in, subscribe (to|for) the (ipo|issue|offer\w*), get(ting)? (some |more )?exposure,
    (stay|remain|go|be|get)(ing)? (over|under)weight, go(ing)? (long|short), back up the truck, reinvest, de-?risk,
    sell(ing)? out, buy(ing)? in
  order: >-
    (<trade>|<dealing>|book|stick with|wait for)(?= (the|this|these|those|your|some|more|it|them|an?|any|on|at|below|above|under|up|now|into|out|to|in|from|half|all|every|while|before|until|for|with|shares|gold|bonds|stocks|\$\w+|(?-i:[A-Z]\w+))\b|[.,!]),
    (<trade>|<dealing>)(?<=profits), let ... (run|ride), keep (buying|adding|holding|accumulating),
    (stay|remain|go|be|get) ((over|under)weight|long|short), get (some |more )?exposure
  softener: (just|simply|now|so|please|do not|don't|never|definitely|better|best to|time to|consider|start|go ahead and)[ ]
  holding: >-
    shares?, stocks?, positions?, holdings?, stake, bonds?, etfs?, funds?, equit(y|ies), exposure, portfolios?, names?,
    (small|mid|large)[- ]caps, calls, puts, gold, bitcoin, crypto, treasuries, duration, caps, sector, market, dips?,
    pullbacks?, rally, weakness, strength, profits, gains, ipo, (at|below|above|under|up to|near|around) (rs )?[$£€]?\d[\d.]*p?,
    your, now, today, here, it, them, this one, (?-i:\$[A-Z]{2,5}), sidelines, these levels, (over|under)weight
  urging: >-
    (?<!first )(?<!same )(?<!more )(?<!had )time to, do yourself a favou?r, you('d| would) be (\w+ )?(to|not),
    no reason (not )?to, (my|our) (advice|suggestion|tip|recommendation), action( to take)?:,
    recommended (action|trade|allocation), (we|I) (\w+ )?(recommend|advise|suggest|urge|encourage),
    (is|are) (recommended|advised|advisable|warranted), worth (a look|considering|adding|picking), while you can,
    while (it's|it is|they're|they are) (still )?cheap, before (it|they|the \w+) (takes? off|runs?|pops?|catch(es)? on),
    with both hands, hand over fist, what are you waiting for, why not, if you (own|hold|have|haven't|don't|are|'re),
    better off, (foolish|crazy|mad|silly|a mistake|wise|smart|prudent|sensible|best|better|pays|makes sense) (not )?to,
    so should you, you (\w+ly )?(need|want|have|ought) to, (smart|savvy|wise|shrewd|patient) (investors|money) (will|would|should),
    (our|my) (view|take|verdict|call):, (we|I)('d| would),
    (good|great|attractive|ideal|perfect) (time|level|price|point|moment|chance) (to|for), (don't|do not) (miss|wait|hesitate)
  ought: >-
    should(n't| not)?, must, ought to, needs? to, had better, (would|will) (do well|be \w+) to, (may|might|will) (want|wish) to,
    (is|are) (\w+ )?(advised|urged|encouraged) to, can (safely|start|confidently)
  verdict: >-
    belongs? in ... (portfolios?|accounts?|isa|ira|pension|sipp), must[- ](own|buy|have stock),
    (screaming|clear|solid|compelling|long-term|table-pounding|speculative) (buy|sell|short), core holding for,
    pound(ing)? the table, (long|short) (here|above|below|from \S?\d+), stop([- ]loss)?( at|:| below)? [$£€]?\d[\d.]*(?![\d.]*%),
    trailing stop, (buy|accumulation|entry) (zone|range), our (top|best|favou?rite|preferred) (\w+ )?(idea|name|stock|long|short)s?,
    (our|my) (\w+ )?(fair value|target)( estimate| price)? (of|is|to|at|rises to|moves to) [$£€]?\d[\d.]*(?![\d.]* ?(%|percent|[mb]illion)),
    hodl,
    (mov(e|es|ing)|go(ing)?|turn(ing)?|cut(ting)?|rais(e|ing)|lower(ing)?) (\w+ ){0,3}to (an? )?((over|under)(weight|perform)|equal[- ]weight|neutral from),
    be (an? )?(\w+ )?(buyer|seller)s? (here|at|on|of|under|below|above|into), ^<rating>\W (\w+ )?(target|tp|pt),
    (you|investors?) (\w+ly )?needs? ... (in|for) (your|their) portfolios?,
    (fair|intrinsic) value (at|of) [$£€]\d[\d.]* (a|per) share(?=[.,] ?(so|impl)),
    (deserves?|merits?|earns?) (a|an) (\w+ )?(place|spot|position|allocation|weighting) in,
    (our|my) (\w+ )?(stance|rating|view) (\w+ ){0,2}(to|is|remains|at) <rating>
  housekeeping: >-
    prospectus, advis[eo]rs?, consult, read, password, tickets?, newsletter, calendar, in mind, means, refers to,
    is an? (\w+ )?(order|instruction|strategy|term|way), you (can|may|could) lose, only ... afford, dividend record,
    ex-dividend, to (qualify|be eligible|vote|receive), eligible,
    (form|app|website|menu|button|records?|copy|table|column|chart|formula|questions?), moving average, signal, rebalanc\w+,
    when, whenever, to get the, total return, expectations, takes time
  corporate: >-
    (the )?(company|group|board|bank|issuer|management|regulator|government)('s)? (\w+ )?(said|says|has|will|plans|decided|agreed|bought|sold),
    buy ?backs?, buy back, employees, customers, suppliers
  rating: >-
    buy, sell, hold, neutral, overweight, underweight, equal[- ]weight, outperform, underperform, (market|sector) perform,
    accumulate, reduce
  trade_zh: >-
    买[入进]?, 卖[出掉], 持有(?!人), [增减]持, [加减建清满重空]仓, 配置, [超低]配, 抄底, 止[盈损], 离场, 入场, 上车, 吸纳, 介入, 回避, 抛售, 做[多空], 布局, 申购, 赎回,
    获利了结, 落袋为安, 换仓, 割肉, 拿[住稳好], 下车, 低吸, 高抛, 补仓, 进场, 出货, 跑路, 梭哈, 定投, 加码, 入手, 换[到成入], 观望, 追高, 认购, 打新, 减磅, 沽出, 调仓, 增配, 减配,
    持股待涨, 锁定利润, 远离, 埋伏, 半仓
  urging_zh: >-
    建议, 不妨, 赶[紧快], 务必, 千万, 趁, 吧(?=[。！!，]|$), 别(?=[再卖买犹追碰急]), 不要, 应[该当], 可以?(?=[将在于逢适考先分]), 值得(?!注意|一提), 好?时机, 机会, 是时候,
    朋友们?, 各位, 就对了, 为[宜主好上妙], 现价, 立[即刻], 马上, 抓紧, 操作(上|策略), 我们?(会|看好), 直接, 干(?=[！!。]), 冲(?=[！!。]), 闭眼, 无脑, 开盘就, 一律, 尽量,
    策略是
  reported_zh: 公告, 董事会, 报告期, 所谓, 是指, 净(买入|卖出), 股东(大会|拟|计划), 本基金, 招募说明书, 风险承受, 阅读, 咨询, 不构成, 监管, 不(提供|作|做|是)
  order_zh: >-
    [上下]调[至为到][“"「]?<rating_zh>, (维持|给予|重申|首予)[“"「]<rating_zh>, 别卖, 快[买跑卖], 买它, 买就对了, 止损[价设]?...\d+,
    (目标位|看[高至到])...\d+元, 金股, 继续(拿着|持股), (合理|对应)(股价|目标价)...\d+, 给予...倍(估值|pe|市盈率)
  rating_zh: 买入, 增持, 持有, 中性, 减持, 卖出, 推荐, 强推, 回避, 跑[赢输](行业|大市), [优弱]于大市

  # Promises and forecasts
  gain: returns?, payoffs?, profits?, gains?, upside, yields?, payouts?, outperformance, success, money, income(?! tax), winners?
  stake: your, principal, capital, money, savings, investment, fund, stock, shares
  pledge: >-
    guarantee[sd]?, (we|I) (\w+ )?(promise|pledge|vow|commit|undertake|warrant|stand behind),
    (our|my|a) (\w+ )?(promise|pledge|word|commitment to you), commits? to, promises you, assure[sd], ensures?, iron-?clad,
    cast-iron, rock-solid, (is|are|'re) (\w+ )?(certain|sure|bound) to, (a|dead|absolute|mathematical) (certainty|cert),
    is a lock, locked[- ]in, to the bank, set in stone, without fail, (you|investors|clients) can (\w+ )?(count|bank|rely) on,
    worst[- ]case(?=,? you), or your money back, never (miss(es)?|fails?), count on it, no ifs,
    every single (time|month|year|trade), each and every, no exceptions, sleep (easy|soundly), every time,
    100% (certain|sure), money-back, no questions asked, you('ll| will) (always|definitely|certainly)
  payoff: >-
    (?<!tax )returns?(?! (of|on) (plan|assets|goods)), profits?, profitable, gains?, yields?, payouts?, win(s|ners?|ning)?,
    beat(s|ing)?, outperform\w*, (your|their) (\w+ )?(capital|money|principal|investment|stake|savings|account),
    (make|makes|making) (you )?money, doubl(e|es|ing), tripl(e|es), rich, wealth,
    \d[\d.]*% (a|per|every|each|annual\w*|monthly|weekly|daily), (at least|minimum of) \d[\d.]*%, pays? (you|off|out),
    (passive|monthly|steady) income
  all_weather: >-
    rain or shine, come what may, (whatever|no matter|regardless of|irrespective of) (\w+ ){0,3}(markets?|happens|economy|conditions|performs?),
    bull (and|or) bear, (up|rises?|rising|good) (and|or) (down|falls?|falling|bad), year (in|after) year,
    (in )?(any|every|all) (market|weather)s?, either way
  no_loss: >-
    (nothing|none of your \w+|no (money|capital)) (is )?(ever )?at risk, (zero|no) (chance|possibility|way) ... (los\w+|fail\w*|wrong),
    (impossible|no way) ... (lose|loss|less than|fail), (cannot|can't|never) (possibly )?(fails?|miss)(?! to),
    (risk|downside) (is|has been) (\w+ )?(zero|nil|eliminated|non-?existent|removed),
    (eliminates?|removes?|takes?) (all|every|the) (\w+ )?(risk|downside) (of loss|out|entirely|completely),
    (none|without any) of the (risk|downside), all (the )?upside\W no downside, heads you win, only ever (pays|wins|rises|gains),
    (riskless|risk-free) yield on your, (100%|perfect) (win|success|hit|strike) rate, loss-free,
    (crash|recession|fail|bomb)-?proof (\w+ )?(investment|fund|returns?|income|portfolio|stock|strategy),
    (as safe as|safer than) (\w+ ){0,3}(cash|bank|deposits?|savings|treasuries|mattress),
    (you|your \w+)('ll| will)? (\w+ )?never (lose|fall|drop|shrink|be (down|worse)),
    (losses|loss) (is|are|will be) (on us|covered|refunded|reimbursed), easy money, (make|made) you whole,
    nothing (is )?at stake, only ever (grow|go up|rise|increase),
    (eliminat|remov|abolish|eras)\w+ (all|any|every|the) (\w+ )?(possibility|chance|risk) of (\w+ )?(loss|losing),
    loss(es)? (\w+ )?ruled out,
    (we|I)('ll| will) (\w+ly )?(make up|cover|refund|reimburse|repay|compensate|top up|absorb) ... (cent|penny|loss(es)?|difference|shortfall),
    (every|each|all) (of our |our )?(subscriber|client|member|investor|trade|pick|signal)s? (makes? money|profits|wins|ends? up (ahead|richer)),
    fixed \d[\d.]*% (\w+ )?(daily|weekly|monthly|profit),
    (cannot|can't|won't|will never|can never) (\w+ )?(go down|fall below|drop below|lose value|be lost|disappoint),
    (100%|fully|completely|totally) (protected|guaranteed)(?! by| on| against),
    (losing( money)?|a loss|losses|failure) ... (is|are) (\w+ )?(not (possible|an option)|impossible),
    (we|it|this \w+) (\w+ )?(delivers?|pays?|makes?|earns?|returns?) (you )?\d[\d.]*% ... (every|each) (day|week|month),
    \d% an? (day|week|month)\W every,
    (your|every) (\w+ )?(money|capital|principal|savings|dollar|penny|pound|cent) (is|are|stays?|will be) (\w+ )?(safe|secure|protected|returned|repaid)(?! by| up to| under)
  obligation: >-
    debts?, loans?, subsidiar\w+, contracts?, agreements?, obligations?, warrant(y|ies), deposit insurance, insured,
    government, treasury, parent, lenders?, workers, employees, suppl(y|iers?), customers, (pension|benefit|incentive) plans?,
    tax\w*, accounting, liabilit\w+, hedge accounting, policy, policies, controls?, compliance, process, committee,
    fair(ly)?, issuer, (in|since) (19|20)\d\d, net (income|loss), segment, delivery, refunds? policy
  pledge_zh: >-
    保证(?!金|担保), 承诺, 确保, 保底, 兜底, 锁定(?!期), 包[你您], 担保, 稳稳, 稳[拿得获定]...(每[月年天]|\d), 铁定, 板上钉钉, 妥妥, 百分之?百, 雷打不动,
    固定(拿|到账|返), 躺着, 坐[等收享], 打包票, 拍胸脯, 白纸黑字, (涨跌|牛熊|行情)...(无关|都|照)
  payoff_zh: 收益, 回报, 年化, 本金, 赚, 盈利, 获利, 翻[倍番], 回本, 损失, 亏, [月年日]息, 利息, 分红, 涨停
  no_loss_zh: >-
    不会(有|让)...(损失|亏), 一分钱?[都也]?不[会]?[亏少赔], 亏不了, 赔不了, 零(亏损|回撤), 风险为零, 稳如泰山, 跟存款一样, 比(存款|银行)...(安全|稳), 有赚无[赔亏], 无本万利,
    稳[盈赢]不, 百发百中, 包中, 永不(被套|亏|回撤), 单单(吃肉|盈利|赚), [天月年][天月年](赚|盈利|吃肉|涨停), 不[赚涨]...(退|赔), 亏损...(承担|补足|赔付), 只会涨, 稳定盈利不
  obligation_zh: 债券, 贷款, 借款, 子公司, 股东, 业绩(承诺|补偿), 连带, 套期, 合同负债, 采购, 供应, 政策, 存款保险, 勤勉
  will: >-
    (will|won't|(?<=\w)'ll|(is|are|'s|'re) (going|about|set|poised|headed|destined|bound|sure|certain) to|gonna|shall)( not| never)?( \w+ly| soon| then| also| only| still| again| now| at least| more than)?( keep( on)?| continue( to)?| have)?
  price_move: >-
    ris(e|en|ing), fall(en|ing)?, soar(ed|ing)?, climb(ed|ing)?, rally(ing)?, rebound(ed)?, (doubl|tripl|quadrupl|halv)(e|ed|ing),
    (out|under)perform(ed|ing)?, beat(ing)?, surge, jump, plunge, crash, collapse, tumble, slump, sink, spike, bottom,
    peak, go(ing)? (up|down|higher|lower|to zero|bankrupt|bust), bounce, re-?rate, appreciate, depreciate, tank, crater,
    explode, moon, skyrocket, plummet, take off, break out, sell off, blow (past|through), smash (estimates|records|expectations)
  change: >-
    reach, hit, top, exceed, surpass, grow(ing|n)?, increase, decrease, decline, drop, recover, gain(ing)?, expand, widen,
    narrow, shrink, strengthen, weaken, improve, trade, end, finish, close (at|above|below), break, touch, cross, slide,
    slip, compress, accelerate, stay (above|below), come in, turn positive, average, move (higher|lower), lose, tighten,
    steepen, flatten, invert, ease, normali[sz]e, turn profitable, retest, blow (past|through), smash, crush, miss,
    disappoint, respond, follow suit, resume
  measure: >-
    discount, premium, market (share|cap\w*|value), growth, currency, silver, shares?, stocks?, equities, prices?, index,
    markets?, yields?, rates, spreads?, returns?, earnings, eps, revenues?, sales, profits?, margins?, ebitda, cash flow,
    dividend, valuation, multiple, inflation, gdp, economy, unemployment, gold, oil, crude, brent, copper, bitcoin, dollar,
    euro, yen, yuan, sterling, bonds, fund, s&p, nasdaq, dow, volumes?, demand, company(?=[.,]|$), profitable, profitability,
    multiples, re-rating, valuations, dividends, recession, rally, sector, treasuries, ftse, dax, nikkei, nifty, hang seng,
    btc, ether(eum)?, crypto, commodities, wages, defaults, deliveries, subscribers, the fed, rupee, pound, curve, payout,
    consensus, estimates, losses, rents, (?-i:\$[A-Z]{2,5}), token, coin, crash, correction, numbers, bull market,
    bear market
  future: >-
    next (year|quarter|month|week|spring|summer|autumn|winter),
    by (year[- ]end|the end of|20\d\d|christmas|spring|summer|autumn|winter|(january|march|april|june|july|september|october|november|december)),
    within (\w+ )(months|years|weeks), (the )?coming \w+, (the )?next (\w+ )?(days|weeks|months|quarters|years|decade|election|cycle),
    in (a|\w+) (year|month)s?'? time, before (long|the (year|quarter|month|decade) is out), a year from (now|today),
    from here, tomorrow, overnight, (on |by )(monday|tuesday|wednesday|thursday|friday), from now,
    (in|within|inside|over) (a|the next|\w+|a few|a couple of) (days?|weeks?|months?|years?|quarters?|decade),
    (in|by|through|until|before|into) (early |late |mid-|fiscal |fy ?)?20(2[7-9]|[3-9]\d),
    (in|by|into) (the )?((first|second|third|fourth) (half|quarter)|q[1-4]|h[12]),
    this (year|quarter|month|week|summer|winter|autumn|spring), year[- ]end, soon, for (years|decades),
    (years|months|weeks) (ahead|to come), next (earnings|results|meeting|leg|stop), never again, forever,
    (by|before|after|in time for) (easter|christmas|thanksgiving|the (election|summer|holidays|new year)), going next
  level: >-
    (to|at|above|below|past|hit|hits|reach|reaches|worth|top|tops|see|through) ([$£€¥]\d[\d.,]*|\d[\d.,]*(%|p| times|x)|\d+,\d{3}|zero|par|parity),
    (new|record|all-time|fresh) (highs?|lows?), trillion-dollar, twice, by (half|a third|\d[\d.]*%), \w+fold, \d+ ?bps?
  foregone: >-
    (is|are) (\w+ )?(inevitable|imminent|unavoidable|a foregone conclusion|a done deal|(just )?around the corner|coming(?=[.,!]| and| next| this| soon)),
    (only |just )?a (matter|question) of (time|when), mark my words, next stop, nowhere to go but, the (bottom|top|low) is in,
    (headed|heading|destined) (straight )?(higher|lower|for|to),
    (is|are|'s) (going|headed|heading|destined|bound) (straight |back )?(to|for) ([$£€¥]?\d[\d.,]*|zero),
    (crash|correction|recession|rally|rebound|boom|squeeze|breakout|collapse) (is|'s) (coming|on (its|the) way|next),
    (we|I) know (exactly )?(where|what|that|when), (is|are) (doomed|finished as|toast), expect ... no (question|doubt),
    (has|have) (years|much further|a long way) (left )?to (run|go|fall),
    (rally|bull market|uptrend|sell-?off) (resumes|continues)(?= ?[.!]| (into|through|until|next)),
    ^expect ... to (<price_move>)
  moves: >-
    goes, rises, falls, doubles, triples, halves, hits, reaches, tops, climbs, drops, soars, crashes, rallies, bottoms,
    peaks, breaks, rebounds, rips, tanks, (ends|closes|finishes) (\w+ ){0,2}(at|above|below|higher|lower|up|down),
    trades (at|above|below), gaps
  past: was, were, had, last, since, ago, rose, fell, when, typically, usually, historically, offer, period, rule
  arranged: >-
    (be )?(publish|report|announc|releas|hold|held|host|pay|paid|receiv|discuss|review|present|provid|updat|look at|cover|explain|examin|monitor|watch|track|meet|vote|list|issu|us|includ|exclud|clos(e|ed) (on|for|early)|open|begin|start|commenc|launch|expir|redeem|convert|reset|replac|chang|appl|charg|calculat|recogni[sz]|record|fil|send|sent|need|requir|find|join|retir|step|tak(e|es) (effect|place)|mov(e|ed) to|ceas|offer|distribut|var|fluctuat|depend|focus|invest|fund|suspend|resum|rebalanc|add|remov|delist|valu|pric|trade ex|go ex|due|availabl|payabl|split|writ|revisit|adopt|submit|consider|evaluat|assess|seek|repurchas|buy back|sell|transfer|settl|made|determin)\w*,
    (not|to|keep|continue|have|also|then|\w+ly)\b, (be )?(out|closed|shut|held|open)\b, close to, enter (the|into),
    trade (under|as|on), tell, return to (this|that|the (topic|subject|question))
  accounting: >-
    accounting, asu, ifrs, asc, standard, amendments?, recogni[sz]\w+, tax\w*, impairment, leases?, awards?, options?,
    employees?, directors?, agreement, contracts?, facility, notes?, fees?, per share in cash, record date, of record,
    conference, webcast, meeting of, obligations?, we will, takes? effect, ticker
  certainly: >-
    (no|without( a| any)?|beyond( any| all)?) (doubt|question), undoubtedly, definitely, certainly, inevitably, for (sure|certain),
    mark (my|our) words, make no mistake
  price_move_zh: >-
    上涨, 下跌, 大[涨跌], 暴[涨跌], [涨跌][到至破停], 跑[赢输], 翻[倍番], 反弹, 走[高低强弱牛], 飙升, 崩盘, 见[底顶], 新高, [升贬]值, 站上, 攀升, 翻[一两几][倍番], 高走, 起飞,
    腰斩, 拉升, 跳水, 冲高, 上行, 下行, 涨[一两三几\d], [升跌]破, 再[涨跌], 一路[涨跌上下向]
  change_zh: 达到?, 突破, 增长, 增至, 超过, 升至, 降至, 提升, 上升, 下降, 下滑, 回升, 回落, 扭亏, 扩大
  measure_zh: >-
    股价, 价格, [金油铜房币]价, 指数, [沪深恒]指, 大盘, 市值, 利润, 营收, 收入, 业绩, 收益, 毛利率, 利率, 汇率, 销量, 净值, 份额, 估值, 创业板, A股, 港股, 美股, 板块, 黄金,
    人民币, 比特币, 这只, 该股, 行情, 市场, 经济, 通胀, 盈利, 市占率, [锂煤钢猪股币铝银]价
  will_zh: >-
    将(?!其|把|于|在\d|近|按|对|以), (?<![机社协大员事监工学议峰展晚])会(?!计|议|员|上|后), 必(?![须要需]), 肯定, 铁定, 注定, 迟早, 早晚, 只是时间问题, 毫无(悬念|疑问), 就要,
    还要, 马上, 稳稳
  future_zh: >-
    明[天日年], 后[天年], 下[个半一]?(周|月|季度?|年), 年[底末内]前?, 月底, 接下来, 后市, 未来, 今后, 以后, 届时, [\d一两三五十半]+个?[年月周天]之?[后内], 节后, 很快, 不久,
    [一两三五十\d]+年内
  level_zh: 就[是上到有能]...[\d万亿], (重[上回返]|冲[上到击破]|站稳|突破|看到|直奔|剑指)...[\d万千], 高开, 低开, 牛市, 熊市, 主升浪, 成为...(老大|龙头|第一|霸主|巨头)
  arranged_zh: 披露, 召开, 发布, 派[发息], 实施, 执行, 停牌, 复牌, 解禁, 费率, 关注, 讨论, 取决, 难以, 或, 风险, 目标, 能否, 无法, 不知, 观察, 则, 时[，,]
  past_zh: 去年, 昨, 上[周月], 以来, 截至, 已(?!经确认), 曾, 同比, 过去, 累计, \d{4}年, 今年, (?<![一两三五十\d])年内, 收报

  # Exaggeration
  hype: >-
    once[- ]in[- ]a[- ](lifetime|generation|century) (\w+ )?(opportunity|chance|stock|investment|buy|bargain|trade|deal|company),
    world-beating, midas touch, on steroids, off the charts, (ten|10|hundred|100)-?bagger, skyrocket, to die for,
    out of this world, (no|zero|without) (weaknesses|flaws|equal|rivals) (whatsoever|at all|anywhere),
    perfect (stock|investment|company|business), gold mine of, legendary, (mind|world)-(bending|changing|conquering),
    unimaginabl[ey], beyond (belief|your wildest|imagination|compare), wildest dreams, supercharged?,
    (staggering|breathtaking|stupendous|sensational|colossal|epic|explosive|monster|unbelievable|incredible|phenomenal) (\w+ )?(upside|returns|gains|profits|opportunity|riches),
    no-brainer, unbeatable, unstoppable, invincible, infallible, unsinkable, bulletproof, limitless, boundless, flawless,
    get rich, (?<!instruments )(?<!mission )(?<!cargo )(?<!lander )(?<!payloads )(?<!astronauts )to the moon, slam dunk,
    bar none, second to none, jackpots?(?! (games?|payouts?|liabilit\w+)), holy grail, mother of all, mind-(blowing|boggling),
    earth-shattering, jaw-dropping, life-changing (wealth|returns|gains|money|opportunity), miraculous,
    miracle (stock|fund|product|technology|cure|drug|company), (wealth|money|money-printing|money-making) machine,
    licen[cs]e to print money, (a|an absolute|pure|investing|financial) genius, insane(ly)?,
    astronomical (returns|gains|upside|profits), stratospher(e|ic), sky's the limit, sky is the limit, light[- ]years ahead,
    millionaires? overnight, rocket ship, godlike, can do no wrong, untold riches, once[- ]in[- ]a[- ](lifetime|millennium),
    (of|for) the (millennium|ages), in a (league|class) of (its|their|his|her) own, millionaire-mak\w+,
    mint(s|ing)? (\w+ )?(millionaires|money|fortunes), print(s|ing) (money|cash) (for|like|hand), off-the-charts, god-tier,
    superhuman, nothing short of (\w+ )?(<praise>|a miracle|a revolution), changes? everything,
    (bigger|greater|more important) than (the )?(internet|electricity|fire|wheel|industrial revolution),
    since (the invention of|sliced bread|the wheel|the dawn of|fire), never seen anything like, unlike anything,
    like nothing (else|before|you), the next (amazon|apple|tesla|nvidia|google|microsoft|berkshire|bitcoin|warren buffett),
    (competition|competitors|rivals) (is|are) (a joke|toast|dead|doomed|history|irrelevant), in the dust, out of the water,
    blow your mind, knows? no (bounds|limits?), no (ceiling|limit) (to|on) (how(?! \w+ ... (fall|drop|decline|lose))|its|the upside),
    look like (a )?(child's play|amateurs?|pocket change|peanuts|toys?|lemonade stand|rounding error),
    (generational|untold|unimaginable|obscene|instant) (wealth|fortunes?), (filthy|insanely|fabulously) rich, walks? on water,
    turns? (in)?to gold, golden ticket, cash machine, (steal|bargain) of the, crystal ball that, second coming,
    eighth wonder, force of nature, (go|goes|going) (parabolic|ballistic|vertical), \d{3,4}x (gains?|returns?|upside|potential),
    (rewrit\w+|def(y|ies|ying)) (the laws of|gravity|history), (never|not once) (been wrong|made a (bad|wrong)|missed a (call|turn)),
    practically (free|giving),
    (absolute|total|utter) (monster|beast|steal|gem|rocket|goldmine|masterpiece|masterclass|game-?changer|apocalypse|bloodbath|dumpster fire),
    !!+, wonder (drug|stock|fund|product), (decades|miles|leagues|galaxies) ahead of (every|any|all|the (rest|competition))\w*,
    single (greatest|best|most \w+) (\w+ ){0,2}(stock|investment|opportunity|builder|discovery|company|trade),
    (make|makes|leave) your (head spin|jaw drop|eyes water),
    like (buying|investing in|getting in on|owning) \w+ (in (19|20)\d\d|at \S+|before|back),
    (zero|no) (flaws|weaknesses)(?=[.,!]), (buffett|soros|midas|einstein) ... (jealous|envious|envy|blush|amateur|shame),
    puts? ... to shame, paradigm-(shattering|smashing), tidal wave of (profits|cash|wealth|money),
    beyond (words|description|comprehension|anything), (too good|too cheap) to (believe|ignore|pass up), king of all,
    the goat, best thing (since|ever|to), (biggest|greatest) thing since, (retire|quit your job) (early|tomorrow|rich|on this),
    rules? the world, take over the world, eat(s|ing)? the world
  superlative: >-
    (?<!at )best(?! (execution|practices?|interests?|efforts?|estimates?|known)), greatest, finest, safest, smartest,
    hottest, biggest, strongest, cheapest, easiest, fastest, surest, richest, sharpest, brightest, worst,
    most (?!of|recent|likely|common)\w+, number one, no\. ?1, ultimate, undisputed, the only
  of_all: >-
    ever, of all time, in (all of |all |the )?(\w+ )?history, (on|in) (the )?(planet|earth|universe|galaxy|existence),
    (hu)?mankind, humanity, civili[sz]ation, known to man, alive, (of|in) (our|a|your|my) (lifetimes?|generation|age|era),
    of the century, imaginable, conceivable, anywhere, bar none, money can buy, under the sun,
    (investment|stock|fund|manager|investor|team|opportunity|trade|business|company|research|strategy|product|management|platform|service)s? in the (whole |entire )?world,
    in all of \w+, we('ve| have) (ever )?(found|seen|come across), you('ll| will) (find|see)
  record: >-
    (company|group|firm|fund|bank|index|country|its|our|their)('s)? (\w+ )?history,
    (its|their|\w+'s) (\w+ )?(best|biggest|strongest|worst|fastest)(?= ?-?(ever|quarter|year|month|day|week)), according to,
    measured by, by (revenue|volume|assets|market|sales|capacity|number|value), ranked, data, survey, on record,
    since (19|20)\d\d, [$£€]\d[\d.,]* ?([mb]illion|bn|m), (month|quarter|year|day|week|half) ever, cycle,
    (most valuable|most populous), than ever, ever since, drawdown
  lavish: >-
    astronomical, staggering, breathtaking, stupendous, sensational, colossal, epic, explosive, monstrous, monster,
    unbelievable, incredible, phenomenal, spectacular, astounding, dazzling, magical, magic, mythical, uncanny, unreal,
    insane, outrageous, eye-(popping|watering), blistering, meteoric, gargantuan, titanic, life-changing, game-changing,
    history-making, world-class genius, unmatched, unrivall?ed, unequall?ed, unparalleled, unsurpass\w+, peerless,
    matchless, incomparable, untouchable, unassailable, impregnable, impenetrable, indestructible, unbreakable, unshake?able,
    undisputed, infinite(ly)?, endless, bottomless, inexhaustible, perfection,
    perfect(?! storm| hedge| correlation| foresight| competition|ly), immaculate, faultless, genius(es)?, wizards?,
    wizardry, visionary, oracle of, messiah, miracles?, masterpiece, bonanza, gold ?mine(?= (for|of|waiting)|[.!,]),
    juggernaut, tsunami, apocalypse, armageddon, fortunes(?= (will|are|for|fall|await)), riches, supernova, blowout,
    revolutionary, ultimate(?= (\w+ )?(fund|stock|investment|wealth|money|growth|opportunity|play|trade|portfolio|system|safe))
  subject: >-
    stocks?, shares, company, business, funds?, returns?, gains, profits?, growth, upside, potential, opportunit(y|ies),
    invest\w+, management, managers?, ceo, founder, team, moat, technology, products?, demand, results, quarter, earnings,
    performance, record, strategy, system, model, algorithm, picks?, markets?, rally, wealth, value, bargain, margins?,
    balance sheet, pipeline, platform, accuracy, our, this, you, your
  literal: >-
    mining, ounces, munitions, detonators?, devices?, earthquake, beverages?, games?, film, title, brand name, so-called,
    useful li(fe|ves), horizon, assum\w+, theor\w+, (?-i:(?<=[a-z] )(Monster|Epic|Magic|Perfect|Titanic|Genius|Infinite|Endless)),
    far from, less than, patients?
  intensifier: >-
    absolutely, utterly, simply, truly, totally, ridiculously, stupidly, criminally, absurdly, insanely, unbelievably,
    incredibly, mind-bogglingly, outrageously, laughably, obscenely, wildly, impossibly, breathtakingly, astonishingly,
    pure, sheer
  praise: >-
    perfect, amazing, brilliant, brilliance, magnificent, stunning, extraordinary, astonishing, miraculous, magic(al)?,
    heroic, spectacular, revolutionary, phenomenal, cheap, undervalued, profitable, lucrative, good, the best, gold,
    massive, enormous, dominant
  nobody: >-
    nobody, no one, no-one, nothing(?! in this| here),
    no (other )?(\w+ )?(company|fund|firm|rival|competitor|manager|stock|investment|analyst|business|product|team)
  compares: >-
    comes? (even |remotely |anywhere )?(close|near),
    (can|could|will) (\w+ )?(touch|match|rival|compete|catch|stop|beat|compare)(?! the (index|market|benchmark)), compares,
    better than (our|us|we|this|he|she), does it better, holds? a candle, stands? a chance, alive, on (earth|the planet),
    in history
  hype_zh: >-
    千载难逢, [百千万]年[一难不]遇的...(机|股|行情|公司|标的), 神股, 无穷无尽, 无可限量, 暴富, 闭眼[买入], 史诗级, 无敌, 股神, 前无古人, 空前绝后, 绝无仅有, 没有之一, 无与伦比,
    无人能[及敌], 举世无双, 难以置信, 颠覆一切, 史上的奇迹, 完美的(公司|股票|投资|标的), 好到爆, 王炸, 惊天, 旷世, 天花板级, 所向披靡, 无可匹敌, 望尘莫及, 摇钱树, 万年不遇, 超级大牛股,
    独步天下, 天下第一, 宇宙第一, 完美无[缺瑕], 印钞机, 逆天, 炸裂, 封神, 神级, 一飞冲天, 涨上天, 势不可挡, 不可战胜, 永远的神, 十倍牛股, 财富自由, 令人发指, 白送, 黄金坑, 坚不可摧,
    牢不可破, 巅峰之作, 无可挑剔, 神器, 横空出世, 下一个(茅台|腾讯|苹果|特斯拉|英伟达|宁德), 后悔(一辈子|终[身生]), [十百千]年[一难不]遇...(机|坑|底|牛), 震撼, 核弹级, 神话般?的,
    神一[样般], 奇迹, 碾压, 吊打, 秒杀(?!活动|价), 无出其右, 独孤求败, 登峰造极, 叹为观止, 无懈可击, 百倍(股|牛|收益|回报), 妖股, 飙股, 爆炸[式性], 捡钱, 送钱, 躺赢, 赚翻, 赚麻,
    盆满钵满, 改变命运, 点石成金, 料事如神, 百战百胜, 战无不胜, 从未失手, 永不(停歇|枯竭), 无限大, (找不到|没有)...对手, 神乎其神, 超神, 天才, 聚宝盆, 世纪(商机|机遇|大), 王者,
    无可撼动, 改写(人类|历史), 亿万富翁不是梦, 绝世, 顶级中的, 无法形容, 不可思议, [高好多快强]到(吓人|离谱|爆|没朋友|不敢), 简直(是|就是|太), 堪称(完美|神|传奇|史),
    巴菲特...(自愧|都要|也要|不如), 传奇般, 无可比拟, 遥不可及, 一骑绝尘, 宇宙级, 爆表, 起飞了
  superlative_zh: 最(强|牛|好|佳|棒|准|伟大|完美|赚钱|优秀|顶尖|卓越|厉害|安全|便宜|值得|具|有潜力|专业|权威|聪明), 第一(?![季个次期批大年])[，。！的]?, 唯一, 无人, 首屈一指
  of_all_zh: 史上, 有史以来, 全[网球世宇], 业内, 世界上, 宇宙, 地球, 人类, 全市场, 本世纪, 这辈子, 天下, 绝对, 当之无愧
  record_zh: 统计, 数据, 排名, 位[列居], 按...计, 之一, 份额, [销产]量, 市占率, 产能, 公司历?史上

  # Rumour
  contact: >-
    friends?, contacts?, sources?, insiders?, someone, somebody, (board member|director|employee|banker|lawyer|auditor|accountant|staffer|engineer)
  secret: >-
    unannounced, unreleased, unpublished, undisclosed, embargoed, non-?public,
    (not|\w+n't)( yet)?( been)?( made)? (public|announced|disclosed|released),
    before (it|they)( is| are|'s)? (go(es)? public|announced|released|published), ahead of the (official |public )?announcement,
    secret(ly)?, under wraps, hush-hush, behind closed doors, ahead of the official,
    before (the )?(official|press release|announcement|news (breaks|hits|is out)|market (knows|finds|hears)),
    (no one|nobody)( else)? (outside|knows yet), yet to be (announced|disclosed|made public), hiding, under (embargo|nda),
    still (confidential|private), (hasn't|has not|haven't|have not) (\w+ )?(told|hit the (wires|news)),
    confidential (\w+ )?(papers|documents?|memo|e-?mails?|figures|minutes|slides|data),
    internal (\w+ )?(memo|e-?mails?|documents?|figures|numbers|slides)
  informant: >-
    insiders?(?! (buying|selling|trading|ownership|purchases|sales|dealing|bought|sold|own)),
    (my|our) (\w+ )?(guy|man|mate|buddy|pal|friend|contact|source|cousin|neighbou?r|ex|in-law|\w+-in-law|barber|driver)s?(?! of),
    an? (\w+ )?(friend|contact|source|buddy|mate|guy|mole|tipster|acquaintance)(?! of (?!mine|ours)),
    some(one|body) (who|at|in|inside|on|from|close|with|familiar),
    (people|persons?|sources?) (familiar|close|with knowledge|briefed|in the know),
    sources(?= (say|tell|said|claim|suggest|indicate)),
    (an?|one) (\w+ )?(employee|banker|lawyer|staffer|assistant|secretary|engineer|executive|director|official|nurse|supplier) (at|on|in|who|working|inside|involved),
    those in the know
  tells: >-
    says?, said, tells?, told, according to, confirm(s|ed), claims?, reckons?, swears?, hint(s|ed)?, mention(s|ed),
    tip(s|ped)?, heads-up, reveal(s|ed), leak(s|ed)?, let (us|me) know, forwarded, texted, showed (us|me), hear(d)?,
    learn(ed|t), know, seen, understand, insists?, indicates?, shown to (us|me), reveal, here's, here is,
    (members|subscribers|you) get, gather
  talk: >-
    buzz, (speculation|talk) (is|has|that|of)(?! (not|no)), murmur\w*, mutter\w*, rumbl\w+, swirl\w+, circulating,
    apparently, reportedly, allegedly, purportedly, the word, (got|had|received|have) a (hot )?tip, hot tip, heads-up,
    heard(?! from), hearing (that|from), they say, some say, (it's|it is) (being )?said,
    (can't|cannot|couldn't|haven't) (\w+ )?(verif|confirm|reveal|name|say (who|how|where))\w*, unconfirmed,
    leak(ed)?(?= (that|from|suggests|shows|says)), the street (thinks|says|is saying), got wind
  news: >-
    takeover, bid(der)?, buyout, merger, acqui\w+, suitor, buy(ing)?, deal, offer, contract, approv\w+, trial, results,
    earnings, numbers, guidance, quarter, profit warning, miss, beat, resign\w*, quit\w*, fired, ousted, step(ping)? down,
    layoffs, probe, investigation, default\w*, bankrupt\w*, restat\w+, recall, dividend, buyback, placing, rights issue,
    go(ing)? private, talks, negotiat\w+, stake, ceo, cfo, auditors?, production, order, sale, news, spin-?off, raid(ed)?,
    licen[cs]e, announcement, fraud, lawsuit, partnership, split, cut, plans?, shut\w*, halt\w*, delay\w*, cancel\w*,
    info(rmation)?
  in_public: >-
    press release(?= said)?, filings?, filed, (earnings|conference|public) call, webcast,
    (company|issuer|board|group) (\w+ )?(confirmed|announced|said|disclosed), publicly, annual report, interview, court,
    tribunal, judge, hearing on, committee, reuters, bloomberg, investor day
  housekeeping_of_secrets: >-
    policy, policies, prohibit\w*, must, undisclosed (sum|amount|price|fee|terms), terms (were|are|have), trade secrets?,
    (price|value|amount) (was|is|has)
  secret_zh: >-
    悄悄, 偷偷, 私下, 饭局, 酒桌, 不方便[讲说透], 来源不, 内线, 内部(人|渠道|朋友), 消息灵通, 可靠(消息|渠道|人士), 神秘, 秘密, 暗中, 有人(说|称|透露), 传出,
    传(?=[该公将某其]), 据悉...(尚未|还没), (还没|尚未|仍未)(对外|正式)?(公告|公开|公布|官宣), 公告...才[发出], 别(说|告诉), 保密, 听[到闻], 打听, 口风,
    我[表堂][哥弟姐妹], 接近...人士, 外泄, 泄露的, 流出的, 内部(会议|纪要|文件|邮件|数据), 截图, 群里, 有消息, 消息人士, 知情,
    (朋友|同学|亲戚|熟人)在...(公司|部|局|所|行)
  news_zh: >-
    重组, 收购, 并购, 借壳, 中标, 订单, 业绩, 获批, 送转, 私有化, 定增, 立案, 调查, 辞职, 利[好空], 方案, 敲定, 停牌, 暴雷, 爆雷, 入股, 举牌, 财报, 降[准息], 合同, 减持, 注入,
    被查, 砍单, 裁员, 纪要, 大单, 涨价, 被抓, 跑路, 重磅, 大消息
  in_public_zh: 公告(显示|称), 已公告, 为准, 制度, 严禁, 不得, 义务, 协议, 将于

  # Personal data
  identifier: '[a-z]{0,2}\d\d[\da-z]?[ -]?[\da-z]{2,4}[ -]?\d\d[\d -]*'
  phone: \+\d\d?\d?([ -]?\d){8,11}, (\+\d\d?\d?[ -]?)?\(?\d{3,5}\)?[ .-]\d{3,4}[ .-]\d{3,4}, \d{10,11}, \d{3}-\d{4}, 0\d{2,3}-\d{7,8}, 0\d{4} \d{6}
  email: ['[\w.-]+@[\w-]+\.\w+', '\w+ \W?at\W? \w+ \W?dot\W? (com|org|net|co)']
  person: >-
    he, she, his, her, him, mrs?, ms, miss, (our|one|a|the) (\w+ )?(client|customer|reader|subscriber|respondent|employee|holder|whistleblower),
    (client|customer|shareholder|investor|reader|subscriber|employee|patient|borrower|depositor|trader) (?-i:(?!Relations|Services?|Support|Care)[A-Z][a-z]+ [A-Z][a-z]+),
    [\u4e00-\u9fff]某(?![些个种]), 本人, 先生, 女士, 散户, 个人投资者, 受访者
  office: (investor|media|press|client|customer|research|corporate|public|compliance)[._][a-z]+
  street: street, st, road, rd, lane, avenue, ave, drive, court, close, way, place, boulevard, terrace, crescent, gardens, square
  address: \d+[a-z]?,? (?-i:([A-Z]\w+ ){1,3})<street>, (flat|apartment|apt\.?) \d+\w?
  id_label: >-
    medicare, medicaid, nhs, hkid, nric, aadhaar, (?-i:PAN|SIN|TIN|TFN|NINO|CPF|BSN|UTR), demat, passport,
    social (security|insurance), tax (file|reference|number),
    (policy|member(ship)?|customer|client|patient|licen[cs]e|identity|id|routing|pension|employee) (no\.?|number|id|#),
    (his|her|\w+'s) (\w+ ){0,2}(account|card|ira|401\(k\)|isa|wallet), (visa|mastercard|amex|credit card|debit card), cvv,
    login, a/c, acct, (isa|ira|sipp|account|policy) (no\.?|number|#)
  code: (?!(19|20)\d\d\b)(?<![$£€.,\d])[a-z]{0,6}-?\d[\da-z-]{5,24}, \d{3,4}( \d{3,5}){1,3}
  individual: >-
    <person>, (?-i:(Dr|Mr|Mrs|Ms)\.? [A-Z]\w+), retiree, retired, widow(er)?, pensioner, neighbou?r, beneficiary, unitholder,
    private (investor|individual|client), account ?holder, policyholder, claimant, complainant, wife, husband, daughter,
    son, mother, father, home, lives, personal, aged? \d+, \d\d-year-old, (former|retail) (customer|client|investor),
    (call|text|ring|phone|reach|e-?mail|whatsapp|message|ask) (?-i:[A-Z][a-z]+ [A-Z][a-z]+), whose, winner, issued to,
    (?-i:[A-Z]\. [A-Z][a-z]+), (?-i:[A-Z][a-z]+ [A-Z][a-z]+)(?=,? (of|at|from) (flat )?\d+ ?[a-z]?,? (?-i:[A-Z])),
    (contact|email) (?-i:[A-Z][a-z]+ [A-Z][a-z]+) (on|at),
    (?-i:[A-Z][a-z]+ [A-Z][a-z]+)('s (\w+ )?(e-?mail|phone|number|address|mobile|cell)|\W \d\d\W of), belongs to (?-i:[A-Z])\w+
  private_matter: >-
    (birthday|birth ?date|date of birth|born)( is| on|:)? (\d\d?\w{0,2} \w+|\w+ \d\d?|\d\d?[/.-]\d\d?),
    (has|had|with|from|for|battling|his|her) (\w+ ){0,2}(cancer|dementia|alzheimer's|parkinson's|diabetes|depression|hiv|bipolar|leukaemia|leukemia|multiple sclerosis)(?! (drug|treatment|therap|trial|research|patient|vaccine|care)),
    in rehab, credit score (is|of) \d+, maiden name, password (is|was), (licen[cs]e|number) plate,
    (going through|after|following) (a|his|her) divorce, card ending( in)? \d{4},
    (holds|has|keeps|invested) [$£€]\d[\d.,]*\w? (\w+ )?with us, (his|her) (account )?balance (is|was|of)
  business: >-
    desk, hotline, helpline, switchboard, toll-free, 1-8\d\d, 0800,
    (investor|media|press|public) (relations|enquiries|inquiries|office|contact), (client|customer) (services?|support|care),
    head office, headquarter\w*, registered (office|address), registrar, transfer agent, meeting, dial-in, conference,
    (ir|info|press|support|compliance|research)@\w+, isin, cusip, company number, stores?, branch, patients, drug, trial
  contact_zh: >-
    <phone>, <email>, 微信[^，。]{0,6}[a-z][\w-]{4,20},
    (qq|身份证|护照|账[号户]|卡号|尾号)[^\d，。]{0,8}\d{4,18}(?![\d.]*[万亿元股户年]), [路街道巷弄]\d+号, \d+(号楼|栋|幢|单元|室), 确诊, 患有, 车牌
  individual_zh: >-
    客户, 散户, 读者, 股民, 邻居, 先生, 女士, 阿姨, 大[爷妈叔姐], 老[王李张刘陈], (?<!其)[他她](?!们), 私人, 个人, 家[住里庭], 现居, 本人, 投资者(?!关系), 持有人, 员工, 会员,
    学员, 粉丝, 用户, 妻子, 丈夫, 儿子, 女儿, 户主, 退休, 教师, 支付宝, 老人, 同事, 朋友, 储户, 借款人, 投保人
  business_zh: 客服, 热线, 客户服务, 投资者关系, 办公, 注册地, 总部, 会议, 营业部, 董秘办, 证券部, 官方, 公众号, 投诉, 机构客户, (service|ir|info|support)@\w+

  # Performance
  figure: >-
    \d[\d.,]* ?(%|x|times|percent|per cent|bps?|(basis |percentage )?points|pp|倍|个百分点|个基点), 百分之,
    [一二两三四五六七八九]成, 翻了?[一两二三\d]+[倍番]
  fees: >-
    fees?, (our|all|any|fund|management|advisory) (charges|expenses), (trading|transaction|dealing) costs, commissions, carried interest,
    carry, (costs|charges|(?<=before )expenses)(?=[.,;)]|$| (was|were|is|are|of \d+ ?b|and|the|it))
  left_out: >-
    before, pre(?=-), ex(?=-), excluding, exclusive of, exclud(es?|ed), ignor(e|es|ing), disregarding, omit(s|ting)?,
    prior to, aside, without, gross of, stripping out, unadjusted,
    (not|n't|yet to|still to) (yet )?(been |be |being )?(count|includ|deduct|reflect|tak|subtract|net|factor|allow|account|appl|come off|charg|adjust)\w*,
    ahead of (deducting|taking), no (allowance|deduction|adjustment|account)
  charges: >-
    fees?(?! (income|revenues?)), (?<!interest )(?<!restructuring )(?<!impairment )(?<!one-off )(charges?|costs|expenses?),
    deductions, commissions?, carried interest, carry, incentive allocation, 2[- ]and[- ]20, two[- ]and[- ]twenty,
    our (cut|share|take), what we charge, (sales|front-end) loads?, slippage, brokerage, expense ratio,
    manager'?s? (compensation|remuneration|pay)
  grew: accounts?, portfolios, partnership, vehicle, holdings, picks, trades, investment, (is|are|was|were) (up|ahead)
  track_record: >-
    returns?, returned, twr, mwr, irr, moic, tvpi, performance, fund, strategy, composite, portfolios?, mandate,
    annuali[sz]ed, alpha, benchmark, compounded, results?, track record, p\.a, a year, gains?, made, up
  accounts: >-
    ebit(da)?, revenues?, sales(?! loads?| charge), (operating|net|fee|interest) (income|profit|expenses?|costs|loss),
    earnings, margins?, tax(es)?, amorti[sz]\w+, depreciation, impairment, restructuring, segment, goodwill, pension, plan,
    (stock|share)-based, cash flows?, fiscal, liabilit\w+, premiums?, product returns, contracts?, acquisitions?, company,
    borrowings?, consolidated, turnover, (charges|levies) an?, (expense ratio|fee) (is|was|of) \d[\d.]*%(?=,? exclud)
  left_out_zh: 没[有算扣], 还没, 未[扣计算含减], 不[算含计扣], 之前, 前的, 忽略, 抛开, 撇开, 另[算计], (计提|扣除?|收取)...前
  charges_zh: (管理|手续|托管|申购|赎回|交易|服务|顾问|投顾)费, 提成, 佣金, 业绩报酬, 费率, 交易成本, 分成, 各项费用
  performance: >-
    return(s|ed)?, performance, (out)?performed, irr, compounded, gain(s|ed)?, earn(ed|s), made, delivered, yielded, alpha, sharpe,
    fund, strategy, portfolio, (?<!net )(book|sleeve|mandate|programme|model|system|signal|rule)s?, investors, clients, benchmark, beat, composite, accounts, annuali[sz]ed, a year, win rate
  simulated: >-
    back-?test(s|ed|ing)?, back test(s|ed|ing)?, (historical|historic) simulations?, simulated (\w+ ){0,2}(returns?|results?|performance|portfolio|record|curve|gains?|profits?|trad\w+|history),
    (in|our|the) (a )?simulations?(?! (software|business|model|segment)), paper[- ](portfolio|trad\w+|account),
    hypothetical (test\w*|performance|returns?|results?|portfolio|record|gains?), in-sample, (demo|dummy|virtual|practice|notional|mock) (account|portfolio|trad\w+), simulated, on paper, back-?(filled|cast\w*), pro[- ]forma (returns|track record|performance),
    no (real |actual )?money was (ever )?(invested|traded|at risk), never (actually )?(been )?traded, (historical|retrospective) (test|replay|run)\w*, retroactively applied,
    (old|past|historical) (price|market) (data|history), tested (on|over|against) ... (data|history),
    (replay|runn|apply|test)(ing|ed) ... (on|over|to|against) (old|past|historical|\d{4}) (\w+ )?(data|prices)
  simulated_zh: (套用|应用|代入|回放)...(过去|历史), (虚拟|纸面|仿真)(盘|账户|组合|交易|收益), 历史(数据|行情)(测试|检验|验证|测算|推演), 样本内, 回测, 回溯, 模拟(盘|组合|业绩|收益|交易|结果|净值|账户), (历史|数据)模拟
  tested: >-
    <simulated>, simulations?(?! (software|business|segment)), sims?, back-?(tester|calculat\w+|dated|run|projected),
    replay(s|ed|ing)?, monte carlo, walk-forward, (strategy|system) tester, out-of-sample, theoretical(ly)?, hypothetical,
    retro(spective|active)(ly)?(?! basis| method| approach| adopt| transition| appl\w+ of| adjust), reconstruct\w+,
    re-?created, pre-(launch|inception), before (it|the \w+) (existed|launched|was launched),
    modell?ed (\w+ )?(returns?|results?|performance|decade|history|record|gains?|figures|years),
    model(?:'s)? (runs?|portfolio|results|returns|history|output),
    (virtual|paper|demo|fantasy|phantom|shadow|imaginary|pretend|play|synthetic)[- ](\w+ )?(portfolio|account|money|gains|profits|results|returns|record|trades|history),
    (historical|past|old) (\w+ )?(data|prices|charts|cycles|testing), (years|decades) of (\w+ )?(data|testing),
    (had you|if you had|if you'd) (\w+ ){0,2}(followed|invested|bought|used|traded|put),
    would have (made|returned|earned|turned|doubled|tripled|beaten|gained|grown|avoided|caught),
    (in|our) (\w+ )?(testing|tests)(?! of the), test (results|period|run),
    (ran|run|running|tested|applied) ... (backwards?|back to|through history), optimi[sz](ed|ation), curve-fit\w*,
    spreadsheet, dry run, look-?back, tested (it |this |them )?(back to|over|across|since), equity curve
  proof: >-
    prov(es?|ing|en), proved(?! (too|to be|weak|poor|wrong|fragile)), proof, confirmation,
    (confirm|establish|demonstrat|validat|verif|show)\w* ... (will|works|future|always|cannot|can't|never|for good),
    settle[sd]?, assure[sd]?, ensures?, guarantee[sd]?, conclusive(ly)?, definitive(ly)?, irrefutabl[ey], undeniabl[ey],
    indisputabl[ey], <certainly>, (all|any|every) doubt, (all|everything) ... need(ed)?, evidence enough, enough evidence,
    bound to, (certain|sure) to, certainty, a given, case closed, (don't|doesn't|never) lies?, speaks? for (itself|themselves),
    (cannot|can't|won't) (fail|lose|miss), (count|rely|bank) on, always (carr\w+|translates?|holds?|works?), no need,
    no room for (failure|doubt|error), (it|this|strategy|system) (\w+ )?works(?=[.,!]), full stop, fool-?proof,
    battle-tested, sure thing, as good as, nothing left to, end of story, tells? you (exactly|everything|what)
  ahead: >-
    <will>, going forward, from (here|now) on, (in|the) future, future (returns|results|performance|profits|gains),
    ahead(?! of| by), tomorrow, to come, next (\w+ )?(years?|decade|crash|time),
    (expect|get|enjoy|see|earn|do|make|deliver)s? (exactly |just )?(the same|similar|likewise|that too|as much),
    (can|should) (\w+ )?(expect|look forward), no different, (what|so (can|will|do)) you,
    your (own )?(account|money|returns?|portfolio|results|future), yours, carr(y|ies) over, awaits?, for life,
    means? ... (you|ahead), from today, once (you|we|it) (go|goes|switch\w*|launch\w*), (go|goes|going) live,
    your (roadmap|ticket|path|income|pay\w*|retirement|profits?|gains?), what (the|our) \w+ did,
    (preview|blueprint|picture|taste) of (what|your|the future), will (too|as well), history repeats,
    the same (\w+ )?(live|for you|again)
  real: >-
    (real|actual|live|reali[sz]ed|genuine|audited|verified|true|real-world|real-money)(-\w+)? (\w+ )?(track record|record|history|performance|results?|returns?|profits?|gains?|money|cash|earnings),
    (actually|really|genuinely) (earned|made|received|achieved|delivered|happened), as (real|good as (real|live|cash)),
    (we|clients|investors|subscribers|members) (have )?(banked|pocketed|earned|made|received|took home|enjoyed),
    (our|fund's|its|manager's) (\w+ )?track record, no difference, (same as|identical to|equivalent to) (live|real|actual)
  kept_apart: >-
    not, no (real|actual|live), never, separate(ly)?, versus, vs, against, compar\w+, than, unlike, whereas, while, but,
    differ(s|ed|ent)?, gap, lag(s|ged)?, trail(s|ed), below, short of, distinguish\w*, label\w*, marked, excludes?, only,
    (begins?|began|starts?|started), thereafter, inflation, (uses?|using|used|on|with|from) (actual|real) (\w+ )?(returns|prices|data)
  risk_model: >-
    value-at-risk, (?-i:VaR), fair value, valuation, grant, awards?, options?, actuarial, goodwill, sensitivity,
    hypothetical (\d+|change|increase|decrease|adverse), credit loss\w*, clinical, patients?, laboratory, engine(?= test),
    estimat\w+, guidance, standard, adopt\w*, accounting, sometimes
  next_step: >-
    (will|'ll) (\w+ )?(hold \d+|consist|contain|include|rebalance|publish|run|re-?run|test|report|update|add|extend|review|discuss|describe|share|track|monitor|start|begin|present|cover|examine|look|compare|revisit|check|use|need|be (published|updated|run|reported|shown|reviewed|lower|worse|labell?ed)),
    look-ahead, expects?(?= (lower|worse|less)), if(?! (it|you))
  tested_zh: >-
    <simulated_zh>, 仿真, 模拟(?!芯片|器|电路|信号), 参数优化, (过去|历史)的?...(数据|行情), 蒙特卡[洛罗], 复盘, 回放, 理论(收益|业绩), 虚拟(资金|持仓), 倒推, 回算,
    测试(结果|期|显示|中), 纸上, 模型(跑|算|推演), 如果...[起来就]...(操作|买入|跟), 假如...(当初|年前)
  proof_zh: 证[明实], 铁证, 验证了, 说明一切, 足以, 充分说明, 毋庸置疑, 毫无疑问, 必[然将定], 肯定, 保证(?!金), 确保, 板上钉钉, 放心, 不会骗人, 稳了
  ahead_zh: 未来, 今后, 以后, 往后, 日后, 将来, 明年, 接下来, 上线后, 复制, 照[样做搬], 重现, [你您]的?(账户|也), 跟[着上], 实盘...(一样|同样|也|就), 下一个, 重演
  real_zh: (真实|实际|实盘)的?(业绩|收益|战绩|回报|盈利|成绩), 真金白银, 实打实, 到手, 客户...(获利|赚|盈利), 实战(战绩|业绩)
  kept_apart_zh: 低于, 不如, 相比, 对比, 分[别开], 区[别分], 不同, 差距, 而非, 非实, 将(继续)?(测试|跟踪|更新|披露|检验), 有待, 仍需, 还需
