"""Keep all but the config and the seed from reaching a strategy: shared state, chance, the clock and set order."""
