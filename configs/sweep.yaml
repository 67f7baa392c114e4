# Is there a best Martingale? Every combination of the swept values is one cell: 5 x 4 here.
# The best cell is then run again on new shoes.
sessions: 20000

table:
  min_bet: 10
  max_bet: 1000

session:
  bankroll: 2000

strategies:
  - strategy: martingale
    factor: {sweep: [1, 1.5, 2, 2.5, 3]}
    max_losses: {sweep: [2, 3, 4, 5]}
