"""The built-in games, one package each. They are found by their entry points, as anybody's are."""
