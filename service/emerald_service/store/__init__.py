"""Redis: what is stored, and the few operations on it. Nothing here knows a rule of the game."""
