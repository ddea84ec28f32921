"""Necromunda's Underhells campaign."""
