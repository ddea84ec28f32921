"""What leaves a campaign. Only `archive` sees the journal; the rest take views and logs."""
