# Tests a trading rule. The card sets the out-of-sample period aside, and only the report's `prepare` opens it.

plan:
  agent: planner
  description: Complete the task card for the request. Keep code's periods and question as they are.
  expected_output: A card that matches the request.
  prepare: backtest_card
  needs: [write, judge]
  output: card
  checks: [card_keeps_claim]

explore:
  agent: quant_analyst
  description: >-
    Backtest the request's rule, unless code has. Try another variant only if the request asks for one or code misread
    it, and give your reason: three are allowed, every one is reported, and each makes the test stricter.
  expected_output: One line that says what each rule is. Do not repeat the figures.
  context: [plan]
  prepare: try_rule
  needs: [tools]
  tools: [backtest]
  checks: []

report:
  agent: reporter
  description: >-
    Answer the request in a short memo, citing facts by id. Open with code's verdict, word for word, and keep the
    verdict on every variant. "Not supported" is a good result: do not argue with it, and add no sentence or heading
    that cites no fact. Code prints the method.
  expected_output: The verdict, then the evidence for it, with results after costs beside those before.
  context: [plan, explore]
  prepare: test_trials
  needs: [write, judge]  # a weak model's rewording can change what a statistic means
  tools: []
  output: memo
  checks: [figures_tie_out, answers_card, keeps_verdicts, compliant]
  criteria:
    - The memo claims no more than the tests support.

comply:
  agent: compliance_reviewer
  description: Review the memo against the rulebook.
  expected_output: Any breach of the rulebook, however it is worded.
  context: [report]
  prepare: screen_memo
  needs: [judge]
  output: review
  checks: [quotes_memo]
