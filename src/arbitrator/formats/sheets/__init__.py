"""Sign-up sheets and typed lists of players."""
