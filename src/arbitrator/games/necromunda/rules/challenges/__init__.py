"""How a battle comes about: the order, the challenge, its answer and its scenario."""
