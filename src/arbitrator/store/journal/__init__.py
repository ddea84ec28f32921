"""Each campaign's journal in the database, and the state that it folds to."""
