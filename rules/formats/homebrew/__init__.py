"""What players bring: tables, maps, dungeons and monsters.

`reading.read` takes any file. `places` makes a map or dungeon playable, and `map_export` writes a map out.
The monster workshop goes from a `form`, through `conversion`, to `monsters.make_monster`.
"""
