"""Define the rules of Punto Banco: cards, drawing, bets, pay tables, exact odds and roads."""
