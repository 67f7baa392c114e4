# A rebate on losses is worth most when sessions are short and stakes are large: enough to beat the house.
# `lab exact configs/rebate.yaml` gives the same figures without noise.
sessions: 200000

table:
  shuffle: every_hand
  min_bet: 100

session:
  bankroll: 10000
  hands: 20
  loss_rebate: 20%  # of a session's net loss, paid back at its end

strategies:
  - {strategy: flat, side: player, unit: 500}
  - {strategy: flat, side: player, unit: 100}
