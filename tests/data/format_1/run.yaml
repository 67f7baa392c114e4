# `lab backtest` accepts this file, and gives the same results.
format_version: 1
name: stored
seed: 0
sessions: 5
trajectories: 1
plugins: []
recorded: null
table:
  decks: 8
  shuffle: cut_card
  cut_card: 14
  variant: commission
  commission: 0.05
  commission_step: 0.01
  tie_pays: 9
  min_bet: 1
  max_bet: null
  side_bets: {}
session:
  bankroll: 1000
  shoes: null
  hands: 6
  stop_win: null
  stop_loss: null
  when_over_max: cap
  when_short: all_in
  loss_rebate: 0
strategies:
- strategy: flat
  label: flat
  unit: 10
  side: banker
- strategy: martingale
  label: martingale
  unit: 10
  side: banker
  factor: 2
  max_losses: 0
run:
  version: 1.0.0
  plugins:
    flat:
      origin: bundled
      sha256: 31b372dc73b60f194b94214e3cc03684ee26874396e6f12247e30fcfde4d491b
    martingale:
      origin: bundled
      sha256: 12bffc1fa63eaf5130c144634a732d8a684d328d4061cba9dc163963659e1b59
  not_reproducible: []
  notes: []
