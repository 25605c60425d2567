# Questions about the desk's documents. It fetches no prices or news for a question that names no measure.

plan:
  agent: planner
  description: Complete the task card for a question about the desk's documents.
  expected_output: A card whose subjects, periods and questions match the request.
  prepare: filing_card
  output: card
  checks: [card_matches_request]
  criteria:
    - The card asks everything that the request asks, and nothing else.

answer:
  agent: filings_analyst
  description: >-
    Answer the card's questions from the evidence, citing facts and passages by id. If it falls short, search again in
    the words that a filing would use. Take a figure from a passage with quote_figure, and do arithmetic with calculate.
  expected_output: The answer in a few sentences.
  context: [plan]
  prepare: read_filings
  output: memo
  checks: [figures_tie_out, answers_card, compliant]
  criteria:
    - Every claim about a company rests on a cited fact or passage.
    - What is cited answers the question that was asked, not one like it, or the memo says that it may not.

comply:
  agent: compliance_reviewer
  description: Review the memo against the rulebook.
  expected_output: Any breach of the rulebook, however it is worded.
  context: [answer]
  prepare: screen_memo
  needs: [judge]
  output: review
  checks: [quotes_memo]
