"""The game as plain data: components, state, moves, events, views and refusals."""
