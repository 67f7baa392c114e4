# Eight decks, reshuffled for every hand, as online. Hands are then independent,
# so `lab exact configs/fresh_shoe.yaml` gives the very figures that this backtest estimates.
sessions: 100000

table:
  decks: 8
  shuffle: every_hand
  min_bet: 10
  max_bet: 500

session:
  bankroll: 1000
  hands: 80

strategies:
  - flat
  - martingale
