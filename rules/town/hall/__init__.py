"""The moot hall: one door for a settlement's quarrel, the hero's calling, and what gold can build."""
