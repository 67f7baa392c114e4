"""Statistics of played sessions, the tables that hold them, and what they allow an answer to claim."""
