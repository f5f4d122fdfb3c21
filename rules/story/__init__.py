"""The story: people, places, quests and clocks, and the scenes and oracles that bring them up."""
