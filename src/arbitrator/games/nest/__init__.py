"""Necromunda's Clearing the Nest scenario."""
