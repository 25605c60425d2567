# Reviews a research note written elsewhere: tieout kickoff "Review this note" --crew note_review --input note=FILE

plan:
  agent: planner
  description: Complete the task card for the request. Keep code's question as it is, and add no subject or period.
  expected_output: A card that matches the request.
  prepare: note_card
  needs: [write, judge]
  output: card
  checks: [card_keeps_claim]

explore:
  agent: quant_analyst
  description: >-
    Get what is needed to check the note's claims. Code has fetched the usual figures, and backtested the rules that it
    could read. Call tools, all in one turn, only for a figure or a trading rule in the note that is still missing.
  expected_output: One line that says which claims cannot be checked. Do not repeat the figures.
  context: [plan]
  prepare: fetch_for_claims
  needs: [tools]
  tools: [backtest, price_history, risk_measures, relative_measures, financials]
  checks: []

report:
  agent: reporter
  description: >-
    Say how the note's claims stand, citing facts by id. Keep code's list of claims and each of its verdicts word for
    word. Give a figure from the note only inside an exact quotation. Add no sentence that cites nothing.
  expected_output: How far the note holds, then each claim with what the data shows.
  context: [plan, explore]
  prepare: review_claims
  needs: [write, judge]
  tools: []
  output: memo
  checks: [figures_tie_out, answers_card, keeps_claims, compliant]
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
