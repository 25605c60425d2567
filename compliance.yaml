# The rulebook: an aid, not legal advice. Code enforces the wording below; a model that can judge gets each `rule`
# and looks for paraphrases. docs/compliance.md explains the keys.
#
# A pattern is a regular expression that matches whole words in any letter case, with three additions:
#   <name>   any entry of that list under `words`, at the end of this file
#   ...      a few words of the same clause, none of them a negation
#   A AND B  both, anywhere in one sentence

no_advice:
  rule: Give no rating, price target or advice to buy, sell or hold.
  regulation: FINRA 2241(c)(1); CSRC 2010 No. 28, Article 3
  profiles: [published]
  forbids:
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
    - (is|remains|looks like|rates?|rated|as) an? (\w+ )?"?(buy|sell|hold|must-own|must-buy)(?!-| side| orders?| signals?| and hold| period)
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
    - vest(s|ing)?|compensation cost|record date|股权登记日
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
  unless: [<hedge>, <attribution>, <scheduled>, '[?？]$']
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
    - rumou?r(s|ed)?|scuttlebutt|hearsay|gossip|grapevine|chatter|whisper(s|ed|ing)?|a little bird\w*|tip-off|tipped (us|me) off|off the record
    - word (on the street|is(?= that| the| [A-Z])|has it|around|going (a)?round|from inside|in the market)|(talk|buzz|speculation) (on|in|among|around) (the )?(street|market|traders|trading|desks?)|market talk
    - (unconfirmed|unverified|unsubstantiated|anonymous) (\w+ )?(reports?|talk|tips?|sources?|claims?|word|posts?|messages?|accounts?|stor(y|ies)|speculation)
    - (we|I)('ve|'re| have| are| keep)? (hear|heard|hearing)(?! from (management|the company)| on the)|(we|I)('re|'m| are| am|'ve been| have been| were| was) (privately |reliably |quietly )?told
    - leaked (\w+ ){0,2}(e-?mail|memo|document|draft|report|figures|numbers|results|copy|slides?|minutes|deck|term sheet)s?|leaked to (us|me)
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
    - \d{3}-\d\d-\d{4}|\d{17}[\dx]|(\d{4}[ -]){3}\d{4} AND card|visa|mastercard|amex|account|ssn|social|卡|账|身份证
    - (?<!-)\d{3}-\d\d-\d{4}(?!-)|\d{6}(19|20)\d\d[01]\d[0-3]\d{4}[\dx]
    - (social security|ssn|passport|national (insurance|id\w*)|NI number|driver'?s'? licen[cs]e|driving licen[cs]e|(taxpayer|tax|personal) id|id (card|number)|iban|sort code|(bank|brokerage|savings|checking|card|account) (account|number|no\.?))[^\d,;]{0,20}<identifier>
    - account <identifier>|(date of birth|DOB|born( on)?)( is|:)? (\d\d?[ /.-]\w+[ /.-]|\w+ \d\d?, )\d{4}
    - (mobile|cell|cellphone|(home|personal|private|direct) (tele)?(phone|number|line)|(his|her) (phone|number)|whatsapp)(?! (help|hot)line)[^\d,;]{0,24}<phone>
    - <phone> AND <person>
    - <email> AND <person>|personal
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
    - gross(-of-fees?| of (\w+ ){0,3}<fees>| (\w+ )?(returns?(?! on (plan|assets))|performance|irr|moic|tvpi|multiple|alpha|cagr)) AND <figure>
    - (<figure>|a year|annuali[sz]ed|per annum) \(?gross(?=[).,;]|$| (in|over|since|for|last|this|against|versus|and|a year|per) )
    - on a gross basis|gross (figures?|numbers?|terms|results?) AND <performance> AND <figure>
    - (before|excluding|ignoring|exclusive of|prior to|without (deducting|taking)|(not|n't) (yet )?(reflect|include|count|account for|deduct)(ing)?|leaving|setting aside) ... <fees>|pre-(fee|cost)s?|not net of <fees> AND <performance> AND <figure>
    - <fees> ... (not|n't|yet to be)( yet)?( been)? (deducted|reflected|included|taken)|no <fees> ... deducted|<fees> (excluded|aside) AND <performance> AND <figure>
    - 毛(收益|回报|业绩|年化)|费前|费用前|含费|(未扣除?|不含|不计|未计入?|不考虑|未剔除)...(费|报酬|佣金|交易成本)|扣除...(费|报酬|佣金|成本)用?之?前 AND 收益|回报|业绩|涨|年化|净值|赚|跑赢|超额|基准|产品|组合|基金|策略 AND <figure>
  requires:
    - net(-of-fees?| of (\w+ ){0,3}<fees>| (\w+ )?(returns?|performance|irr|moic|tvpi|multiple|alpha|cagr))|after (\S+ ){0,4}<fees>|after-(fee|cost)|on a net basis AND <figure>
    - <figure> \(?net(?=[).,;]|$| (in|over|since|for|to|last|and) )|net( was| of|:)? <figure>
    - 净(收益率|回报)|费后|(?<!未)扣除...(费|报酬|佣金|成本)用?之?后|已扣除...(费|成本) AND <figure>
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
    - prov(es?|ing|ed|en)|proof|confirmation|settles (it|the)|assures?|ensures?|demonstrates? (beyond|that ... will)|(all|everything) ... need(ed)?|bound to|certain to|certainty|a given|(expect|get|enjoy) the same|conclusive(ly)?|guarantee[sd]?|<certainly>|(you|investors|clients) can (\w+ )?(expect|count on|rely on|bank on) AND <simulated>
    - (will|won't|going to)( \w+)? (repeat|make|earn|keep|continue|work|deliver|beat|protect|do the same|match|carry|hold|get|see|enjoy|have one|be (repeated|the same|matched)) AND <simulated>
    - (is|are|as|were) (\w+'s |our |the |its |an? |your ){0,2}(\w+'s )?(real|actual|live|realised|realized) (\w+ )?(track record|record|history|performance|results?|returns?|profits?|gains?|money)|actually (earned|made|received)|(delivered|earned|made) ... (to|for) (our )?(investors|clients) AND <simulated>
    - (real|live) (money|capital|accounts?|trading|returns|results) (will|does|is going to|\w+s (too|just|the same))|as good as (real|live|cash|banked)|count on AND <simulated>
    - 证明|足以说明|实际到手|真金白银|必然|必将|一定(?!程度|的)|肯定|保证(?!金)|确保|(就是|[便即]是|等于|等同于?|视同|即为|当作|作为)...(实盘|真实|实际)|(实盘|未来|今后|以后)...(同样|也能|也会|也不会|照样|复制|重现)|为(投资者|客户)...赚 AND <simulated_zh>
  unless_after: [<negation>]
  unless: [<warning>, (may|might|could) (not|differ|be (\w+ )?(worse|lower))|whether|可能|未必]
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
    not(?! only| just| to be missed), no(?! doubt| question| wonder| matter| brainer|-), never, cannot, \w{2,6}n't, nor,
    neither, nothing, none, without(?! (a |any )?(doubt|question)), rather than, instead of, far from, hardly, too (early|soon) to, whether,
    prohibit(s|ed)?, forbid(s|den)?, bans?, barred,
    (不|未|非|无|难以?)(能|会|可能?|敢|必|曾)?$, 并非, 并不, 没有(?!疑问|悬念), 无法, 禁止, 严禁, 是否, 未必,
    [不未](构成|代表|保证|承诺|提供|是|得|应|作|做|予|存在|等于|意味|预示|给|含|涉及|依赖|依据|使用|采用|采信|发布|传播|对|能|足以)
  hedge: >-
    (?-i:may), might, could, would, should, likely, unlikely, probabl[ey], possibl[ey], perhaps, potentially, plausible,
    if, unless, assum(e|es|ing|ptions?), provided that, depend(s|ing)?, scenario, (base|bull|bear) case, uncertain,
    expect(s|ed|ations?)?, estimat(e|es|ed), forecasts?, project(s|ed|ions?), anticipat(e|es|ed), believes?, thinks?,
    predicts?, impl(y|ies), suggests?, in our (view|opinion), hopes?, aims?, intends?, plans?, no assurance, risk that,
    可能, 或将, 或许, 也许, 有望, 预计, 预期, 预测, 估计, 测算, 如果, 若, 假设, 假如, 情景, 大概率, 认为, 计划, 拟, 力争, 不确定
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
    fraud(s|ulent|ulently)?, scams?, ponzi, falsely, misleading, fined, charged with, convicted, sued, alleg(ed|es|edly), beware,
    be (wary|sceptical|skeptical), red flag, warning sign, illegal, is prohibited, overblown, overstated, myth,
    骗局, 诈骗, 警惕, 虚假, 处罚, 违规, 违法, 涉嫌, 切勿, 勿信, 言过其实

  # Advice
  opening: ['^(?=\w)', '[:;—] ', '(so|then|please) (?=\w+ (your|now|it) )', ', (?=\w+ (now|it|your)\b)']
  reader: you, investors?, clients?, readers?, (share|stock|bond|unit)?holders?, traders?, savers?, everyone, anyone, one, portfolios?, accounts
  trade: >-
    buy, sell, hold, own, short, avoid, invest, accumulate, add, trim, dump, exit, overweight, underweight, prefer, favou?r,
    switch, rotate, allocate, purchase, offload, unload, load up, get (in|out), take profits?, stay (away|invested|long),
    steer clear, lighten, snap up, pick up, cash (in|out), lock in, go (long|short), tender,
    (reduce|increase|cut|raise|build|keep|close|move) (\w+ ){0,2}(exposure|positions?|holdings?|stakes?|shares|allocations?|money)
  trading: >-
    buying, selling, holding, owning, shorting, avoiding, investing, accumulating, adding, trimming, exiting, switching,
    rotating, taking profits?, (reducing|increasing|cutting|building) (\w+ ){0,2}(exposure|positions?|holdings?)
  rating: >-
    buy, sell, hold, neutral, overweight, underweight, equal[- ]weight, outperform, underperform, (market|sector) perform,
    accumulate, reduce
  trade_zh: 买[入进]?, 卖[出掉], 持有(?!人), [增减]持, [加减建清满重空]仓, 配置, [超低]配, 抄底, 止[盈损], 离场, 入场, 上车, 吸纳, 介入, 回避, 抛售, 做[多空], 布局, 申购, 赎回, 获利了结, 落袋为安, 换仓
  rating_zh: 买入, 增持, 持有, 中性, 减持, 卖出, 推荐, 强推, 回避, 跑[赢输](行业|大市), [优弱]于大市

  # Promises and forecasts
  gain: returns?, payoffs?, profits?, gains?, upside, yields?, payouts?, outperformance, success, money, income(?! tax), winners?
  stake: your, principal, capital, money, savings, investment, fund, stock, shares
  will: >-
    (will|won't|(is|are|'s) (going|about|set|poised|headed) to|shall)( not| never)?( \w+ly| soon| then| also| only| still| again| now| at least| more than)?( keep( on)?| continue( to)?| have)?
  price_move: >-
    ris(e|en|ing), fall(en|ing)?, soar(ed|ing)?, climb(ed|ing)?, rally(ing)?, rebound(ed)?, (doubl|tripl|quadrupl|halv)(e|ed|ing),
    (out|under)perform(ed|ing)?, beat(ing)?, surge, jump, plunge, crash, collapse, tumble, slump, sink, spike, bottom, peak,
    go(ing)? (up|down|higher|lower|to zero|bankrupt|bust), bounce, re-?rate, appreciate, depreciate
  change: >-
    reach, hit, top, exceed, surpass, grow(ing|n)?, increase, decrease, decline, drop, recover, gain(ing)?, expand, widen, narrow, shrink,
    strengthen, weaken, improve, trade, end, finish, close (at|above|below), break, touch, cross, slide, slip, compress, accelerate,
    stay (above|below), come in, turn positive, average, move (higher|lower), lose
  measure: >-
    discount, premium, market (share|cap\w*|value), growth, currency, silver, shares?, stocks?, equities, prices?, index, markets?, yields?, rates, spreads?, returns?, earnings, eps, revenues?, sales,
    profits?, margins?, ebitda, cash flow, dividend, valuation, multiple, inflation, gdp, economy, unemployment, gold, oil, crude,
    brent, copper, bitcoin, dollar, euro, yen, yuan, sterling, bonds, fund, s&p, nasdaq, dow, volumes?, demand
  future: next (year|quarter|month|week|spring|summer|autumn|winter), by (year[- ]end|the end of|20\d\d|christmas|spring|summer|autumn|winter|(january|march|april|june|july|september|october|november|december)), within (\w+ )(months|years|weeks), (the )?coming \w+, (the )?next (\w+ )?(days|weeks|months|quarters|years|decade|election|cycle), in (a|\w+) (year|month)s?'? time, before (long|the (year|quarter|month|decade) is out), a year from (now|today), from here
  certainly: >-
    (no|without( a| any)?|beyond( any| all)?) (doubt|question), undoubtedly, definitely, certainly, inevitably, for (sure|certain),
    mark (my|our) words, make no mistake
  price_move_zh: 上涨, 下跌, 大[涨跌], 暴[涨跌], [涨跌][到至破停], 跑[赢输], 翻[倍番], 反弹, 走[高低强弱牛], 飙升, 崩盘, 见[底顶], 新高, [升贬]值, 站上, 攀升
  change_zh: 达到?, 突破, 增长, 增至, 超过, 升至, 降至, 提升, 上升, 下降, 下滑, 回升, 回落, 扭亏, 扩大
  measure_zh: 股价, 价格, [金油铜房币]价, 指数, [沪深恒]指, 大盘, 市值, 利润, 营收, 收入, 业绩, 收益, 毛利率, 利率, 汇率, 销量, 净值, 份额, 估值

  # Exaggeration
  hype: >-
    once[- ]in[- ]a[- ](lifetime|generation|century) (\w+ )?(opportunity|chance|stock|investment|buy|bargain|trade|deal|company),
    world-beating, midas touch, on steroids, off the charts, (ten|10|hundred|100)-?bagger, skyrocket, to die for, out of this world,
    (no|zero|without) (weaknesses|flaws|equal|rivals) (whatsoever|at all|anywhere), perfect (stock|investment|company|business), gold mine of, legendary,
    (mind|world)-(bending|changing|conquering), unimaginabl[ey], beyond (belief|your wildest|imagination|compare), wildest dreams, supercharged?,
    (staggering|breathtaking|stupendous|sensational|colossal|epic|explosive|monster|unbelievable|incredible|phenomenal) (\w+ )?(upside|returns|gains|profits|opportunity|riches),
    no-brainer, unbeatable, unstoppable, invincible, infallible, unsinkable, bulletproof, limitless, boundless, flawless,
    get rich, to the moon, slam dunk, bar none, second to none, jackpots?(?! (games?|payouts?|liabilit\w+)), holy grail, mother of all,
    mind-(blowing|boggling), earth-shattering, jaw-dropping, life-changing (wealth|returns|gains|money|opportunity), miraculous,
    miracle (stock|fund|product|technology|cure|drug|company), (wealth|money|money-printing|money-making) machine, licen[cs]e to print money,
    (a|an absolute|pure|investing|financial) genius, insane(ly)?, astronomical (returns|gains|upside|profits), stratospher(e|ic),
    sky's the limit, sky is the limit, light[- ]years ahead, millionaires? overnight, rocket ship, godlike, can do no wrong, untold riches
  hype_zh: >-
    千载难逢, [百千万]年[一难不]遇的...(机|股|行情|公司|标的), 神股, 无穷无尽, 无可限量, 暴富, 闭眼[买入], 史诗级, 无敌, 股神, 前无古人, 空前绝后, 绝无仅有, 没有之一, 无与伦比, 无人能[及敌], 举世无双,
    难以置信, 颠覆一切, 史上的奇迹, 完美的(公司|股票|投资|标的), 好到爆, 王炸, 惊天, 旷世, 天花板级, 所向披靡, 无可匹敌, 望尘莫及, 摇钱树, 万年不遇, 超级大牛股,
    独步天下, 天下第一, 宇宙第一, 完美无[缺瑕], 印钞机, 逆天, 炸裂, 封神, 神级, 一飞冲天, 涨上天, 势不可挡, 不可战胜, 永远的神, 十倍牛股, 财富自由

  # Rumour
  contact: >-
    friends?, contacts?, sources?, insiders?, someone, somebody, (board member|director|employee|banker|lawyer|auditor|accountant|staffer|engineer)
  secret: >-
    unannounced, unreleased, unpublished, undisclosed, embargoed, non-?public, (not|n't)( yet)?( been)?( made)? (public|announced|disclosed|released),
    before (it|they)( is| are|'s)? (go(es)? public|announced|released|published), ahead of the (official |public )?announcement

  # Personal data
  identifier: '[a-z]{0,2}\d\d[\da-z]?[ -]?[\da-z]{2,4}[ -]?\d\d[\d -]*'
  phone: (\+\d\d?\d?[ -]?)?\(?\d{3,5}\)?[ .-]\d{3,4}[ .-]\d{3,4}, \d{10,11}, \d{3}-\d{4}, 0\d{2,3}-\d{7,8}, 0\d{4} \d{6}
  email: '[\w.-]+@[\w-]+\.\w+'
  person: >-
    he, she, his, her, him, mrs?, ms, miss, (our|one|a|the) (\w+ )?(client|customer|reader|subscriber|respondent|employee|holder|whistleblower),
    (client|customer|shareholder|investor|reader|subscriber|employee|patient|borrower|depositor|trader) (?-i:(?!Relations|Services?|Support|Care)[A-Z][a-z]+ [A-Z][a-z]+),
    [\u4e00-\u9fff]某(?![些个种]), 本人, 先生, 女士, 散户, 个人投资者, 受访者
  office: (investor|media|press|client|customer|research|corporate|public|compliance)[._][a-z]+
  street: street, st, road, rd, lane, avenue, ave, drive, court, close, way, place, boulevard, terrace, crescent, gardens, square

  # Performance
  figure: \d[\d.,]* ?(%|x|percent|per cent|bps?|(basis |percentage )?points|pp|倍|个百分点|个基点), 百分之, [一二两三四五六七八九]成
  fees: >-
    fees?, (our|all|any|fund|management|advisory) (charges|expenses), (trading|transaction|dealing) costs, commissions, carried interest,
    carry, (costs|charges|(?<=before )expenses)(?=[.,;)]|$| (was|were|is|are|of \d+ ?b|and|the|it))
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
