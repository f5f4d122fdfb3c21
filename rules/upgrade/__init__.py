"""Brings what release 1 saved, in format 1, up to today's format.

`shapes` converts the JSON of each part, `story` gives people and threads their ids, and `last_move` plays
a paused move again. The database migration, the campaign file reader and `load_game` (by way of
`saved_game`) all use these three.
"""
