"""Whole campaigns: founding, finding, importing and deleting them."""
