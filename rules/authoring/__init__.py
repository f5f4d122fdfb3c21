"""Tools for whoever writes a module: the checker, the playtest and the reference."""
