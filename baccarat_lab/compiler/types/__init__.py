"""Define a class for each type that compiles. Each overrides what it can do; `values.Type` refuses the rest."""
