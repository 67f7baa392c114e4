"""Find and load strategies."""
