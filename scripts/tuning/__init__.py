"""Tools for tuning an edition and `heuristic`. docs/balance.md says how to use them."""
