"""Who may do what: keys, the seats that they open, and their permissions."""
