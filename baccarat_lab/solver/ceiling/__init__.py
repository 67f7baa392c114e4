"""Work out the best possible play at a table."""
