"""The life of a battle's result, in any game."""
