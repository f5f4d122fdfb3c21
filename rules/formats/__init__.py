"""Files: campaigns in `archive`, and the tables, maps, dungeons and monsters of other tools in `homebrew`."""
