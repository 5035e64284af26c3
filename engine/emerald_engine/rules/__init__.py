"""The state, and the mechanics that actions and card effects share."""
