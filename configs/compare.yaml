# One way to stake, one way to pick a side, and neither. A bare name takes the defaults: a unit of 10, on Banker.
sessions: 50000

table:
  min_bet: 10
  max_bet: 1000
  tie_pays: 8:1     # what most casinos pay; the default is 9:1

session:
  bankroll: 2000
  shoes: 3
  stop_win: 500     # leave when this far ahead
  stop_loss: 1000   # or this far behind

strategies:
  - flat
  - martingale
  - follow_the_shoe
