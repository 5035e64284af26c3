"""Offline matches between bots: a `plan`, each `game` of it played in a `pool`, and their `standings`."""
