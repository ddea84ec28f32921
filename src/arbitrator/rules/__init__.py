"""The built-in games. Each is an ordinary plug-in."""
