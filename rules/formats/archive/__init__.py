"""A whole campaign as one file: its shape, how it is read, and what makes one impossible to play."""
