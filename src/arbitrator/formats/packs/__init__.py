"""Reading, writing and merging rule packs: a game's settings and tables as TOML."""
