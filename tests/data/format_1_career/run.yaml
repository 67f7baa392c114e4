# `lab backtest` accepts this file, and gives the same results.
format_version: 1
name: stored
seed: 0
sessions: 5
trajectories: 1
plugins: []
recorded: null
best_by: profit_mean
table:
  decks: 8
  shuffle: cut_card
  cut_card: 14
  variant: commission
  commission: 0.05
  commission_step: 1
  tie_pays: 9
  min_bet: 1
  max_bet: null
  side_bets: {}
  chip: 0.01
session:
  bankroll: 1000
  shoes: null
  hands: 6
  stop_win: null
  stop_loss: null
  trailing_stop: null
  trail_after: null
  stop_after_losses: null
  when_over_max: cap
  when_short: all_in
  loss_rebate: 0
  rebate_from: null
  rolling_rebate: 0
  each_shoe: null
career:
  visits: 2
  bankroll: null
strategies:
- strategy: flat
  label: flat
  unit: 10
  side: banker
- strategy: flat
  label: flat(side=dragon_7)
  unit: 10
  side: dragon_7
run:
  version: 1.0.0
  python: 3.11.7
  platform: Linux x86_64
  plugins:
    flat:
      origin: bundled
      sha256: 31b372dc73b60f194b94214e3cc03684ee26874396e6f12247e30fcfde4d491b
      rule: Bet one unit on every hand.
  not_reproducible: []
  notes: []
