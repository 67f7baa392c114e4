"""Read a config, and check its values against their types and limits."""
