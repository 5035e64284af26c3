"""One home for each action: its fields, its check, its effect and its entries in the move list."""
