"""Modules, and the ruleset that is built from them. Each kind of content has its schema beside its rules."""
