"""Gangs: their figures, fighters, income and deals."""
