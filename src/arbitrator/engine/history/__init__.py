"""The journal and what is built on it: the log, undo, bookmarks and past rounds."""
