# Replay recorded shoes, and see how much of the result was luck.
# This file of shoes is generated, not from a casino. Check one of your own with `lab shoes PATH`.
recorded: shoes/generated.txt

table:
  min_bet: 10
  max_bet: 500

session:
  bankroll: 1000
  shoes: 1          # to a session, until the file ends

strategies:
  - flat
  - martingale
  - follow_the_shoe
