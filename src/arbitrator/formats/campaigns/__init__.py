"""Whole campaigns: our archives, and Munda Manager's exports."""
