"""Exact answers: the odds of each bet, and the results of whole sessions."""
