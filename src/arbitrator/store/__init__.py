"""Where campaigns are kept: the journal, the one write path, and keys. It is a Django app."""
