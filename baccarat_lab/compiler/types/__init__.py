"""This package has a class for each type that compiles. It overrides what it can do; `values.Type` refuses the rest."""
