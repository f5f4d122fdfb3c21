"""The people of a world, who are cast in scenes, remember the hero, and come back."""
