"""The rules: the mechanics, with one file for each action and each card effect."""
