"""The pages of the player's own story: the writing page, its toolbar, and completing names."""
