"""What Necromunda's campaigns share. It is no game itself, and knows none of those built on it."""
