"""Read a grid's hands, which is the second step. Each layout says how well it fits a grid, and can read it."""
