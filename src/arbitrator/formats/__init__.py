"""Other tools' files and ours, in and out. A reader raises `Malformed` for whatever is wrong."""
