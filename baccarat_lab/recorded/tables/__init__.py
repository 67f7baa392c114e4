"""Read a table that has a hand in each row: its columns, winners, cards and order."""
