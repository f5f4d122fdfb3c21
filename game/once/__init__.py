"""Every form applies exactly once, and one that cannot be applied yet is held for sending again."""
