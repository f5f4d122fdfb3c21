"""The player's own story: scenes, vows, people, places and clocks, and refereeing a printed gamebook."""
