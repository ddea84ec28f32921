"""Battles: their missions, their results, and putting those right."""
