# Does doubling after every loss beat flat betting? Both play the same shoes.
sessions: 10000

table:
  min_bet: 10
  max_bet: 500      # the seventh stake, 640, no longer fits

session:
  bankroll: 1000    # one visit, which lasts one shoe: about 81 hands

strategies:
  - strategy: flat  # the first is the baseline for comparisons
    label: flat
    unit: 10
  - strategy: martingale
    label: martingale
    unit: 10
    side: banker
