"""A referee for tabletop wargame campaigns."""
