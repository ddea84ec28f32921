"""The sequence of a round, its scores, and the finale."""
