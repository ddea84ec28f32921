"""From picking a planet and sealing an order to the battles that follow."""
