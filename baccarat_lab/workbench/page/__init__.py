"""Draw the page, and respond when it is used."""
