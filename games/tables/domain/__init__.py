"""A table's rules, as pure values and functions: no database, no clock and no chance. Start at `decide`."""
