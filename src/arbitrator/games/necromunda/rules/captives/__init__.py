"""Fighters held by another gang: how they are taken, and what becomes of them."""
