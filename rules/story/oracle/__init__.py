"""Tools for playing without a referee: free dice, random tables, a yes/no oracle and sparks."""
