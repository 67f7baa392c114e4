"""Work out the best card count for a bet."""
