"""The right panel: the three sums and R², as numbers and as bars."""
