"""Work out exact answers: whole sessions, the ceiling for every system, and a bet's best count."""
