"""What has happened: the journal, and all that is read from it or taken back."""
