"""Each class's calling and its way with a lair's master, and the relics that callings and jobs earn."""
