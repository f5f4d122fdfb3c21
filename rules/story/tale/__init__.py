"""The main quest: its villain and lieutenants, their lairs, their scheme, and how it all ends."""
