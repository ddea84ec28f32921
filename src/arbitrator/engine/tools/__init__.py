"""What the arbitrator can set and say in any game."""
