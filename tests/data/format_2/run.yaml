# `lab backtest` accepts this file, and gives the same results.
format_version: 2
name: stored
seed: 0
sessions: 120
trajectories: 0
plugins: []
recorded: null
best_by: expected_mean
table:
  decks: 8
  shuffle: cut_card
  cut_card: 14
  variant: commission
  commission: 0.05
  commission_step: 0.01
  tie_pays: 9
  min_bet: 10
  max_bet: 100
  side_bets: {}
  chip: 0.01
session:
  bankroll: 300
  shoes: null
  hands: 6
  when_over_max: cap
  when_short: all_in
  loss_rebate: 0
  rebate_from: null
  rolling_rebate: 0
  stop_win: null
  stop_loss: null
  trailing_stop: null
  trail_after: null
  stop_after_losses: null
  each_shoe: null
career: null
strategies:
- strategy: paroli
  label: paroli
  unit: 10
  side: banker
  wins:
    sweep: [2, 3]
run:
  version: 1.0.0
  python: 3.11.7
  platform: Linux x86_64
  plugins:
    paroli:
      origin: bundled
      sha256: 5ff6f16bbcfe08d6760ffcb1c9f7bc7cad0390dcc4e2df346253e566bf30185a
      rule: 'Double the stake after a win. Go back to one unit after a loss, or after `wins` wins in a row.


        Its kind is positive progression. It is also called the Reverse Martingale, or the Anti-Martingale.'
  not_reproducible: []
  notes: []
