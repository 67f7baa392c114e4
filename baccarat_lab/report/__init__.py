"""The HTML report, and the sentences that the terminal shares with it."""
