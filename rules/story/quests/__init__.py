"""Side quests, the main quest, and how a hero's story ends."""
