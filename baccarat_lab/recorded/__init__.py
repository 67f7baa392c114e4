"""Read the shoes that players have written down."""
