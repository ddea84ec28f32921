"""Bots that play the real engine."""
