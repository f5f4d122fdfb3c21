"""Random tables. Text goes through `sections`, `columns` and `written`. Every reader ends in `drafts`."""
