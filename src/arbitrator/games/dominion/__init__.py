"""Necromunda's Dominion campaign."""
