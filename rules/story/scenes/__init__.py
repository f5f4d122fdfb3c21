"""Gamebook passages kept as data, and the one interpreter that plays them."""
