# The default crew. `prepare`, `when` and `checks` name functions in tools/.

plan:
  agent: planner
  description: Complete the task card for the request.
  expected_output: A card whose subjects, periods and questions match the request.
  prepare: draft_card
  output: card
  checks: [card_matches_request]
  criteria:
    - The card asks everything that the request asks, and nothing else.

gather:
  agent: data_fetcher
  description: >-
    Collect the evidence that the card's questions need. The usual calls are already made. Call tools, all in one
    turn, only for what is still missing.
  expected_output: One line that says whether anything is still missing. Do not repeat the figures.
  context: [plan]
  prepare: standard_fetch
  evidence: outline
  needs: [tools]
  checks: [covers_card]

draft:
  agent: reporter
  description: Answer the card's questions in a memo, citing facts by id. Keep it short unless the card says otherwise.
  expected_output: The answer first, then the evidence.
  context: [plan, gather]
  prepare: derive_findings
  output: memo
  checks: [figures_tie_out, answers_card, compliant]
  criteria: &memo_criteria
    - Every claim about a company rests on a cited fact or passage.

comply:
  agent: compliance_reviewer
  description: Review the memo against the rulebook.
  expected_output: Any breach of the rulebook, however it is worded.
  context: [draft]
  prepare: screen_memo
  needs: [judge]
  output: review
  checks: [quotes_memo]

revise:
  agent: reporter
  description: Mend the sentences that the compliance review found fault with, and keep the rest as it is.
  expected_output: The whole memo, with nothing left that breaks the rulebook.
  context: [draft, comply]
  when: has_findings
  prepare: drop_findings
  needs: [write, judge]
  tools: []
  output: memo
  checks: [figures_tie_out, answers_card, compliant, findings_mended]
  criteria: *memo_criteria
