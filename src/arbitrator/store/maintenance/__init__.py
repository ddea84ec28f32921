"""Looking after the database: migrations, backups, checks and faults."""
