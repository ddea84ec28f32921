"""Reading what was stored, by this version or by any before it. See docs/stored-data.md."""
