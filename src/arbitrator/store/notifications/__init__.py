"""Telling the club's chat what has happened."""
