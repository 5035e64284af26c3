"""Every sentence about the game."""
