"""Statistics of played sessions."""
