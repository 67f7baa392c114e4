# Eliot Jacobson's count for the Dragon 7 side bet: a real edge, though a thin one.
# Published: it bets 9.16% of hands at an advantage of 8.03%, and wins 0.597 units a shoe.
sessions: 1000000   # of one shoe each; a 40 to 1 bet needs many

table:
  decks: 8
  cut_card: 14      # most of the edge is in the last hands
  variant: ez

session:
  bankroll: 10000

strategies:
  - strategy: count
    label: dragon_7_count
    side: dragon_7
    unit: 1
    tags: [0, 0, 0, 0, -1, -1, -1, -1, 2, 2]  # by point value, 0 to 9
    trigger: 4
    main_bet: 0     # a casino will want a main bet too; set one to see what it costs
