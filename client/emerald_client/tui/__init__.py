"""The interactive game, the same for `solo` and `play`.

A `GameSession` holds the game, here or on a server. The `Interface` turns typed lines into moves, by way of
the menus, and says what to draw. `terminal` connects it to a keyboard and a screen.
"""
