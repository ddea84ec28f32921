"""A cycle from its opening to its close."""
